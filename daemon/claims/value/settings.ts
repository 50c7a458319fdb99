import { outlinedText } from '../../repo/code/outline.js'
import { isConfigFile, type Setting, settingsIn } from '../../repo/manifests/settings.js'
import type { Files } from '../../repo/types.js'
import { Recent, sharedCache } from '../../support/recent.js'
import { escapeRegExp, linesWith } from '../../support/text.js'

const LITERAL = String.raw`(?:"([^"\n]*)"|'([^'\n]*)'|(-?\d[\d_]*(?:\.\d+)?|[Tt]rue|[Ff]alse)[LlFf]?)(?=[ \t]*(?:$|[,;)}#]|//|as const))`
const ASSIGNED = String.raw`["']?(?:[ \t]*:[ \t]*[A-Za-z&][\w<>[\].&' ]{0,40}| \w+)?[ \t]*(?::=|\?=|=|:)`
const FALLBACK = String.raw`["']?[\])]{0,2} *(?:\?\?|\|\||or)|["'], *(?:default ?= ?)?`

const patterns = sharedCache(new Recent<string, { assignment: RegExp; mayAssign: RegExp }>(200))

/** Literal values that the files declare for the name. Where they declare none, those that are assigned or that stand in when it is not set. */
export async function settingsOf(files: Files, paths: string[], name: string): Promise<Setting[]> {
  return (await Promise.all(paths.map(file => files.memo(`settings of ${name}\0${file}`, own => settingsNamed(own, file, name))))).flat()
}

async function settingsNamed(files: Files, file: string, name: string): Promise<Setting[]> {
  const text = await files.read(file)
  if (!text?.includes(name)) return []
  const { assignment, mayAssign } = patterns.obtain(name, () => ({
    assignment: new RegExp(String.raw`(?<![\w$-])${escapeRegExp(name)}(?:${ASSIGNED}|${FALLBACK})[ \t]*${LITERAL}`, 'gm'),
    mayAssign: new RegExp(String.raw`\b${escapeRegExp(name)}\b(?:.*[=:>])? *(?:$|[rbu]?["']|-?\d|:\w|[Tt]rue|[Ff]alse)`),
  }))
  const lines = codeLinesWith(text, name)
  const assigned = Array.from(lines.join('\n').matchAll(assignment), ([, double, single, bare]) => ({
    file,
    keys: [name],
    value: double ?? single ?? bare ?? '',
  }))
  // Parsing code can only find what the pattern missed, or choose among several, and only outside functions.
  const isSettled =
    !isConfigFile(file) &&
    ((assigned.length < 2 && lines.filter(line => mayAssign.test(line)).length <= assigned.length) ||
      !codeLinesWith(await outlinedText(files, file), name).some(line => mayAssign.test(line) || line.search(assignment) >= 0))
  const declared = isSettled ? [] : ((await settingsIn(files, file))?.filter(({ keys }) => keys.at(-1) === name) ?? [])
  return declared.length > 0 ? declared : assigned
}

function codeLinesWith(text: string, name: string): string[] {
  return linesWith(text, name)
    .map(line => line.replace(/\r$/, ''))
    .filter(line => line.length < 400 && !/^\s*(\/\/|#(?!define)|\*|\/\*)/.test(line))
}

/** One spelling for `1,000`, `1_000` and `1000.0`, for `True` and `true`, and for `./a` and `a`. */
export function plain(value: string): string {
  const digits = value.replace(/[_,]/g, '')
  return /^-?\d+(\.0+)?$/.test(digits)
    ? String(Number(digits))
    : value.replace(/^(True|False)$/, word => word.toLowerCase()).replace(/^\.\//, '')
}

const SWITCHES = [
  ['true', 'false'],
  ['True', 'False'],
  ['on', 'off'],
  ['enabled', 'disabled'],
]

export function agrees(written: string, value: string): boolean {
  const position = SWITCHES.find(pair => pair.includes(written))?.indexOf(written)
  return plain(value) === plain(written) || (position !== undefined && plain(value) === String(position === 0))
}

/** The value as the author would have written it. */
export function respelled(written: string, value: string): string {
  const pair = SWITCHES.find(one => one.includes(written))
  if (pair && /^(?:true|false)$/.test(plain(value))) return pair[plain(value) === 'true' ? 0 : 1] as string
  return value.replace(/(?<=\d)_(?=\d)/g, written.includes('_') ? '_' : written.includes(',') ? ',' : '')
}

/** It is filled in from elsewhere, as in `${name}`, `$(NAME)`, `{{ name }}`, `%NAME%` or `@name@`, and may still come to the old value. */
export function isReference(value: string): boolean {
  return /\$[{(A-Za-z_]|[{#%]\{|<%|%\(|^\{\w+\}$|^([%@])[\w.-]+\1$/.test(value)
}
