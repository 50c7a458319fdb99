import path from 'node:path'
import { setImmediate, setTimeout } from 'node:timers/promises'
import type { Config } from '../../config/defaults.js'
import { type LoadedConfig, loadConfig } from '../../config/load.js'
import type { Paths } from '../../config/paths.js'
import type { MemoryFile } from '../model/source.js'
import { claimingFiles, type Verification } from '../model/verification.js'
import type { Location } from '../repo/git/locate.js'
import { Repository } from '../engine/repository.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import type { Snapshot } from '../repo/types.js'
import { findSources } from '../sources/discover.js'
import type { Sources } from '../sources/types.js'
import { digest } from '../support/hash.js'
import { newlyBroken, withCompanions } from './compare.js'
import { CoverageCache } from './coverage-cache.js'
import { Extractions } from './extractions.js'
import { type CommitBaseline, CommitBaselines, readersOf, type Reusable } from './commit-baseline.js'
import { IncompleteVerification } from './incomplete.js'
import { type RunInput, type Result, LastRun } from './last-run.js'
import { sourceBaselineOf, untrackedAmong } from './source-baseline.js'
import { VerdictRecord } from './verdict-record.js'
import { claimsIn, verifyFiles } from './verifier.js'

export interface VerifyOptions {
  /** By default the work tree as it is now. */
  snapshot?: RecordingSnapshot
  /** Checks these instead of the repository's own: personal memory, or text that is only proposed. */
  files?: MemoryFile[]
  /** When a line was written (in milliseconds), for files that git does not know. */
  dateOf?: (file: MemoryFile, line: number) => number | undefined
  /** For a commit: claims with other anchors may be left out. */
  anchors?: ReadonlySet<string>
}

const QUICK_STATUS_MS = 40

/** One worktree, with the caches that make its next verification incremental. */
export class Workspace {
  readonly root: string
  readonly repository: Repository
  /** State of this worktree: its queue and undo history. */
  readonly stateDir: string
  /** State that all worktrees of the repository share: caches and dismissals. */
  readonly sharedStateDir: string
  readonly baselines: CommitBaselines
  readonly coverage: CoverageCache
  readonly #extractions: Extractions
  readonly #record: VerdictRecord
  #lastRun?: LastRun
  readonly #baselineFiles = new WeakMap<CommitBaseline, MemoryFile[]>()
  /** The work tree's memory files at the last run. Holding them keeps their text parsed for the next. */
  lastFiles: MemoryFile[] = []

  constructor(
    readonly location: Location,
    readonly paths: Paths,
    readonly now: () => Date,
  ) {
    this.root = location.root
    this.stateDir = worktreeStateDir(paths, location.root)
    this.sharedStateDir = path.join(paths.stateDir, 'repos', digest(location.commonDir ?? location.root))
    this.repository = new Repository(location, path.join(this.sharedStateDir, 'cache'))
    this.baselines = new CommitBaselines(this.root, this.repository, this.stateDir)
    this.coverage = new CoverageCache(path.join(this.stateDir, 'coverage.json'))
    this.#extractions = new Extractions(path.join(this.stateDir, 'claims.json'))
    this.#record = new VerdictRecord(path.join(this.stateDir, 'verdicts.json'))
  }

  config(): Promise<LoadedConfig> {
    return loadConfig(this.paths, this.root)
  }

  /** The work tree as it is now. A watcher may name the only files that were `saved` since the last look. */
  snapshot(saved?: string[]): Promise<RecordingSnapshot> {
    return this.repository.worktree(saved)
  }

