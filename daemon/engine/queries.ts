import type { Ignore } from 'ignore'
import { cached } from '../support/collections.js'
import { digest } from '../support/hash.js'
import { compileIgnore, globMatcher } from '../support/glob.js'
import { Recent } from '../support/recent.js'
import { childOf, foldersUpFrom, isWithin, nameOf, parentOf, resolveFrom } from '../support/repo-path.js'
import { mergedBranches } from '../repo/git/branches.js'
import { statOf, walk } from '../repo/disk.js'
import type { Revision } from '../repo/revision.js'
import type { Past } from '../repo/history/past.js'
import type { PathIndex } from '../repo/path-index.js'
import type { Timeline } from '../repo/history/timeline.js'
import type { Change, EntryKind, Sighting } from '../repo/types.js'

const MAX_LINK_HOPS = 16

/** All that can be asked of a revision. A recorded read is the name of one of these and its argument. */
export const QUERIES = {
  kind: ({ tree }: Revision, path: string): EntryKind | undefined => tree.kind(path),
  list: ({ tree }: Revision, folder: string): string[] => searched(tree.paths, `list ${folder}`, () => tree.paths.list(folder)),
  named: ({ tree }: Revision, name: string): string[] => searched(tree.paths, `named ${name}`, () => tree.paths.named(name)),
  filesUnder: ({ tree }: Revision, folder: string): string[] =>
    searched(tree.paths, `under ${folder}`, () => tree.paths.pathsUnder(folder, path => tree.blobIds.has(path))),
  glob: ({ tree }: Revision, pattern: string): string[] =>
    searched(tree.paths, `glob ${pattern}`, () => tree.paths.glob(pattern, path => tree.blobIds.has(path))),
  tracked: (revision: Revision, path: string): boolean => revision.tracked(path),
  text: (revision: Revision, path: string): Promise<string | { error: string }> =>
    revision.text(path).catch((error: NodeJS.ErrnoException) => ({ error: error.code === 'EACCES' ? 'permission denied' : error.message })),
  realPath,
  ignored,
  ignoredFiles,
  sightings: (revision: Revision, name: string): Promise<Sighting[]> => revision.store.identifiers.find({ source: revision, name }),
  branchMerged: async (revision: Revision, name: string): Promise<boolean | undefined> =>
    revision.head ? (await cached(branches, revision, () => mergedBranches(revision.store.root))).get(name) : undefined,
  pending: (revision: Revision, path: string): Change[] => revision.pending.filter(change => isWithin(path, change.path)),
}

/** Likewise for its history. Only the fingerprints of these answers are used. */
export const PAST_QUERIES = {
  boundary: (past: Past): string => `${past.depth} ${past.boundary}`,
  head: (past: Past): string => `${past.revision.head} ${past.now}`,
  commit: (past: Past, index: string): string | undefined => past.timeline.commitAt(Number(index)).sha,
  lastChange: (past: Past, path: string): string | undefined => past.timeline.commitAt(past.lastChangeTo(path)).sha,
  everNamed: (past: Past, name: string): string[] => past.everNamed(name),
}

const branches = new WeakMap<Revision, Promise<Map<string, boolean>>>()
const ignoreRules = new WeakMap<Revision, Map<string, Promise<Ignore | undefined>>>()
const searches = new WeakMap<PathIndex, Map<string, string[]>>()
const listFingerprints = new WeakMap<object, string>()
const pastFingerprints = new WeakMap<Timeline, Map<string, string>>()
const ignoredMatchers = new Recent<string, (path: string) => boolean>(20)
const compiledRules = new Recent<string, Ignore>(200)

export function splitKey(key: string): [query: string, argument: string] {
  const space = key.indexOf(' ')
  return [key.slice(0, space), key.slice(space + 1)]
}

export function argumentsOf(query: keyof typeof QUERIES, keys: string[]): string[] {
  return keys.filter(key => key.startsWith(`${query} `)).map(key => splitKey(key)[1])
}

const PAST_PREFIXES = Object.keys(PAST_QUERIES).map(query => `${query} `)

export function isAboutThePast(key: string): boolean {
  return PAST_PREFIXES.some(prefix => key.startsWith(prefix))
}

/** Ignored files, those that git is told to assume unchanged, branches and the depth of a clone. */
const UNTOLD_PREFIXES = ['text ', 'realPath ', 'ignoredFiles ', 'branchMerged ', 'boundary ']

/** Whether the answer can change while `git status` says the same. */
export function escapesStatus(key: string): boolean {
  return UNTOLD_PREFIXES.some(prefix => key.startsWith(prefix))
}

export function pastFingerprint(past: Past, key: string): string {
  const hash = (): string => {
    const [query, argument] = splitKey(key)
    return fingerprint(PAST_QUERIES[query as keyof typeof PAST_QUERIES](past, argument))
  }
  // Only `head` tells a work tree from its commit.
  return key === 'head '
    ? hash()
    : cached(
        cached(pastFingerprints, past.timeline, () => new Map()),
        key,
        hash,
      )
}

export function fingerprint(answer: unknown): string {
  if (typeof answer === 'object' && answer) return cached(listFingerprints, answer, () => shorten(JSON.stringify(answer)))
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

async function realPath(revision: Revision, path: string, hops = 0): Promise<string | undefined> {
  if (path === '') return ''
  const folder = await realPath(revision, parentOf(path), hops)
  if (folder === undefined || hops > MAX_LINK_HOPS) return undefined
  const entry = childOf(folder, nameOf(path))
  const known = revision.tree.kind(entry)
  const onDisk =
    !known && revision.worktree?.ignored.some(one => isWithin(one.replace(/\/$/, ''), entry) || isWithin(entry, one))
      ? statOf(revision.store.root, entry)
      : undefined
  if (known !== 'link' && !onDisk?.isSymbolicLink()) return known || onDisk ? entry : undefined
  const target = await revision.text(entry).catch(() => undefined)
  const root = `${revision.store.root}/`
  const next = target?.startsWith(root)
    ? resolveFrom('', target.slice(root.length))
    : target && !target.startsWith('/')
      ? resolveFrom(folder, target)
      : undefined
  return next === undefined ? undefined : realPath(revision, next, hops + 1)
}

async function ignored(revision: Revision, path: string): Promise<boolean> {
  if (path === '') return false
  if (revision.ignoredOnDisk(path)) return true
  const known = cached(ignoreRules, revision, () => new Map())
  for (const folder of foldersUpFrom(parentOf(path))) {
    const file = childOf(folder, '.gitignore')
    if (!revision.tree.blobIds.has(file)) continue
    const rules = await cached(known, file, () =>
      revision.text(file).then(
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

/** Which ignored paths the query `ignoredFiles` is after. Its argument is `[names, folders]` as JSON. */
export function ignoredMatcher(argument: string): (path: string) => boolean {
  return ignoredMatchers.obtain(argument, () => {
    const [names, folders] = JSON.parse(argument) as [string[], string[]]
    const matchers = names.map(globMatcher)
    return path => matchers.some(matches => matches(nameOf(path))) || path.split('/').some(part => folders.includes(part))
  })
}

function ignoredFiles({ worktree, store }: Revision, argument: string): string[] {
  if (!worktree) return []
  return worktree.ignored
    .filter(ignoredMatcher(argument))
    .flatMap(entry => (entry.endsWith('/') ? walk(store.root, entry.slice(0, -1)) : entry))
    .sort()
}
