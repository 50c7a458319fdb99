import { type LogEntry, readLog, versionBefore } from '../git/log.js'
import { PathIndex } from '../path-index.js'
import { type BlobId, BLOB_ID_LENGTH } from '../git/blob-id.js'
import { hasSecondThread, onSecondThread } from '../second-thread.js'
import type { Change, Commit } from '../types.js'

/** Columns rather than objects, since a large repository has hundreds of thousands of events. */
export interface TimelineData {
  /** Per commit, oldest first, as in `LogEntry`. */
  commits: string[]
  /** Per commit, the index of its first event. */
  firstEvent: number[]
  /** It may hold paths that only other timelines have events for. */
  paths: string[]
  /** Per event: an index into `paths`, one of `A`, `M` and `D`, and the blob id of the version that it replaced. */
  eventPath: number[]
  eventKind: string
  eventBefore: string
  /** Older commits exist but could not be read. */
  cut: boolean
  /** Why, where git gave up. */
  failure?: string
}

export const NO_COMMITS: TimelineData = {
  commits: [],
  firstEvent: [],
  paths: [],
  eventPath: [],
  eventKind: '',
  eventBefore: '',
  cut: false,
}
const MAX_COMMITS = 50_000
export const KINDS = { A: 'added', M: 'modified', D: 'deleted' } as const

/** A line of commits, each a change to the one before, numbered from 0. */
export interface CommitLine {
  readonly length: number
  /** It has every path that any commit changed. */
  readonly paths: PathIndex
  indexOf(sha: string): number
  commitAt(index: number): Commit
  isMerge(index: number): boolean
  /** Which of the commit's parents comes before it on this line, counted from 1. */
  parentFollowedAt(index: number): number
  /** A commit, or -1 for a file that no commit changed. */
  lastChangeTo(path: string): number
  changesTo(path: string): Change[]
  changesIn(commit: number): Change[]
  /** The version after `commit`: null for no file, and undefined where no later commit changed it. */
  blobIdAt(path: string, commit: number): BlobId | null | undefined
}

/** `entry` is as in `LogEntry`. */
export function commitOf(index: number, entry: string | undefined): Commit {
  const [sha, seconds, author = '', email = '', subject = ''] = entry?.split('\0') ?? []
  return { index, sha, time: Number(seconds) * 1000, author, email, subject }
}

export function parentCountOf(entry: string | undefined): number {
  return Number(entry?.split('\0')[5])
}

/** Numbers the paths. It only grows, so timelines of one repository can share it. */
class PathTable {
  readonly #ids = new Map<string, number>()

  constructor(readonly paths: string[]) {
    paths.forEach((path, id) => this.#ids.set(path, id))
  }

  idOf(path: string): number {
    return this.#ids.get(path) ?? -1
  }

  add(path: string): number {
    const known = this.#ids.get(path)
    if (known !== undefined) return known
    // A copy, since a slice would keep the whole log in memory.
    const copy = Buffer.from(path).toString()
    this.#ids.set(copy, this.paths.length)
    return this.paths.push(copy) - 1
  }
}

/** What each commit on the first-parent line changed. With the last commit's tree it gives every earlier tree. */
export class Timeline implements CommitLine {
  /** Per path. */
  readonly #lastEvent: Int32Array
  readonly #previousEvent: Int32Array
  readonly #commitOf: Int32Array
  #paths?: PathIndex

