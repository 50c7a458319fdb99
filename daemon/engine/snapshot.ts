import type { Problem } from '../model/problem.js'
import { expectSearches } from '../repo/code/blob-search.js'
import { AgingMap } from '../support/aging-map.js'
import { cached } from '../support/collections.js'
import { RecordingHistory } from './history.js'
import type { OverlayEffect } from './overlay-effect.js'
import type { LaidFile, Revision, WorktreeState } from '../repo/revision.js'
import { Past } from '../repo/history/past.js'
import { fingerprint, forgetSearchesOf, isAboutThePast, pastFingerprint, QUERIES, splitKey } from './queries.js'
import { type Fingerprints, hasRead, ReadSet } from './read-set.js'
import { QUOTED } from '../repo/code/scanner.js'
import type { EntryKind, History, Sighting, Snapshot } from '../repo/types.js'
import { buildWordIndex } from './words.js'
import type { WordIndex } from '../repo/word-index.js'

const LONG_TEXT = 200
/** Every history records it. */
const HISTORY_KEY = 'boundary '

type Query = keyof typeof QUERIES
type AnswerTo<Q extends Query> = ReturnType<(typeof QUERIES)[Q]['answer']>

interface Answer {
  value: unknown
  hash?: string
}

interface Memo {
  value: Promise<unknown>
  reads: ReadSet
  /** Only then are its reads complete. */
  isDone?: boolean
}

type Memos = AgingMap<string, Memo>

/** A snapshot whose history runs through a merged branch, and two commits of that history. */
export interface BranchView {
  view: RecordingSnapshot
  merge: number
  /** The last commit up to the merge that changed a file. */
  lastChange: number
}

/** What all views of one revision share, so that nothing is worked out twice. */
interface Shared {
  revision: Revision
  answers: AgingMap<string, Answer>
  memos: Memos
  /** For each past through a merged branch, the results that depend on history. */
  branchMemos: Map<Past, Memos>
  past?: Promise<Past>
  words?: Promise<WordIndex>
  /** Fingerprints that are known without asking. */
  given?: Fingerprints
  /** Set where a file is laid over `revision`. Whatever that leaves the same is kept in `below`. */
  overlay?: { revision: Revision; effect: OverlayEffect; below: Shared }
}

export class RecordingSnapshot implements Snapshot {
  readonly reads = new ReadSet()
  #latestCommit = -1

  private constructor(
    private readonly shared: Shared,
    private readonly branch?: Past,
  ) {}

  static of(revision: Revision, given?: Fingerprints): RecordingSnapshot {
    return new RecordingSnapshot({ revision, given, ...nothingKnown() })
  }

  /** The work tree as it would be with this file written. `FileOverlay` is the way to use it. */
  withFile(file: LaidFile, effect: OverlayEffect): RecordingSnapshot {
    const { revision, overlay } = this.shared
    const laid = { revision: (overlay?.revision ?? revision).withFile(file), effect, below: this.shared }
    return new RecordingSnapshot({ revision, overlay: laid, ...nothingKnown() })
  }

  /** Forgets what has not been used since the last call, so that a snapshot can answer new questions without end. */
  age(): void {
    const { shared } = this
    shared.answers.age()
    shared.memos.age()
    shared.branchMemos.clear()
    shared.past = undefined
    forgetSearchesOf(shared.overlay?.revision ?? shared.revision)
  }

  get root(): string {
    return this.shared.revision.store.root
  }

  get isWorktree(): boolean {
    return this.shared.revision.worktree !== undefined
  }

  /** What git said of the work tree, or would say with the files that are laid over it; undefined for a commit. */
  get status(): WorktreeState | undefined {
    return (this.shared.overlay ?? this.shared).revision.worktree
  }

  /** The commit itself, or the work tree's HEAD. */
  get head(): string | undefined {
    return this.shared.revision.head
  }

  /** Known without reading the log. */
  get depth(): History['depth'] {
    const { head, store } = this.shared.revision
    return !head ? 'none' : store.boundary() ? 'shallow' : 'full'
  }

  /** Set once a git call has failed on which an answer may rest. */
  get failure(): string | undefined {
    return this.shared.revision.store.failure
  }

  get hasReadHistory(): boolean {
    return hasRead(this.reads, HISTORY_KEY)
  }

