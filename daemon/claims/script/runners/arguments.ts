import type { ScriptCall, WrittenCall } from '../find.js'
import type { Word } from '../../../markdown/types.js'
import { cached } from '../../../support/collections.js'

/** A program's options by what they do, each list with spaces between the names. Any other option leaves a call in doubt. */
export interface Options {
  /** They take no value, and leave the set of tasks as it is. */
  switches?: string
  /** Likewise, but a value may be attached: `-j4`. */
  optional?: string
  /** They take one value, and leave the set of tasks as it is. */
  valued?: string
  /** They take two values. */
  pairs?: string
  /** They take all words up to the next option. */
  lists?: string
  /** Their value is the folder in which the program starts. */
  folder?: string
  /** Their value picks the file that defines the tasks. */
  manifest?: string
  /** Their value picks packages of the workspace. */
  packages?: string
  everyPackage?: string
  /** They run the task of the workspace's root. */
  atRoot?: string
  /** Their value may bring in tasks that memd does not see. */
  extending?: string
  /** With one of these no task of the repository need exist: the program only lists or shows, or looks outside. */
  noTask?: string
}

type Role = keyof Options

export interface Arguments {
  /** Up to a `--`. */
  positionals: Word[]
  /** The values of the options with one of these names. */
  values(...names: string[]): Word[]
  /** A call for each word, with what the options say of it; none if they ask for no task. */
  calls(words: (Word | undefined)[], traits?: Partial<ScriptCall>): WrittenCall[]
}

export interface Parsing {
  /** Holds once the positionals end with the task's name, after which the words are the task's own. */
  isComplete?: (positionals: Word[]) => boolean
  /** The program still picks its own options from those words. */
  readsOn?: boolean
}

interface Option {
  name: string
  role?: Role
  values: Word[]
}

const VALUE_COUNT: Partial<Record<Role, number>> = {
  valued: 1,
  folder: 1,
  manifest: 1,
  packages: 1,
  extending: 1,
  pairs: 2,
  lists: Infinity,
}
const EVERYWHERE: Options = { noTask: '-h --help --version' }
const roleTables = new WeakMap<Options, Map<string, Role>>()

export function parseArguments(args: Word[], table: Options, { isComplete, readsOn }: Parsing = {}): Arguments {
  const roles = cached(roleTables, table, () => new Map([...rolesIn(EVERYWHERE), ...rolesIn(table)]))
  const positionals: Word[] = []
  const options: Option[] = []
  let complete = false
  for (let at = 0; at < args.length && (readsOn || !complete); at++) {
    const word = args[at] as Word
    if (word.value === '--') break
    if (!isOption(word)) {
      positionals.push(word)
      complete ||= isComplete?.(positionals) ?? false
      continue
    }
    for (const option of optionsIn(word, roles)) {
      const count = (option.role && VALUE_COUNT[option.role]) ?? 0
      for (
        let next = args[at + 1];
        next && option.values.length < count && !(option.role === 'lists' && isOption(next));
        next = args[++at + 1]
      )
        option.values.push(next)
      if (option.role || !complete) options.push(option)
    }
  }
  return {
    positionals,
    values: (...names) => options.filter(({ name }) => names.includes(name)).flatMap(({ values }) => values),
    calls: (words, traits) =>
      options.some(({ role }) => role === 'noTask')
        ? []
        : words.filter(word => word !== undefined).map(word => ({ word, traits: { ...traitsOf(options), ...traits } })),
  }
}

function rolesIn(table: Options): [string, Role][] {
  return (Object.entries(table) as [Role, string][]).flatMap(([role, names]) =>
    [...wordSet(names)].map((name): [string, Role] => [name, role]),
  )
}

function isOption({ value }: Word): boolean {
  return /^-./.test(value)
}

/** One word may hold several options and a value: `--dir=web`, `-sj4`, `-Cweb`. */
function optionsIn(word: Word, roles: Map<string, Role>): Option[] {
  const valueFrom = (at: number): Word[] =>
    at < word.value.length ? [{ ...word, value: word.value.slice(at), start: word.start + at }] : []
  const name = word.value.split('=')[0] ?? ''
  if (roles.has(name) || name.startsWith('--')) {
    const isNegatedSwitch = roles.get(name.replace(/^--no-/, '--')) === 'switches'
    return [{ name, role: roles.get(name) ?? (isNegatedSwitch ? 'switches' : undefined), values: valueFrom(name.length + 1) }]
  }
  const cluster: Option[] = []
  for (let at = 1; at < word.value.length; at++) {
    const letter = `-${word.value[at]}`
    const role = roles.get(letter)
    if (!role) return [{ name, values: [] }]
    if (role === 'optional' || VALUE_COUNT[role]) return [...cluster, { name: letter, role, values: valueFrom(at + 1) }]
    cluster.push({ name: letter, role, values: [] })
  }
  return cluster
}

function traitsOf(options: Option[]): Partial<ScriptCall> {
  const withRole = (role: Role): Option[] => options.filter(option => option.role === role)
  const [folders, manifests] = [withRole('folder'), withRole('manifest')]
  const filters = withRole('packages').flatMap(({ values }) => values.map(({ value }) => value))
  const unclear =
    options.find(({ role }) => !role || role === 'extending') ??
    folders[1] ??
    manifests[1] ??
    manifests.find(({ values }) => values[0]?.dynamic)
  return {
    folder: folders[0]?.values[0]?.value,
    manifest: manifests[0]?.values[0]?.value,
    packages: filters.length > 0 ? filters : withRole('everyPackage').length > 0 ? ['*'] : undefined,
    atRoot: withRole('atRoot').length > 0 || undefined,
    doubt: unclear?.name,
  }
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/))
}

/** `-e lint,type` names two tasks, each with its own span. */
export function splitAtCommas(word: Word): Word[] {
  const start = word.start + Math.floor((word.end - word.start - word.value.length) / 2)
  return Array.from(word.value.matchAll(/[^,]+/g), ({ 0: value, index }) => ({
    ...word,
    value,
    start: start + index,
    end: start + index + value.length,
  }))
}

export function isNoAssignment(word: Word): boolean {
  return !word.value.includes('=')
}
