import { isRecord } from '../../support/collections.js'
import { digest } from '../../support/hash.js'
import { Recent, sharedCache } from '../../support/recent.js'
import { extensionOf, nameOf } from '../../support/repo-path.js'
import { type Declaration, type Outline, outlineOf } from '../code/outline.js'
import type { Files } from '../types.js'
import { parseData } from './data.js'

/** A literal that a file of code or config sets. */
export interface Setting {
  file: string
  /** From the outermost table, type or object down to its own name. */
  keys: string[]
  value: string
}

/** Keys, or strings, that a file lists together. */
export interface NamedSet {
  file: string
  name: string
  members: string[]
}

type DataNode = [keys: string[], value: unknown]

const parsed = sharedCache(new Recent<string, { nodes?: DataNode[] }>(2 << 20))
const MAX_DATA_LENGTH = 200_000
const MAX_DEPTH = 12
const KEY_AND_VALUE =
  /^[ \t]*(?:export |ENV |ARG )?([A-Za-z_][\w.-]*)[ \t]*[:?]?=[ \t]*["']?([^"'\s#]+)["']?[ \t]*(?:#.*)?$|<([\w.-]+)>([^<>\s]+)<\//gm
const PLAIN_SETTINGS = /^(?:\.env\..*|\.coveragerc|Dockerfile|Makefile|pom\.xml|.*\.(?:ini|cfg|properties|props|[cfv][sb]proj|gradle|kts))$/

export function isDataFile(path: string): boolean {
  return /^(?:jsonc?|ya?ml|toml)$/.test(extensionOf(path))
}

/** A file that holds settings and little else. */
export function isConfigFile(path: string): boolean {
  return isDataFile(path) || PLAIN_SETTINGS.test(nameOf(path)) || /\.config\.[cm]?[jt]s$/.test(path)
}

/** Undefined where memd cannot read the file's structure. */
export function settingsIn(files: Files, file: string): Promise<Setting[] | undefined> {
  return files.memo(`settings ${file}`, async own => {
    if (PLAIN_SETTINGS.test(nameOf(file))) {
      const matches = ((await own.read(file)) ?? '').replaceAll('\r', '').matchAll(KEY_AND_VALUE)
      return Array.from(matches, ([, key, value, tag, content]) => ({ file, keys: [key ?? tag ?? ''], value: value ?? content ?? '' }))
    }
    if (isDataFile(file))
      return (await nodesIn(own, file))?.flatMap(([keys, value]) => (isLiteral(value) ? { file, keys, value: String(value) } : []))
    const outline = await outlineOf(own, file)
    return outline?.declarations.flatMap(one => (one.value === undefined ? [] : { file, keys: keysOf(one, outline), value: one.value }))
  })
}

/** The enums, unions, lists of strings and tables of a file. */
export function setsIn(files: Files, file: string): Promise<NamedSet[]> {
  return files.memo(`sets ${file}`, async own => {
    if (isDataFile(file))
      return ((await nodesIn(own, file)) ?? []).flatMap(([keys, value]) => {
        const members = isRecord(value)
          ? Object.keys(value)
          : Array.isArray(value) && value.every(isLiteral)
            ? value.map(String)
            : undefined
        return members ? { file, name: keys.join('.'), members } : []
      })
    const { declarations = [] } = (await outlineOf(own, file)) ?? {}
    return declarations.flatMap(({ name, strings, isSet }) => {
      const members = isSet ? declarations.filter(one => one.owner === name && one.kind === 'value') : []
      const values = members.flatMap(one => one.value ?? [])
      const spellings = strings
        ? [strings]
        : isSet
          ? [members.map(one => one.name), ...(values.length === members.length ? [values] : [])]
          : []
      return spellings.map(one => ({ file, name, members: one }))
    })
  })
}

/** Every key of a JSON, YAML or TOML file, tables included, with its value as JSON. Positions in lists are no keys. */
export function keysIn(files: Files, file: string): Promise<Omit<Setting, 'file'>[]> {
  return files.memo(`keys ${file}`, async own =>
    ((await nodesIn(own, file)) ?? []).flatMap(([path, value]) => {
      const keys = path.filter(key => !/^\d+$/.test(key)).flatMap(key => key.split('.'))
      return /^\d*$/.test(path.at(-1) ?? '') ? [] : { keys, value: startOfJson(value, 200) }
    }),
  )
}

/** A table near the top holds the whole file, which is too much to write out for each key. */
function startOfJson(value: unknown, length: number): string {
  if (typeof value !== 'object' || !value || value instanceof Date) return (JSON.stringify(value) ?? 'null').slice(0, length)
  const isList = Array.isArray(value)
  let text = ''
  for (const key of Object.keys(value)) {
    if (text.length >= length) break
    text += `${text && ','}${isList ? '' : `${JSON.stringify(key)}:`}`
    text += startOfJson((value as Record<string, unknown>)[key], Math.max(0, length - text.length - 1))
  }
  return (isList ? `[${text}]` : `{${text}}`).slice(0, length)
}

function isLiteral(value: unknown): value is string | number | boolean {
  return typeof value !== 'object' && value !== undefined
}

/** A file that is broken is passed over in silence, since no claim has named it. Equal content is parsed once. */
async function nodesIn(files: Files, file: string): Promise<DataNode[] | undefined> {
  const text = await files.read(file)
  if (text === undefined || text.length > MAX_DATA_LENGTH) return undefined
  const parse = (): { nodes?: DataNode[] } => {
    try {
      return { nodes: nodesBelow(parseData(file, text), []) }
    } catch {
      return {}
    }
  }
  return parsed.obtain(digest(file, text), parse, text.length).nodes
}

function nodesBelow(value: unknown, keys: string[]): DataNode[] {
  const inner = typeof value === 'object' && value && keys.length < MAX_DEPTH ? Object.entries(value) : []
  return [[keys, value], ...inner.flatMap(([key, one]) => nodesBelow(one, [...keys, key]))]
}

function keysOf({ name, owner, line }: Declaration, outline: Outline, depth = 0): string[] {
  if (owner === undefined) return [name]
  const above =
    depth < MAX_DEPTH ? outline.declarations.findLast(one => one.name === owner && one.line <= line && one.owner !== owner) : undefined
  return [...(above ? keysOf(above, outline, depth + 1) : [owner]), name]
}
