import path from 'node:path'
import { readCache, writeCache } from '../support/cache-file.js'
import { cached } from '../support/collections.js'
import { readIfPresent } from '../support/files.js'
import { digest } from '../support/hash.js'
import { BlobSearch } from './code/blob-search.js'
import { Blobs } from './git/blobs.js'
import { IdentifierIndex } from './code/identifiers.js'
import type { Location } from './git/locate.js'
import { isAboutFolder, type LogEntry, shaOf } from './git/log.js'
import { ownGitConfig } from './git/status.js'
import { NO_COMMITS, Timeline, type TimelineData } from './history/timeline.js'

const MAX_FACTS = 20_000
// Reading a few commits again is cheaper than writing the timeline after each one.
const COMMITS_PER_SAVE = 30

/** All that is kept between snapshots. It is keyed by commit and blob ids, so none of it goes out of date. */
export class Store {
  readonly root: string
  readonly blobs: Blobs
  readonly search: BlobSearch
  readonly identifiers: IdentifierIndex
  #timeline?: { boundary: string; latest: Promise<Timeline>; replaced?: Timeline; savedLength: number }
  #facts?: Map<string, unknown>
  #factsChanged = false
  #lastRange?: { from: string; entries: LogEntry[] }
  readonly #memos = new Map<string, unknown>()
  /** The first git call that failed. What was worked out since may be wrong, so this store is neither saved nor used again. */
  failure?: string

  constructor(
    readonly location: Location,
    private readonly cacheDir: string,
  ) {
    this.root = location.root
    const onFailure = (complaint: string): void => this.noteFailure('cat-file', complaint)
    this.blobs = new Blobs(location.root, onFailure)
    this.search = new BlobSearch(location.root, this.blobs, onFailure)
    this.identifiers = new IdentifierIndex(path.join(cacheDir, 'identifiers.json'), this.search)
  }

  /** '' for a full clone. It changes when a shallow one is deepened. */
  boundary(): string {
    const shallow = this.location.commonDir && readIfPresent(path.join(this.location.commonDir, 'shallow'))
    return shallow ? digest(shallow) : this.isPartial() ? 'partial' : ''
  }

  /** A partial clone lacks objects by design, and is reported as such. */
  noteFailure(command: string, complaint: string): void {
    if (!this.failure && !this.isPartial()) this.failure = `git ${command} failed (${complaint})`
  }

  /** Commits that follow `from` and were read for another purpose. A tree and a timeline can move along them without asking git. */
  noteRange(from: string, entries: LogEntry[]): void {
    this.#lastRange = { from, entries: entries.map(entry => ({ ...entry, events: entry.events.filter(event => !isAboutFolder(event)) })) }
  }

  notedRange(from: string | undefined, to: string): LogEntry[] | undefined {
    const range = this.#lastRange
    const last = range?.entries.at(-1)
    return last && range?.from === from && shaOf(last) === to ? range?.entries : undefined
  }

  timelineOf(commit: string | undefined): Promise<Timeline> {
    if (!commit) return Promise.resolve(new Timeline(NO_COMMITS))
    const boundary = this.boundary()
    const file = path.join(this.cacheDir, 'timeline.json')
    if (this.#timeline?.boundary !== boundary) {
      const stored = readCache<{ boundary: string; data: TimelineData }>(file)
      const data = stored?.boundary === boundary ? stored.data : NO_COMMITS
      this.#timeline = { boundary, latest: Promise.resolve(new Timeline(data)), savedLength: data.commits.length || -Infinity }
    }
    const state = this.#timeline
    const previous = state.latest
    const wanted = previous.then(known => {
      if (state.replaced?.endsAt(commit)) return state.replaced
      const range = this.notedRange(known.commitAt(known.length - 1).sha, commit)
      return range ? known.followedBy(range) : known.movedTo(this.root, commit)
    })
    // A look at an older commit does not make the newer ones forgotten.
    state.latest = Promise.all([previous, wanted]).then(
      ([known, timeline]) => {
        const isOlder = timeline.length <= known.length && known.indexOf(commit) >= 0
        if (timeline === known || isOlder || (timeline.data.failure && !this.isPartial())) return known
        // A hook compares with the commit before, whose timeline is costly to cut from the new one.
        state.replaced = known
        if (Math.abs(timeline.length - state.savedLength) >= COMMITS_PER_SAVE) {
          writeCache(file, { boundary, data: timeline.data })
          state.savedLength = timeline.length
        }
        return timeline
      },
      () => previous,
    )
    return wanted
  }

  /** `compute` must depend on nothing but the commit that `key` names, and give plain JSON. */
  async remember<T>(key: string, compute: () => Promise<T>): Promise<T> {
    const facts = (this.#facts ??= new Map(readCache<[string, unknown][]>(path.join(this.cacheDir, 'facts.json'))))
    const id = digest(key)
    if (facts.has(id)) return (facts.get(id) ?? undefined) as T
    // Claims are checked together, so many may ask before the first has its answer.
    const value = await this.memo(id, compute).finally(() => this.#memos.delete(id))
    facts.set(id, value ?? null)
    this.#factsChanged = true
    return value
  }

  /** Like `remember`, for what is large or no JSON. It is kept only until the next `save`. */
  memo<T>(key: string, compute: () => T): T {
    return cached(this.#memos, key, compute) as T
  }

  save(): void {
    this.blobs.clear()
    this.search.clear()
    this.#memos.clear()
    if (this.failure) return
    this.identifiers.save()
    if (!this.#facts || !this.#factsChanged) return
    const kept = [...this.#facts].slice(-MAX_FACTS)
    this.#facts = new Map(kept)
    this.#factsChanged = false
    writeCache(path.join(this.cacheDir, 'facts.json'), kept)
  }

  isPartial(): boolean {
    return Boolean(this.location.commonDir) && /^\s*(?:promisor|partialclone)\s*=/im.test(ownGitConfig(this.location))
  }
}
