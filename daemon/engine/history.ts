import type { Evidence } from '../model/claim.js'
import type { Past } from '../repo/history/past.js'
import { trailOf } from '../repo/history/written-at.js'
import type { Change, Commit, CommitDiff, Files, History } from '../repo/types.js'
import { cached, unique } from '../support/collections.js'
import type { PAST_QUERIES } from './queries.js'

// Versions are read in rounds of growing size, since most breaks are recent.
const FIRST_ROUND = 4
/** Thousands of claims may ask for one name. The key is the committed paths, a list that belongs to one revision. */
const allNamed = new WeakMap<string[], string[]>()

/** What a history tells its snapshot, so that a commit makes only the claims that it bears on be checked again. */
export interface Recorder {
  note(query: keyof typeof PAST_QUERIES, argument: string): void
  /** Replaces the note of an earlier commit, since a commit's id vouches for all before it. */
  noteCommit(commit: number): void
  pendingIn(path: string): Change[]
  /** As `Files.memo`, with all uncommitted changes. */
  memoPending<T>(key: string, compute: (files: Files, changes: Change[]) => Promise<T>): Promise<T>
}

/** The past, followed for a work tree by its uncommitted changes. */
export class RecordingHistory implements History {
  constructor(
    private readonly past: Past,
    readonly present: Files,
    private readonly recorder: Recorder,
  ) {
    recorder.note('boundary', '')
  }

  get depth(): History['depth'] {
    return this.past.depth
  }

  get now(): number {
    this.recorder.note('head', '')
    return this.past.now
  }

  commitAt(index: number): Commit {
    return this.#isCommit(index) ? this.past.timeline.commitAt(index) : { index, time: Date.now(), author: '', email: '', subject: '' }
  }

  changesTo(path: string): Change[] {
    this.recorder.note('lastChange', path)
    return [...this.past.changesTo(path), ...this.#pending(path)]
  }

  addsAndDeletesIn(folder: string): Change[] {
    this.recorder.note('lastAddOrDelete', folder)
    return [...this.past.changesTo(folder), ...this.#pending(folder)].filter(({ kind }) => kind !== 'modified')
  }

  changesIn(commit: number): Change[] {
    return this.#isCommit(commit) ? this.past.timeline.changesIn(commit) : this.#pending('')
  }

  at(commit: number): Files {
    return this.#isCommit(commit) ? this.past.at(commit) : this.present
  }

  everNamed(name: string): string[] {
    this.recorder.note('everNamed', name)
    const [now, committed] = [this.present.named(name), this.past.everNamed(name)]
    return [...cached(allNamed, committed, () => unique([...now, ...committed]).sort())]
  }

  contentId(path: string, commit: number): string | undefined {
    return this.#isCommit(commit) ? this.past.blobIdAt(path, commit) : undefined
  }

  async formerUses(name: string, commit: number, folders: string[]): Promise<string[]> {
    if (!this.#isCommit(commit)) return []
    // The search skips files that no commit has changed since, so it holds only if HEAD has no use of the name either.
    const atHead = await this.past.pendingUses(name)
    return (atHead.length > 0 ? atHead : await this.past.formerUses({ name, commit, folders })).map(({ path }) => path)
  }

  remember<T>(commit: number, key: string, compute: () => Promise<T>): Promise<T> {
    return this.#isCommit(commit) ? this.past.remember(commit, key, compute) : compute()
  }

  perCommit<T>(commit: number, key: string, compute: (diff: CommitDiff) => Promise<T>): Promise<T> {
    if (this.#isCommit(commit)) return this.past.perCommit(commit, key, compute)
    const before = this.at(commit - 1)
    return this.recorder.memoPending(key, (after, changes) => compute({ changes, before, after, contentId: () => undefined }))
  }

  async writtenAt(file: string, text: string): Promise<number> {
    this.recorder.note('lastChange', file)
    return (await trailOf(this, this.past, file, text)).at(-1)?.since ?? this.now
  }

  async textWith(file: string, text: string, commit: number): Promise<string | undefined> {
    const path = await this.pathWith(file, text, commit)
    return path && this.at(commit).read(path)
  }

  async pathWith(file: string, text: string, commit: number): Promise<string | undefined> {
    this.recorder.note('lastChange', file)
    return (await trailOf(this, this.past, file, text)).find(({ since }) => since <= commit)?.file
  }

  async whenBroken(paths: string[], holds: (files: Files) => Promise<boolean>): Promise<number | undefined> {
    const commits = unique(paths.flatMap(path => this.changesTo(path).map(change => change.commit)))
      .filter(commit => commit > 0)
      .sort((a, b) => b - a)
    for (let from = 0, size = FIRST_ROUND; from < commits.length; from += size, size *= 3) {
      const round = commits.slice(from, from + size)
      const heldBefore = await Promise.all(round.map(commit => holds(this.at(commit - 1))))
      if (heldBefore.includes(true)) return round[heldBefore.indexOf(true)]
    }
    return undefined
  }

  async cite(commit: number, did: string, path?: string): Promise<Evidence> {
    const landed = this.commitAt(commit).sha
    if (!landed) return { text: `an uncommitted change ${did}`, direct: true }
    const sha = (path && (await this.past.originOf(commit, path))) || landed
    return { text: `${sha.slice(0, 7)} ${did}`, commit: sha, direct: true }
  }

  #isCommit(commit: number): boolean {
    const isCommit = commit < this.past.timeline.length
    if (isCommit) this.recorder.noteCommit(this.past.landingOf(commit))
    else this.recorder.note('head', '')
    return isCommit
  }

  #pending(path: string): Change[] {
    return this.recorder.pendingIn(path).map(change => ({ ...change, commit: this.now }))
  }
}
