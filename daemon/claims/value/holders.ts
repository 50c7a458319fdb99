import { contentOf } from '../../markdown/words.js'
import { ownFiles } from '../../repo/manifests/programs.js'
import { isConfigFile, type Setting, settingsIn } from '../../repo/manifests/settings.js'
import { isCode, isWeakProof, roleOf } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { childOf, foldersUpFrom } from '../../support/repo-path.js'
import { resolveWritten } from '../path/resolve.js'
import type { CheckInput } from '../types.js'
import type { ValueDetail } from './find.js'
import { agrees, settingsOf } from './settings.js'

/** A setting that the line may speak of. */
export interface Holder {
  file: string
  label: string
  /** The line gives its name, and does not only share words with it. */
  isNamed?: true
  /** Its values at a commit, as far as they compare with the line's. */
  valuesIn(files: Files): Promise<string[]>
}

/** These hold the versions of dependencies and runtimes, which are claims of their own. */
const DEPENDENCY_TABLE = /dependenc|^engines$|^catalogs?$|overrides|resolutions|^require(?:-dev)?$/i
const NUMBER = /(?<![\d.])\d+(?:\.\d+)+|(?<![\w.])\d+(?!\w)/g
const PROSE = /[A-Z][a-z]+ [a-z]+ |[a-z][,.] /
const MAX_HOLDERS = 30
const MAX_PROJECT_FILES = 5

/** What the identifiers beside the literal are set to: in the files that the line names, else wherever the code has them. */
export async function namedHolders({ detail, file }: CheckInput<ValueDetail>, snapshot: Snapshot): Promise<Holder[]> {
  const named = detail.paths.flatMap(path => resolveWritten(snapshot, path, file) ?? [])
  const holdersIn = async (paths: string[], name: string): Promise<Holder[]> => {
    const settings = await settingsOf(snapshot, paths, name)
    return unique(settings.map(one => one.file)).map(path => ({
      file: path,
      label: name,
      isNamed: true,
      valuesIn: async files => (await settingsOf(files, [path], name)).map(({ value }) => value),
    }))
  }
  for (const name of detail.names) {
    const inNamed = await holdersIn(named, name)
    if (inNamed.length > 0) return inNamed
    const paths = (await snapshot.mentions(name)).filter(path => roleOf(path) === 'source')
    const inCode = await holdersIn(
      paths.filter(path => !isWeakProof(path)),
      name,
    )
    const anywhere = inCode.length > 0 ? inCode : await holdersIn(paths, name)
    // One everyday word is the name of many things.
    if (anywhere.length > 0 && (/[A-Z_-]/.test(name) || paths.length < 3)) return anywhere
  }
  return []
}

/** Settings in the config files around the memory file whose keys share a word with what stands beside the literal. */
export async function describedHolders({ anchor, detail, file }: CheckInput<ValueDetail>, snapshot: Snapshot): Promise<Holder[]> {
  if (detail.words.length === 0) return []
  const named = detail.paths.flatMap(path => resolveWritten(snapshot, path, file) ?? []).filter(isConfigFile)
  const projects = detail.words.includes('net') ? dotnetProjects(snapshot) : []
  const [around, others] = await Promise.all([describedAround(snapshot, file.scope), describedIn(snapshot, [...named, ...projects])])
  return [...others, ...around]
    .filter(({ names }) => names.some(words => words.length > 0 && words.every(word => detail.words.includes(word))))
    .slice(0, MAX_HOLDERS)
    .map(({ setting: { file: path, keys } }) => ({
      file: path,
      label: keys.join('.'),
      async valuesIn(files) {
        const same = (await settingsIn(files, path))?.filter(one => one.keys.join() === keys.join()) ?? []
        return same.flatMap(({ value }) => (value.match(NUMBER) ?? []).map(number => atPrecision(number, anchor)))
      },
    }))
}

/** `2.3.1` is `2.3` to a line that says so, and `net8.0` is 8. Otherwise a whole number never stands for a version. */
function atPrecision(number: string, written: string): string {
  if (agrees(written, number) || /^\d+\.0$/.test(number)) return written.includes('.') ? number : number.replace(/\.0$/, '')
  return written.includes('.') ? number.split('.').slice(0, written.split('.').length).join('.') : number
}

interface Described {
  setting: Setting
  /** The stems of each of its keys, and of what its value says of itself. A line must have all those of one. */
  names: string[][]
}

async function describedAround(snapshot: Snapshot, scope: string): Promise<Described[]> {
  const inFolder = (folder: string): Promise<Described[]> =>
    snapshot.memo(`described ${folder}`, own => {
      const paths = own.list(folder).map(name => childOf(folder, name))
      return describedIn(
        own,
        paths.filter(path => isConfigFile(path) && isCode(path)),
      )
    })
  return (await Promise.all(foldersUpFrom(scope).map(inFolder))).flat()
}

async function describedIn(files: Files, paths: string[]): Promise<Described[]> {
  const settings = (await Promise.all(paths.map(async path => (await settingsIn(files, path)) ?? []))).flat()
  return settings
    .filter(
      ({ keys, value }) => /\d/.test(value) && value.length < 200 && !PROSE.test(value) && !keys.some(key => DEPENDENCY_TABLE.test(key)),
    )
    .map(setting => {
      // `pnpm@9.1.0` and `net8.0` say themselves what they are the version of.
      const own = /^[a-z][\w/-]*?[@:]?(?=\d+\.\d)/.exec(setting.value)?.[0] ?? ''
      const keys =
        setting.keys.length > 1 && setting.keys.at(-1) === 'version' && !/^(?:package|project|poetry)$/.test(setting.keys.at(-2) ?? '')
          ? setting.keys.slice(0, -1)
          : setting.keys
      const flags = setting.value.match(/(?<=--)[\w-]+(?=[= ]\d)/g) ?? []
      const names = [...keys.slice(-3).filter(key => !/^(?:tool|scripts|project|package)$/.test(key)), own, ...flags]
      return { setting, names: names.map(contentOf) }
    })
}

function dotnetProjects(files: Files): string[] {
  const projects = files.glob('**/*.{cs,fs}proj').filter(path => roleOf(path) === 'source')
  return [...ownFiles(files, 'Directory.Build.props'), ...projects].slice(0, MAX_PROJECT_FILES)
}
