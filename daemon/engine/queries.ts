import type { Ignore } from 'ignore'
import { statOf, walk } from '../repo/disk.js'
import { mergedBranches } from '../repo/git/branches.js'
import type { Past } from '../repo/history/past.js'
import type { CommitLine } from '../repo/history/timeline.js'
import type { PathIndex } from '../repo/path-index.js'
import type { Revision } from '../repo/revision.js'
import type { Change } from '../repo/types.js'
import { cached } from '../support/collections.js'
import { compileIgnore, globBase, globMatcher } from '../support/glob.js'
import { digest } from '../support/hash.js'
import { Recent, sharedCache } from '../support/recent.js'
import { childOf, foldersUpFrom, isWithin, nameOf, parentOf, resolveFrom } from '../support/repo-path.js'
import { type Changes, type ChangeSet, changeSetOf } from './change-set.js'

const MAX_LINK_HOPS = 16

interface Query<Source, Answer> {
  answer: (source: Source, argument: string) => Answer
  /** Whether the answer may differ across the changes. In doubt it says yes. */
  isAffected: (changes: ChangeSet, argument: string) => boolean
}

/** All that can be asked of a revision. A recorded read is the name of one of these and its argument. */
export const QUERIES = {
  kind: { answer: ({ tree }, path) => tree.kind(path), isAffected: ({ entries }, path) => entries.has(path) },
  list: {
    answer: ({ tree }, folder) => searched(tree.paths, `list ${folder}`, () => tree.paths.list(folder)),
    isAffected: ({ parents }, folder) => parents.has(folder),
  },
  named: {
    answer: ({ tree }, name) => searched(tree.paths, `named ${name}`, () => tree.paths.named(name)),
    isAffected: ({ entryNames }, name) => entryNames.has(name),
  },
  filesUnder: {
    answer: ({ tree }, folder) =>
      searched(tree.paths, `under ${folder}`, () => tree.paths.pathsUnder(folder, path => tree.blobIds.has(path))),
    isAffected: ({ holders }, folder) => holders.has(folder),
  },
  glob: {
    answer: ({ tree }, pattern) => searched(tree.paths, `glob ${pattern}`, () => tree.paths.glob(pattern, path => tree.blobIds.has(path))),
    isAffected: ({ holders, cameOrWent }, pattern) => holders.has(globBase(pattern)) && cameOrWent.some(globMatcher(pattern)),
  },
  tracked: { answer: (revision, path) => revision.tracked(path), isAffected: ({ holders }, path) => holders.has(path) },
  text: {
    answer: (revision, path) =>
      revision
        .text(path)
        .catch((error: NodeJS.ErrnoException) => ({ error: error.code === 'EACCES' ? 'permission denied' : error.message })),
    isAffected: ({ changed, isFromStatus = false }, path) => isFromStatus || changed.has(path),
  },
  realPath: {
    answer: realPath,
    isAffected({ links, entries, isFromStatus = false }, path) {
      const target = links?.get(path)
      return isFromStatus || (target === null ? entries.size > 0 : entries.has(target ?? path))
    },
  },
  ignored: {
    answer: ignored,
    isAffected: ({ hasOtherIgnoreRules, hasOtherIgnoredFiles = false }) => hasOtherIgnoreRules || hasOtherIgnoredFiles,
  },
  ignoredFiles: {
    answer: ignoredFiles,
    isAffected: ({ isFromStatus = false, isOnDisk = false, cameOrWent }, wanted) =>
      isFromStatus || (isOnDisk && cameOrWent.some(ignoredMatcher(wanted))),
  },
  sightings: {
    answer: (revision, name) => revision.store.identifiers.find({ source: revision, name }),
    isAffected: ({ names }, name) => names?.has(name) ?? true,
  },
  branchMerged: {
    answer: async (revision, name) =>
      revision.head ? (await cached(branches, revision, () => mergedBranches(revision.store.root))).get(name) : undefined,
    isAffected: () => true,
  },
  pending: {
    answer: (revision, path) => cached(pendingChanges, revision, () => byHolder(revision.pending)).get(path) ?? [],
    isAffected: ({ isOnDisk = false, changedHolders }, path) => isOnDisk && changedHolders.has(path),
  },
} satisfies Record<string, Query<Revision, unknown>>

/** Likewise for its history. Only the fingerprints of these answers are used. */
export const PAST_QUERIES = {
  boundary: { answer: past => `${past.depth} ${past.boundary}`, isAffected: ({ isFromStatus = false }) => isFromStatus },
  head: { answer: past => `${past.revision.head} ${past.now}`, isAffected: ({ isFromStatus }) => !isFromStatus },
  commit: {
    answer: (past, index) => past.timeline.commitAt(Number(index)).sha,
    isAffected: ({ isCommitDropped }, index) => isCommitDropped?.(index) ?? true,
  },
  lastChange: {
    answer: (past, path) => past.timeline.commitAt(past.lastChangeTo(path)).sha,
    isAffected: ({ changedHolders }, path) => changedHolders.has(path),
  },
  lastAddOrDelete: {
    answer: (past, path) => past.timeline.commitAt(past.changesTo(path).findLast(({ kind }) => kind !== 'modified')?.commit ?? -1).sha,
    isAffected: ({ holders }, path) => holders.has(path),
  },
  everNamed: { answer: (past, name) => past.everNamed(name), isAffected: ({ entryNames }, name) => entryNames.has(name) },
} satisfies Record<string, Query<Past, unknown>>

const ALL_QUERIES: Record<string, Query<never, unknown>> = { ...QUERIES, ...PAST_QUERIES }

/** Tells which recorded reads the changes invalidate. */
export function invalidatedBy(changes: Changes): (key: string) => boolean {
  const changeSet = changeSetOf(changes)
  return key => {
    const [query, argument] = splitKey(key)
    return ALL_QUERIES[query]?.isAffected(changeSet, argument) ?? true
  }
}

const branches = new WeakMap<Revision, Promise<Map<string, boolean>>>()
const pendingChanges = new WeakMap<Revision, Map<string, Change[]>>()
const ignoreRules = new WeakMap<Revision, Map<string, Promise<Ignore | undefined>>>()
const searches = new WeakMap<PathIndex, Map<string, string[]>>()
const listFingerprints = new WeakMap<object, string>()
const pastFingerprints = new WeakMap<CommitLine, Map<string, string>>()
const ignoredMatchers = sharedCache(new Recent<string, (path: string) => boolean>(20))
const compiledRules = sharedCache(new Recent<string, Ignore>(200))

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

export function pastFingerprint(past: Past, key: string): string {
  const hash = (): string => {
    const [query, argument] = splitKey(key)
    return fingerprint(PAST_QUERIES[query as keyof typeof PAST_QUERIES].answer(past, argument))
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

export function forgetSearchesOf({ tree }: Revision): void {
  searches.delete(tree.paths)
}

/** Editing a file leaves the paths as they are, so a search of them is not repeated. */
function searched(paths: PathIndex, key: string, search: () => string[]): string[] {
  return cached(
    cached(searches, paths, () => new Map()),
    key,
    search,
  )
}

/** Each change under its own path and under every folder above it. */
function byHolder(changes: Change[]): Map<string, Change[]> {
  const index = new Map<string, Change[]>()
  for (const change of changes) for (const holder of foldersUpFrom(change.path)) cached(index, holder, () => []).push(change)
  return index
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
  if (known !== 'link' && !onDisk?.isSymbolicLink()) return known || onDisk || revision.hasLaid(entry) ? entry : undefined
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
function ignoredMatcher(argument: string): (path: string) => boolean {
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