  /** `earlier` is a timeline that this one only adds to. */
  constructor(
    readonly data: TimelineData,
    private readonly table = new PathTable(data.paths),
    earlier?: Timeline,
  ) {
    const { eventPath, firstEvent, paths } = data
    const last = (this.#lastEvent = new Int32Array(paths.length).fill(-1))
    const previous = (this.#previousEvent = new Int32Array(eventPath.length))
    this.#commitOf = new Int32Array(eventPath.length)
    if (earlier) {
      last.set(earlier.#lastEvent)
      previous.set(earlier.#previousEvent)
      this.#commitOf.set(earlier.#commitOf)
    }
    for (let commit = earlier?.length ?? 0; commit < firstEvent.length; commit++)
      this.#commitOf.fill(commit, firstEvent[commit], firstEvent[commit + 1])
    const firstSeen: string[] = []
    for (let event = earlier?.data.eventPath.length ?? 0; event < eventPath.length; event++) {
      const path = eventPath[event] as number
      if ((previous[event] = last[path] as number) < 0 && earlier) firstSeen.push(paths[path] as string)
      last[path] = event
    }
    if (earlier) this.#paths = earlier.#paths?.with(firstSeen, [])
  }

  get length(): number {
    return this.data.commits.length
  }

  get paths(): PathIndex {
    return (this.#paths ??= PathIndex.of(this.data.paths.filter((_, id) => (this.#lastEvent[id] ?? -1) >= 0)))
  }

  endsAt(sha: string): boolean {
    return this.data.commits.at(-1)?.startsWith(sha) ?? false
  }

  indexOf(sha: string): number {
    return this.data.commits.findLastIndex(entry => entry.startsWith(sha))
  }

  commitAt(index: number): Commit {
    return commitOf(index, this.data.commits[index])
  }

  isMerge(index: number): boolean {
    return parentCountOf(this.data.commits[index]) > 1
  }

  parentFollowedAt(): number {
    return 1
  }

  lastChangeTo(path: string): number {
    return this.#commitOf[this.#lastEventOf(path)] ?? -1
  }

  changesTo(path: string): Change[] {
    const changes: Change[] = []
    for (let event = this.#lastEventOf(path); event >= 0; event = this.#previousEvent[event] ?? -1) changes.push(this.#change(event))
    return changes.reverse()
  }

  changesIn(commit: number): Change[] {
    const first = this.data.firstEvent[commit] ?? 0
    const end = this.data.firstEvent[commit + 1] ?? this.data.eventPath.length
    return Array.from({ length: end - first }, (_, offset) => this.#change(first + offset))
  }

  blobIdAt(path: string, commit: number): BlobId | null | undefined {
    return this.#blobIdAt(this.#lastEventOf(path), commit)
  }

  /** What was there after `commit`, of the files that a later one changed. */
  versionsReplacedAfter(commit: number): [path: string, blobId: BlobId][] {
    const versions: [string, BlobId][] = []
    this.#lastEvent.forEach((event, id) => {
      const blobId = this.#blobIdAt(event, commit)
      if (blobId) versions.push([this.data.paths[id] as string, blobId])
    })
    return versions
  }

  #blobIdAt(lastEvent: number, commit: number): BlobId | null | undefined {
    let next = -1
    for (let event = lastEvent; event >= 0 && (this.#commitOf[event] ?? 0) > commit; event = this.#previousEvent[event] ?? -1) next = event
    if (next < 0) return undefined
    return this.data.eventKind[next] === 'A' ? null : this.data.eventBefore.slice(next * BLOB_ID_LENGTH, (next + 1) * BLOB_ID_LENGTH)
  }

  followedBy(entries: LogEntry[]): Timeline {
    return new Timeline(extend(this.data, this.table, entries), this.table, this)
  }

  /** The timeline that ends at `sha`, reading only the commits that this one lacks. */
  async movedTo(root: string, sha: string): Promise<Timeline> {
    const known = this.indexOf(sha)
    if (known >= 0) return known === this.length - 1 ? this : new Timeline(this.#upTo(known), this.table)
    if (this.length > 0) {
      const log = await readLog(root, [sha, `^${this.commitAt(this.length - 1).sha}`], MAX_COMMITS)
      const fork = log.complete && log.parent ? this.indexOf(log.parent) : -1
      if (fork === this.length - 1) return this.followedBy(log.entries)
      if (fork >= 0) return new Timeline(extend(this.#upTo(fork), this.table, log.entries), this.table)
    }
    const elsewhere = hasSecondThread() ? await onSecondThread('timeline', { root, sha }) : undefined
    return new Timeline(elsewhere ?? (await readTimeline({ root, sha })))
  }

  #lastEventOf(path: string): number {
    return this.#lastEvent[this.table.idOf(path)] ?? -1
  }

  #change(event: number): Change {
    const { paths, eventPath, eventKind } = this.data
    return {
      commit: this.#commitOf[event] ?? 0,
      path: paths[eventPath[event] ?? 0] ?? '',
      kind: KINDS[eventKind.charAt(event) as keyof typeof KINDS],
    }
  }

  #upTo(commit: number): TimelineData {
    if (commit === this.length - 1) return this.data
    const { commits, firstEvent, eventPath, eventKind, eventBefore } = this.data
    const events = firstEvent[commit + 1] ?? eventPath.length
    return {
      ...this.data,
      commits: commits.slice(0, commit + 1),
      firstEvent: firstEvent.slice(0, commit + 1),
      eventPath: eventPath.slice(0, events),
      eventKind: eventKind.slice(0, events),
      eventBefore: eventBefore.slice(0, events * BLOB_ID_LENGTH),
    }
  }
}

export async function readTimeline({ root, sha }: { root: string; sha: string }): Promise<TimelineData> {
  const log = await readLog(root, [sha], MAX_COMMITS)
  // The oldest commit that was read counts as the first, whose files were always there.
  log.entries[0]?.events.splice(0)
  return { ...extend(NO_COMMITS, new PathTable([]), log.entries), cut: !log.complete, failure: log.failure }
}

function extend(base: TimelineData, table: PathTable, entries: LogEntry[]): TimelineData {
  const [firstEvent, eventPath]: [number[], number[]] = [[], []]
  const [kinds, befores]: [string[], string[]] = [[], []]
  for (const { events } of entries) {
    firstEvent.push(base.eventPath.length + eventPath.length)
    for (const event of events) {
      eventPath.push(table.add(event.path))
      kinds.push(event.kind)
      befores.push(versionBefore(event))
    }
  }
  return {
    commits: base.commits.concat(entries.map(entry => entry.commit)),
    firstEvent: base.firstEvent.concat(firstEvent),
    paths: table.paths,
    eventPath: base.eventPath.concat(eventPath),
    eventKind: base.eventKind + kinds.join(''),
    eventBefore: base.eventBefore + befores.join(''),
    cut: base.cut,
  }
}
