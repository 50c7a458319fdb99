import { leavesBest } from '../repo/code/identifiers.js'
import { Scanner } from '../repo/code/scanner.js'
import { type BlobId, kindOf } from '../repo/git/blob-id.js'
import { isAboutFolder, type LogEntry, type LogEvent, readLog, shaOf, versionAfter, versionBefore } from '../repo/git/log.js'
import { isCode } from '../repo/role.js'
import type { Store } from '../repo/store.js'
import type { Sighting } from '../repo/types.js'
import { cached } from '../support/collections.js'
import { foldersUpFrom } from '../support/repo-path.js'
import { argumentsOf, fingerprint, invalidatedBy } from './queries.js'
import type { RecordingSnapshot } from './snapshot.js'

/** What one commit answered to a set of queries, as plain JSON. Most of it holds for the commits near it. */
export interface CommitAnswers {
  commit: string
  boundary: string
  keys: string[]
  fingerprints: string[]
  sightings: [name: string, best: Sighting[]][]
  links: [path: string, target: string | null][]
}

/** Which cached queries a range of commits invalidates. */
export interface CommitChanges {
  /** The commits from that one to the other, both included. */
  commits: ReadonlySet<string>
  /** The keys whose answers may be different at one of them. */
  outdated: ReadonlySet<string>
  cameOrWent: string[]
}

/* Past these, asking everything again is quicker. */
const MAX_COMMITS = 200
const MAX_EVENTS = 2000

export async function answersOf(store: Store, snapshot: RecordingSnapshot, asked: Iterable<string>): Promise<CommitAnswers> {
  const fingerprints = await snapshot.fingerprintsOf(asked)
  const keys = [...fingerprints.keys()]
  const files = snapshot.fork()
  const linked = argumentsOf('realPath', keys).filter(path => foldersUpFrom(path).some(part => files.kind(part) === 'link'))
  const answers: CommitAnswers = {
    commit: snapshot.head ?? '',
    boundary: store.boundary(),
    keys,
    fingerprints: [...fingerprints.values()],
    sightings: await Promise.all(argumentsOf('sightings', keys).map(async name => [name, await files.sightings(name)])),
    links: await Promise.all(linked.map(async path => [path, (await files.realPath(path)) ?? null])),
  }
  // Made now, while no hook is waiting for it.
  searches.set(answers, searchOf(answers))
  return answers
}

/** Reads only what the commits in between changed. Undefined where that settles nothing. */
export async function changesSince(store: Store, answers: CommitAnswers, to: string): Promise<CommitChanges | undefined> {
  const route = store.boundary() === answers.boundary ? await routeOf(store.root, answers.commit, to) : undefined
  if (!route) return undefined
  const undone = route.dropped.flatMap(entry => entry.events)
  const done = route.added.flatMap(entry => entry.events)
  const events = [...undone, ...done]
  if (events.length > MAX_EVENTS || events.some(isAboutLink)) return undefined
  store.noteRange(route.fork, route.added)

  const versions = [
    ...undone.map(event => ({ event, blobId: event.kind === 'A' ? undefined : versionBefore(event) })),
    ...done.map(event => ({ event, blobId: event.kind === 'D' ? undefined : versionAfter(event) })),
  ].flatMap(({ event, blobId }) => (isCode(event.path) && !isAboutFolder(event) ? [{ path: event.path, blobId }] : []))
  const dropped = new Set(route.dropped.map(entry => fingerprint(shaOf(entry))))
  const cameOrWent = events.filter(event => event.kind !== 'M').map(event => event.path)
  const mayDiffer = invalidatedBy({
    cameOrWent,
    edited: events.filter(event => event.kind === 'M' && !isAboutFolder(event)).map(event => event.path),
    links: new Map(answers.links),
    names: await namesMovedBy(store, answers, versions),
    isCommitDropped: index => dropped.size > 0 && dropped.has(answers.fingerprints[answers.keys.indexOf(`commit ${index}`)] ?? ''),
  })
  const commits = new Set([route.fork, ...route.dropped.map(shaOf), ...route.added.map(shaOf)])
  return { commits, outdated: new Set(answers.keys.filter(mayDiffer)), cameOrWent }
}

/** Back along first parents to the commit that both share, then forward. */
async function routeOf(
  root: string,
  from: string,
  to: string,
): Promise<{ dropped: LogEntry[]; fork: string; added: LogEntry[] } | undefined> {
  const forward = await readLog(root, ['-t', to, `^${from}`], MAX_COMMITS)
  if (!forward.complete) return undefined
  const fork = forward.parent ?? to
  if (fork === from) return { dropped: [], fork, added: forward.entries }
  const back = await readLog(root, ['-t', from, `^${to}`], MAX_COMMITS)
  return back.complete && fork && back.parent === fork ? { dropped: back.entries, fork, added: forward.entries } : undefined
}

/** A file that turns into a submodule, or back, counts too. */
function isAboutLink(event: LogEvent): boolean {
  const [before, after] = [kindOf(versionBefore(event)), kindOf(versionAfter(event))]
  return before === 'link' || after === 'link' || (event.kind === 'M' && before !== after)
}

interface NameSearch {
  best: Map<string, Sighting[]>
  scanner: Scanner
  /** For each file, the names among whose best sightings it is. */
  listedIn: Map<string, string[]>
}

const searches = new WeakMap<CommitAnswers, NameSearch>()

function searchOf({ sightings }: CommitAnswers): NameSearch {
  const listedIn = new Map<string, string[]>()
  for (const [name, best] of sightings) for (const { path } of best) cached(listedIn, path, () => []).push(name)
  return { best: new Map(sightings), scanner: new Scanner(sightings.map(([name]) => name)), listedIn }
}

async function namesMovedBy(store: Store, answers: CommitAnswers, versions: { path: string; blobId?: BlobId }[]): Promise<Set<string>> {
  const moved = new Set<string>()
  if (answers.sightings.length === 0) return moved
  const { best, scanner, listedIn } = cached(searches, answers, () => searchOf(answers))
  const found = new Map<object, ReturnType<Scanner['scan']>>()
  await store.blobs.each(
    versions.filter(({ blobId }) => blobId && kindOf(blobId) === 'file'),
    ({ blobId = '' }) => blobId,
    (version, bytes) => found.set(version, scanner.scan(bytes)),
  )
  for (const version of versions) {
    const usages = found.get(version)
    for (const name of [...(usages?.keys() ?? []), ...(listedIn.get(version.path) ?? [])])
      if (!leavesBest(best.get(name) ?? [], version.path, usages?.get(name))) moved.add(name)
  }
  return moved
}
