import type { Ignore } from 'ignore'
import { cached } from '../support/collections.js'
import { digest } from '../support/hash.js'
import { compileIgnore, globMatcher } from '../support/glob.js'
import { Recent } from '../support/recent.js'
import { childOf, foldersUpFrom, isWithin, nameOf, parentOf, resolveFrom } from '../support/repo-path.js'
import { mergedBranches } from './branches.js'
import { statOf, walk } from './disk.js'
import type { Moment } from './moment.js'
import type { Past } from './past.js'
import type { PathIndex } from './path-index.js'
import type { Timeline } from './timeline.js'
import type { Change, EntryKind, Sighting } from './types.js'

const MAX_LINK_HOPS = 16

/** All that can be asked of a moment. A recorded read is the name of one of these and its argument. */
export const QUESTIONS = {
  kind: ({ tree }: Moment, path: string): EntryKind | undefined => tree.kind(path),
  list: ({ tree }: Moment, folder: string): string[] => searched(tree.paths, `list ${folder}`, () => tree.paths.list(folder)),
  named: ({ tree }: Moment, name: string): string[] => searched(tree.paths, `named ${name}`, () => tree.paths.named(name)),
  filesUnder: ({ tree }: Moment, folder: string): string[] =>
    searched(tree.paths, `under ${folder}`, () => tree.paths.pathsUnder(folder, path => tree.tokens.has(path))),
  glob: ({ tree }: Moment, pattern: string): string[] =>
    searched(tree.paths, `glob ${pattern}`, () => tree.paths.glob(pattern, path => tree.tokens.has(path))),
  tracked: (moment: Moment, path: string): boolean => moment.tracked(path),
  text: (moment: Moment, path: string): Promise<string | { error: string }> =>
    moment.text(path).catch((error: NodeJS.ErrnoException) => ({ error: error.code === 'EACCES' ? 'permission denied' : error.message })),
  realPath,
  ignored,
  ignoredFiles,
  sightings: (moment: Moment, name: string): Promise<Sighting[]> => moment.store.identifiers.find({ source: moment, name }),
  branchMerged: async (moment: Moment, name: string): Promise<boolean | undefined> =>
    moment.head ? (await cached(branches, moment, () => mergedBranches(moment.store.root))).get(name) : undefined,
  pending: (moment: Moment, path: string): Change[] => moment.pending.filter(change => isWithin(path, change.path)),
}

/** Likewise for its history. Only the fingerprints of these answers are used. */
export const PAST_QUESTIONS = {
  boundary: (past: Past): string => `${past.depth} ${past.boundary}`,
  head: (past: Past): string => `${past.moment.head} ${past.now}`,
  step: (past: Past, index: string): string | undefined => past.timeline.step(Number(index)).commit,
  lastChange: (past: Past, path: string): string | undefined => past.timeline.step(past.lastChangeTo(path)).commit,
  everNamed: (past: Past, name: string): string[] => past.everNamed(name),
}

const branches = new WeakMap<Moment, Promise<Map<string, boolean>>>()
const ignoreRules = new WeakMap<Moment, Map<string, Promise<Ignore | undefined>>>()
const searches = new WeakMap<PathIndex, Map<string, string[]>>()
const listPrints = new WeakMap<object, string>()
const pastPrints = new WeakMap<Timeline, Map<string, string>>()
const ignoredMatchers = new Recent<string, (path: string) => boolean>(20)
const compiledRules = new Recent<string, Ignore>(200)

export function splitKey(key: string): [question: string, argument: string] {
  const space = key.indexOf(' ')
  return [key.slice(0, space), key.slice(space + 1)]
}

export function argumentsOf(question: keyof typeof QUESTIONS, keys: string[]): string[] {
  return keys.filter(key => key.startsWith(`${question} `)).map(key => splitKey(key)[1])
}

const PAST_PREFIXES = Object.keys(PAST_QUESTIONS).map(question => `${question} `)

export function isAboutThePast(key: string): boolean {
  return PAST_PREFIXES.some(prefix => key.startsWith(prefix))
}