  /** Has git read the history in the background, and a thread get ready to search the code. A failure is met again by whoever asks. */
  preload(): void {
    const { head, store, tree } = this.shared.revision
    expectSearches(tree.blobIds.keys().length)
    store.timelineOf(head).catch(() => {})
  }

  /** The same revision with an empty record. */
  fork(): this {
    return new RecordingSnapshot(this.shared, this.branch) as this
  }

  /**
   * The same files, with a history that runs through the branch which this commit of its own history merged.
   * What the view reads is recorded here too. Undefined where the commit is no merge, or the branch shows nothing more.
   */
  async throughMerge(commit: number): Promise<BranchView | undefined> {
    // The merge's id vouches for its branch, and also for there being none to follow.
    if (!(await this.history()).commitAt(commit).sha) return undefined
    const past = await (this.branch ?? (await this.#past())).throughMerge(commit)
    if (!past?.detour) return undefined
    const view = new RecordingSnapshot(this.shared, past)
    this.reads.shared.add(view.reads)
    const { merge, lastChange } = past.detour.timeline
    return { view, merge, lastChange }
  }

  /** The fingerprints of this snapshot's answers, also to queries that were recorded on another. */
  async fingerprintsOf(keys: Iterable<string>): Promise<Fingerprints> {
    const fingerprints = new Map<string, string>()
    const aboutThePast: string[] = []
    const waiting: Promise<unknown>[] = []
    for (const key of keys) {
      const given = this.shared.given?.get(key)
      const answer = given !== undefined || isAboutThePast(key) ? undefined : this.#answer(key)
      if (given !== undefined) fingerprints.set(key, given)
      else if (!answer) aboutThePast.push(key)
      else if (answer.value instanceof Promise)
        waiting.push(answer.value.then(value => fingerprints.set(key, (answer.hash ??= this.#hashOf(key, value)))))
      else fingerprints.set(key, (answer.hash ??= this.#hashOf(key, answer.value)))
    }
    if (aboutThePast.length > 0)
      waiting.push(this.#past().then(past => aboutThePast.forEach(key => fingerprints.set(key, pastFingerprint(past, key)))))
    await Promise.all(waiting)
    return fingerprints
  }

  kind(path: string): EntryKind | undefined {
    return this.#ask('kind', path)
  }

  list(folder: string): string[] {
    return [...this.#ask('list', folder)]
  }

  named(name: string): string[] {
    return [...this.#ask('named', name)]
  }

  filesUnder(folder: string): string[] {
    return [...this.#ask('filesUnder', folder)]
  }

  glob(pattern: string): string[] {
    return [...this.#ask('glob', pattern)]
  }

  tracked(path: string): boolean {
    return this.#ask('tracked', path)
  }

  async read(path: string): Promise<string | undefined> {
    const text = await this.#ask('text', path)
    return typeof text === 'string' ? text : undefined
  }

  async readStrict(path: string): Promise<string> {
    const text = await this.#ask('text', path)
    if (typeof text !== 'string') throw new Error(text.error)
    return text
  }

  realPath(path: string): Promise<string | undefined> {
    return this.#ask('realPath', path)
  }

  ignored(path: string): Promise<boolean> {
    return this.#ask('ignored', path)
  }

  ignoredFiles(names: string[], folders: string[]): string[] {
    return [...this.#ask('ignoredFiles', JSON.stringify([names, folders]))]
  }

  sightings(identifier: string): Promise<Sighting[]> {
    return this.#ask('sightings', identifier)
  }

  async mentions(identifier: string): Promise<string[]> {
    return (await this.sightings(identifier)).filter(({ usage }) => usage !== QUOTED).map(({ path }) => path)
  }

  branchMerged(name: string): Promise<boolean | undefined> {
    return this.#ask('branchMerged', name)
  }

  /** Not recorded: it depends on every file, so a result that uses it holds for this snapshot only. */
  async words(memoryPaths: ReadonlySet<string>): Promise<WordIndex> {
    const shared = this.#bottom()
    return (await (shared.words ??= buildWordIndex(shared.revision))).without(memoryPaths)
  }

  /** The index takes megabytes, which is too much for a snapshot that is kept all day. */
  forgetWords(): void {
    this.#bottom().words = undefined
  }

  async history(): Promise<History> {
    const past = this.branch ?? (await this.#past())
    const note = (query: string, argument: string): void => void this.reads.keys.add(`${query} ${argument}`)
    const noteCommit = (commit: number): void => {
      if (commit <= this.#latestCommit) return
      this.reads.keys.delete(`commit ${this.#latestCommit}`)
      note('commit', String((this.#latestCommit = commit)))
    }
    return new RecordingHistory(past, this, {
      note,
      noteCommit,
      pendingIn: path => this.#ask('pending', path),
      memoPending: (key, compute) => this.memo(`pending ${key}`, own => compute(own, own.#ask('pending', ''))),
    })
  }

  memo<T>(key: string, compute: (files: this) => Promise<T>): Promise<T> {
    const { branch } = this
    return branch ? this.#memoOnBranch(branch, key, compute) : this.#memoIn(this.shared.memos, key, compute)
  }

  report(problem: Problem): void {
    this.reads.problems.push(problem)
  }

  #memoIn<T>(memos: Memos, key: string, compute: (files: this) => Promise<T>): Promise<T> {
    const { value, reads } = cached(memos, key, () => {
      const inherited = memos === this.shared.memos ? memoBelow(this.shared, key) : undefined
      if (inherited) return inherited
      const inner = this.fork()
      const memo: Memo = { value: compute(inner), reads: inner.reads }
      const share = (): void => {
        memo.isDone = true
        if (memos === this.shared.memos) handDown(this.shared, key, memo)
      }
      memo.value.then(share, () => {})
      return memo
    })
    this.reads.shared.add(reads)
    return value as Promise<T>
  }

  /** What depends only on the present is the same for every branch, and is computed once for all. */
  async #memoOnBranch<T>(branch: Past, key: string, compute: (files: this) => Promise<T>): Promise<T> {
    const plain = new RecordingSnapshot(this.shared) as this
    await plain.memo(key, compute)
    const memos = plain.hasReadHistory ? cached(this.shared.branchMemos, branch, () => new AgingMap()) : this.shared.memos
    return this.#memoIn(memos, key, compute)
  }

  #hashOf(key: string, value: unknown): string {
    return typeof value === 'string' && value.length > LONG_TEXT
      ? this.shared.revision.store.blobs.digestOf(key, value)
      : fingerprint(value)
  }

  #past(): Promise<Past> {
    const shared = this.#bottom()
    return (shared.past ??= Past.of(shared.revision))
  }

  /** What lies beneath all overlays. */
  #bottom(): Shared {
    let { shared } = this
    while (shared.overlay) shared = shared.overlay.below
    return shared
  }

  #ask<Q extends Query>(query: Q, argument: string): AnswerTo<Q> {
    const key = `${query} ${argument}`
    this.reads.keys.add(key)
    return this.#answer(key).value as AnswerTo<Q>
  }

  #answer(key: string): Answer {
    return answerIn(this.shared, key)
  }
}

function nothingKnown(): Pick<Shared, 'answers' | 'memos' | 'branchMemos'> {
  return { answers: new AgingMap(), memos: new AgingMap(), branchMemos: new Map() }
}

function answerIn({ answers, revision, overlay }: Shared, key: string): Answer {
  if (overlay && !overlay.effect.changes(key)) return answerIn(overlay.below, key)
  return cached(answers, key, () => {
    const [query, argument] = splitKey(key)
    return { value: QUERIES[query as Query].answer(overlay?.revision ?? revision, argument) }
  })
}

/** A result from beneath an overlay, if the overlay changes nothing that it read. */
function memoBelow({ overlay }: Shared, key: string): Memo | undefined {
  const memo = overlay && (overlay.below.memos.get(key) ?? memoBelow(overlay.below, key))
  return memo?.isDone && !overlay?.effect.changesAnyOf(memo.reads) ? memo : undefined
}

/** Keeps a result as far down as it holds, where later overlays find it. */
function handDown({ overlay }: Shared, key: string, memo: Memo): void {
  if (!overlay || overlay.effect.changesAnyOf(memo.reads)) return
  overlay.below.memos.set(key, memo)
  handDown(overlay.below, key, memo)
}
