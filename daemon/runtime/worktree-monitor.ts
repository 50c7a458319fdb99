import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { relativeInside } from '../../config/paths.js'
import type { WatchState } from '../api/daemon-record.js'
import { startAhead } from '../api/head-start.js'
import type { Host } from '../api/host.js'
import { refresh } from '../api/refresh.js'
import { rescoreChanged } from '../api/upkeep.js'
import { watchedWorkspace } from '../api/watch.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import { reflogOf } from '../repo/git/head-move.js'
import { readStatus } from '../repo/git/status.js'
import { operationInProgress } from '../repo/git/worktrees.js'
import { messageOf } from '../support/errors.js'
import type { Workspace } from '../verify/workspace.js'
import { chooseFolders, type FolderChoice, GIT_NOISE, gitFoldersOf, namedPathsOf } from './folder-choice.js'
import { FolderWatcher } from './folder-watcher.js'
import { Job } from './job.js'
import { LastCheck } from './last-check.js'
import type { Log } from './log.js'
import type { MemoryBudget } from './memory-budget.js'
import { reconcileDelay } from './reconcile-delay.js'

export interface MonitorContext {
  host: Host
  log: Log
  budget: MemoryBudget
  /** How many worktrees share the idle daemon's time. */
  worktreeCount(): number
  /** Called after each run of the job. */
  onLooked(headMoved: boolean): void
}

const CONFIRM_AFTER_MS = 2000
/** The scratch file of memd's own atomic write. */
const PASSING_FILE = /^\.memd-.*\.tmp$/
/** Long enough for a commit's hook, which the user is waiting for, to ask first. */
const GIT_QUIET_MS = 400
/** Nobody waits for a score, and edits come in runs. */
const SCORING_QUIET_MS = 1500