  /** The same, for a verification that is to follow. */
  snapshotToVerify(saved?: string[]): Promise<RecordingSnapshot> {
    const taking = this.snapshot(saved)
    // The verification meets any failure again, and reports it.
    if (this.location.gitDir && !this.#lastRun && this.#record.last.byKey.size === 0) this.#warmUp(taking).catch(() => {})
    return taking
  }

  /** Queues nothing and writes only caches. Throws `IncompleteVerification` if git failed on the way. */
  async verify(options: VerifyOptions = {}): Promise<Verification> {
    return (await this.#verify(options)).verification
  }

  /** For text that is only weighed, under any config. The caller must see to `snapshot.failure`. */
  claimsIn(files: MemoryFile[], snapshot: RecordingSnapshot, config: Config): Promise<Pick<Verification, 'claims' | 'problems'>> {
    return claimsIn(files, { snapshot, config, extractions: this.#extractions, now: this.now() })
  }

  /**
   * The verification of `after` (by default the work tree), narrowed to the claims that are contradicted there
   * and were not at `before`. Commits are judged by their own trees plus today's untracked memory files.
   */
  async brokenSince(before: string, after?: string, reusable: Reusable = {}): Promise<Verification> {
    const { repository } = this
    const worktree = after === undefined || !reusable.untracked ? this.snapshot() : undefined
    const [untracked] = await Promise.all([
      reusable.untracked ?? this.#untrackedMemory(worktree as Promise<Snapshot>),
      reusable.fingerprintsWith ? undefined : repository.prepare(after ?? 'HEAD'),
    ])
    const fingerprints = reusable.fingerprintsWith?.(untracked)
    const later = await (after === undefined ? (worktree as Promise<RecordingSnapshot>) : repository.at(after, untracked, fingerprints))
    const files = reusable.touched && withCompanions(reusable.touched.files, await this.#filesOf(reusable.touched.baseline, later))
    return newlyBroken(await this.verify({ snapshot: later, files }), async anchors =>
      this.verify({ snapshot: await repository.at(before, untracked, fingerprints), files, anchors }),
    )
  }

  /** `snapshot` must have the same memory files as the baseline. */
  async #filesOf(baseline: CommitBaseline, snapshot: Snapshot): Promise<MemoryFile[]> {
    return this.#baselineFiles.get(baseline) ?? claimingFiles(await findSources(snapshot, (await this.config()).config, this.paths))
  }

  /** By the commit's own tree, plus today's untracked memory files. */
  async verifyCommit(commit: string, reusable: Reusable = {}): Promise<Verification> {
    const untracked = reusable.untracked ?? (await this.#untrackedMemory(this.snapshot()))
    return this.verify({ snapshot: await this.repository.at(commit, untracked, reusable.fingerprintsWith?.(untracked)) })
  }

  /** Prepares for the next commit's hook. Call it after a verification of the work tree, and when nobody is waiting. */
  async keepBaseline(): Promise<void> {
    const worktree = await this.snapshot([])
    const files = this.lastFiles.map(file => file.path)
    if (!worktree.head || this.baselines.isCurrent(worktree.head, files)) return
    const sources = await sourceBaselineOf(worktree, this.paths, this.baselines.latest?.sources)
    const commit = await this.repository.at(worktree.head, new Map(sources.untracked))
    const { verification, readsByFile } = await this.#verify({ snapshot: commit })
    const readers = readersOf(commit.reads, readsByFile)
    const baseline = { sources, readers, answers: await this.repository.answersOf(commit, readers.reads.keys) }
    this.#baselineFiles.set(baseline, claimingFiles(verification))
    this.baselines.keep(baseline)
  }

  /** `git status` may take a second. A first run spends that time on HEAD, whose history and memory files the work tree mostly shares. */
  async #warmUp(taking: Promise<unknown>): Promise<void> {
    let isTaken = false
    void Promise.allSettled([taking]).then(() => (isTaken = true))
    await setTimeout(QUICK_STATUS_MS, undefined, { ref: false })
    if (isTaken) return
    const [head, { config }] = await Promise.all([this.repository.at('HEAD'), this.config()])
    const files = isTaken ? [] : claimingFiles(await findSources(head, config, this.paths))
    if (isTaken || files.length === 0) return
    head.preload()
    this.lastFiles = files
    for (const file of files) {
      if (isTaken) return
      this.#extractions.of(file, config.fences)
      await setImmediate()
    }
  }

  async #verify(options: VerifyOptions): Promise<Result> {
    const [snapshot, settings] = await Promise.all([options.snapshot ?? this.snapshot(), this.config()])
    const input = { snapshot, settings, now: this.now() }
    const result = await (snapshot.isWorktree && !options.files ? this.#verifyOwn(input, options) : this.#run(input, options))
    this.repository.saveCaches()
    return result
  }

  /** Only the work tree's own memory files leave a record. */
  async #verifyOwn(input: RunInput, options: VerifyOptions): Promise<Result> {
    let result = await this.#lastRun?.resultFor(input)
    if (!result) {
      const [startedAt, userFilesRead] = [Date.now(), new Set<string>()]
      result = await this.#run(input, options, userFilesRead)
      this.#lastRun = await LastRun.of(result, input, userFilesRead, startedAt)
    }
    this.#record.keep(result.verdicts)
    this.#extractions.keep(claimingFiles(result.verification), input.settings.config.fences)
    this.lastFiles = result.verification.files
    return result
  }

  async #run(
    { snapshot, settings, now }: RunInput,
    { files, dateOf, anchors }: VerifyOptions,
    userFilesRead?: Set<string>,
  ): Promise<Result> {
    const { config } = settings
    const sources: Sources = files ? { files, unreached: [], problems: [] } : await findSources(snapshot, config, this.paths, userFilesRead)
    // Nearly every first run needs history, and git can read it while the files are being cut into claims.
    if (this.#record.last.byKey.size === 0 && sources.files.length > 0) {
      snapshot.preload()
      await setImmediate()
    }
    const run = { snapshot, config, known: this.#record.last, extractions: this.#extractions, now, dateOf, anchors }
    const { verdicts, dueAt, readsByFile, ...checked } = await verifyFiles(claimingFiles(sources), run)
    const problems = [...settings.problems, ...sources.problems, ...checked.problems]
    const verification = { ...checked, files: sources.files, settings: sources.settings, unreached: sources.unreached, problems }
    if (snapshot.failure) throw new IncompleteVerification(snapshot.failure, verification)
    return { verification, verdicts, dueAt, readsByFile }
  }

  async #untrackedMemory(underWay: Promise<Snapshot>): Promise<Map<string, string>> {
    const [worktree, { config }] = await Promise.all([underWay, this.config()])
    return untrackedAmong(await findSources(worktree, config, this.paths), worktree)
  }
}

export function worktreeStateDir(paths: Paths, root: string): string {
  return path.join(paths.stateDir, 'worktrees', digest(root))
}
