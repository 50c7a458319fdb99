import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { type LoadedConfig, loadConfig } from '../../config/load.js'
import type { Paths } from '../../config/paths.js'
import type { MemoryFile } from '../model/source.js'
import type { Verification } from '../model/verification.js'
import type { Location } from '../repo/locate.js'
import { Repository } from '../repo/repository.js'
import type { RecordingSnapshot } from '../repo/snapshot.js'
import type { Snapshot } from '../repo/types.js'
import { findSources } from '../sources/discover.js'
import { digest } from '../support/hash.js'
import { newlyBroken } from './compare.js'
import { VerdictRecord } from './verdict-record.js'
import { verifyFiles } from './verifier.js'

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

/** One worktree, with the caches that make its next verification incremental. */
export class Workspace {
  readonly root: string
  readonly repository: Repository
  /** State of this worktree: its queue and undo history. */
  readonly stateDir: string
  /** State that all worktrees of the repository share: caches and dismissals. */
  readonly sharedStateDir: string
  readonly #record: VerdictRecord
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
    this.#record = new VerdictRecord(path.join(this.stateDir, 'verdicts.json'))
  }

  config(): Promise<LoadedConfig> {
    return loadConfig(this.paths, this.root)
  }

  /** The work tree as it is now. A watcher may name the only files that were `saved` since the last look. */
  snapshot(saved?: string[]): Promise<RecordingSnapshot> {
    return this.repository.worktree(saved)
  }

  /** Queues nothing and writes only caches. */
  async verify(options: VerifyOptions = {}): Promise<Verification> {
    const [snapshot, { config, problems }] = await Promise.all([options.snapshot ?? this.snapshot(), this.config()])
    const sources = options.files ? { files: options.files, unreached: [], problems: [] } : await findSources(snapshot, config, this.paths)
    // Nearly every first run needs history, and git can read it while the files are being cut into claims.
    if (this.#record.last.byKey.size === 0 && sources.files.length > 0) await startReading(snapshot)
    const { verdicts, ...result } = await verifyFiles(sources.files, {
      snapshot,
      config,
      known: this.#record.last,
      now: this.now(),
      dateOf: options.dateOf,
      anchors: options.anchors,
    })
    if (snapshot.isWorktree && !options.files) {
      this.#record.keep(verdicts)
      this.lastFiles = sources.files
    }
    this.repository.saveCaches()
    return { ...result, unreached: sources.unreached, problems: [...problems, ...sources.problems, ...result.problems] }
  }

  /**
   * The verification of `after` (by default the work tree), narrowed to the claims that are contradicted there
   * and were not at `before`. Commits are judged by their own trees plus today's untracked memory files.
   */
  async brokenSince(before: string, after?: string, underWay = this.snapshot()): Promise<Verification> {
    const [worktree] = await Promise.all([underWay, this.repository.prepare(after ?? 'HEAD')])
    const untracked = await this.#untrackedMemory(worktree)
    const later = after === undefined ? worktree : await this.repository.at(after, untracked)
    return newlyBroken(await this.verify({ snapshot: later }), async anchors =>
      this.verify({ snapshot: await this.repository.at(before, untracked), anchors }),
    )
  }

  async #untrackedMemory(worktree: Snapshot): Promise<Map<string, string>> {
    const { files } = await findSources(worktree, (await this.config()).config, this.paths)
    return new Map(files.filter(file => !worktree.tracked(file.path)).map(file => [file.path, file.document.text]))
  }
}

/** A failure is met again by the check that asks. */
async function startReading(snapshot: RecordingSnapshot): Promise<void> {
  snapshot
    .fork()
    .history()
    .catch(() => {})
  await setImmediate()
}

export function worktreeStateDir(paths: Paths, root: string): string {
  return path.join(paths.stateDir, 'worktrees', digest(root))
}