/** Keeps one worktree's queue current. Events only say that it is time to ask git. */
export class WorktreeMonitor {
  /** Verifies if the worktree is marked as changed, or if `git status` shows that it is. */
  readonly job = new Job(() => this.#look())
  readonly scoring = new Job(() => this.context.budget.during(() => this.#score()))
  state: WatchState = { mode: 'full', reconcileSeconds: 0 }
  last: LastCheck | undefined
  /** A file was saved or a hook ran since the watch began. */
  isWorkedIn = false
  /** Apart from the job, so that the next save does not wait for git. */
  readonly #confirming = new Job(() => this.#confirm())
  readonly #watcher = new FolderWatcher(file => void this.#onEvent(file))
  #choice: FolderChoice = { folders: [''], complete: true, named: [] }
  #gitFolders: string[] = []
  #isChanged = true
  #unscored: Parameters<typeof rescoreChanged> | undefined
  /** The files behind all events since the last check; undefined when there is more to it than that. */
  #touched: string[] | undefined
  #quickestLookMs: number | undefined

  constructor(
    readonly root: string,
    private readonly context: MonitorContext,
  ) {}

  /** Makes the job's next run verify without looking first. */
  markChanged(file?: string): Job {
    if (file === undefined) this.#touched = undefined
    else this.#touched?.push(file)
    this.isWorkedIn ||= file !== undefined
    this.#isChanged = true
    return this.job
  }

  async close(): Promise<void> {
    await Promise.all([this.job.stop(), this.scoring.stop(), this.#confirming.stop()])
    await this.#watcher.watchOnly([])
    this.context.host.forget(root => root === this.root)
  }

  async #look(): Promise<void> {
    const { log } = this.context
    const head = this.last?.head
    const error = await this.#verifyIfChanged()

    const folders = [...this.#gitFolders, ...this.#choice.folders.map(folder => path.join(this.root, folder))]
    // What changed in a folder between the check and the start of its watch made no event.
    if (await this.#watcher.watchOnly(folders)) this.job.hint()

    const mode = this.#watcher.starved ? 'degraded' : this.#choice.complete ? 'full' : 'partial'
    if (mode !== this.state.mode) log.info({ root: this.root, mode }, 'watch mode')
    const delay = reconcileDelay(this.#quickestLookMs ?? 0, this.context.worktreeCount(), mode === 'degraded')
    this.state = { mode, reconcileSeconds: Math.round(delay / 1000), error }
    this.job.plan(delay)
    this.context.onLooked(head !== undefined && head !== this.last?.head)
  }

  /** Returns what went wrong, if anything. */
  async #verifyIfChanged(): Promise<string | undefined> {
    const { host, log, budget } = this.context
    try {
      const workspace = await watchedWorkspace(host, this.root)
      this.#gitFolders = gitFoldersOf(workspace.location)
      if (operationInProgress(workspace.location)) return undefined
      if (this.#isChanged || (await this.#gitSeesChange(workspace))) await budget.during(() => this.#verify(), this.root)
      return undefined
    } catch (error) {
      if (messageOf(error) !== this.state.error) log.warn({ root: this.root, error }, 'check failed')
      this.markChanged()
      // Whatever it has cached may be of a repository that is no longer there.
      host.forget(root => root === this.root)
      return messageOf(error)
    }
  }

  async #gitSeesChange({ location }: Workspace): Promise<boolean> {
    const started = performance.now()
    const isCurrent = this.last?.isCurrent(await readStatus(location))
    this.#quickestLookMs = Math.min(this.#quickestLookMs ?? Infinity, performance.now() - started)
    return !isCurrent
  }

  async #confirm(): Promise<void> {
    const { last } = this
    const isChanged = await watchedWorkspace(this.context.host, this.root)
      .then(workspace => this.#gitSeesChange(workspace))
      .catch(() => true)
    // A check that came meanwhile has asked git itself, or will have it asked.
    if (isChanged && last === this.last) this.markChanged().hint()
  }

  async #verify(): Promise<void> {
    const started = performance.now()
    // Asking git takes time in proportion to the repository, and is not needed to learn of a saved file.
    const saved = this.#isChanged && this.state.mode !== 'degraded' ? this.#touched : undefined
    this.#isChanged = false
    this.#touched = []
    const workspace = await this.context.host.workspace(this.root)
    let snapshot!: RecordingSnapshot
    const verification = await refresh(workspace, { saved, onSnapshot: taken => (snapshot = taken) })
    const { claims, rechecked } = verification
    this.context.log.info({ root: this.root, claims: claims.length, rechecked, ms: Math.round(performance.now() - started) }, 'checked')
    this.last = new LastCheck(snapshot, verification)
    if (!saved || !isDeepStrictEqual(namedPathsOf(verification), this.#choice.named))
      this.#choice = chooseFolders(snapshot.fork(), verification)
    // Git is asked all the same once the queue is current, since not every change makes an event.
    if (saved) this.#confirming.plan(CONFIRM_AFTER_MS)
    this.#unscored = [workspace, snapshot.fork(), verification]
    this.scoring.hint(SCORING_QUIET_MS)
  }

  async #score(): Promise<void> {
    const unscored = this.#unscored
    this.#unscored = undefined
    if (!unscored) return
    const warn = (what: string) => (error: unknown) => this.context.log.warn({ root: this.root, error }, what)
    await unscored[0].keepBaseline().catch(warn('cannot prepare for the hook'))
    await rescoreChanged(...unscored).catch(warn('scoring failed'))
  }

  async #onEvent(file: string): Promise<void> {
    const name = path.basename(file)
    if (!this.#gitFolders.includes(path.dirname(file))) {
      if (await this.#matters(file).catch(() => true)) this.markChanged(relativeInside(this.root, file)).hint()
    } else if (!GIT_NOISE.test(name)) {
      // Editors have git rewrite the index all day, mostly to no effect.
      if (name !== 'index') this.markChanged()
      this.#touched = undefined
      this.job.hint(GIT_QUIET_MS)
      if (file === reflogOf(this.#gitFolders[0] ?? '')) this.job.giveWayTo(this.#startAhead())
    }
  }

  #startAhead(): Promise<void> {
    const { host, budget } = this.context
    return budget.during(async () => startAhead(await host.workspace(this.root)), this.root)
  }

  async #matters(file: string): Promise<boolean> {
    if (PASSING_FILE.test(path.basename(file)) || relativeInside(this.context.host.paths.stateDir, file) !== undefined) return false
    return this.last?.isAffectedBy(relativeInside(this.root, file) ?? '') ?? true
  }
}