/** Ignored files, those that git is told to assume unchanged, branches and the depth of a clone. */
const UNTOLD_PREFIXES = ['text ', 'realPath ', 'ignoredFiles ', 'branchMerged ', 'boundary ']

/** Whether the answer can change while `git status` says the same. */
export function escapesStatus(key: string): boolean {
  return UNTOLD_PREFIXES.some(prefix => key.startsWith(prefix))
}

export function pastPrint(past: Past, key: string): string {
  const print = (): string => {
    const [question, argument] = splitKey(key)
    return fingerprint(PAST_QUESTIONS[question as keyof typeof PAST_QUESTIONS](past, argument))
  }
  // Only `head` tells a work tree from its commit.
  return key === 'head '
    ? print()
    : cached(
        cached(pastPrints, past.timeline, () => new Map()),
        key,
        print,
      )
}

export function fingerprint(answer: unknown): string {
  if (typeof answer === 'object' && answer) return cached(listPrints, answer, () => shorten(JSON.stringify(answer)))
  return typeof answer === 'string' ? shorten(`"${answer}`) : String(answer as boolean | undefined)
}

function shorten(text: string): string {
  return text.length <= 16 ? text : digest(text)
}

/** Editing a file leaves the paths as they are, so a search of them is not repeated. */
function searched(paths: PathIndex, key: string, search: () => string[]): string[] {
  return cached(
    cached(searches, paths, () => new Map()),
    key,
    search,
  )
}

async function realPath(moment: Moment, path: string, hops = 0): Promise<string | undefined> {
  if (path === '') return ''
  const folder = await realPath(moment, parentOf(path), hops)
  if (folder === undefined || hops > MAX_LINK_HOPS) return undefined
  const entry = childOf(folder, nameOf(path))
  const known = moment.tree.kind(entry)
  const onDisk =
    !known && moment.worktree?.ignored.some(one => isWithin(one.replace(/\/$/, ''), entry) || isWithin(entry, one))
      ? statOf(moment.store.root, entry)
      : undefined
  if (known !== 'link' && !onDisk?.isSymbolicLink()) return known || onDisk ? entry : undefined
  const target = await moment.text(entry).catch(() => undefined)
  const root = `${moment.store.root}/`
  const next = target?.startsWith(root)
    ? resolveFrom('', target.slice(root.length))
    : target && !target.startsWith('/')
      ? resolveFrom(folder, target)
      : undefined
  return next === undefined ? undefined : realPath(moment, next, hops + 1)
}

async function ignored(moment: Moment, path: string): Promise<boolean> {
  if (path === '') return false
  if (moment.ignoredOnDisk(path)) return true
  const known = cached(ignoreRules, moment, () => new Map())
  for (const folder of foldersUpFrom(parentOf(path))) {
    const file = childOf(folder, '.gitignore')
    if (!moment.tree.tokens.has(file)) continue
    const rules = await cached(known, file, () =>
      moment.text(file).then(
        text => compiledRules.obtain(text, () => compileIgnore(text)),
        () => undefined,
      ),
    )
    const relative = path.slice(folder ? folder.length + 1 : 0)
    const results = [relative, `${relative}/`].map(form => rules?.test(form))
    if (results.some(result => result?.ignored)) return true
    if (results.some(result => result?.unignored)) return false
  }
  return false
}

/** Which ignored paths the question `ignoredFiles` is after. Its argument is `[names, folders]` as JSON. */
export function ignoredMatcher(argument: string): (path: string) => boolean {
  return ignoredMatchers.obtain(argument, () => {
    const [names, folders] = JSON.parse(argument) as [string[], string[]]
    const matchers = names.map(globMatcher)
    return path => matchers.some(matches => matches(nameOf(path))) || path.split('/').some(part => folders.includes(part))
  })
}

function ignoredFiles({ worktree, store }: Moment, argument: string): string[] {
  if (!worktree) return []
  return worktree.ignored
    .filter(ignoredMatcher(argument))
    .flatMap(entry => (entry.endsWith('/') ? walk(store.root, entry.slice(0, -1)) : entry))
    .sort()
}
