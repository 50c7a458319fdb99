import path from 'node:path'
import { relativeInside } from '../../config/paths.js'
import type { WatchState } from '../api/daemon-record.js'
import type { Host } from '../api/host.js'
import { refresh } from '../api/refresh.js'
import { watchedWorkspace } from '../api/watch.js'
import type { RecordingSnapshot } from '../repo/snapshot.js'
import { operationInProgress } from '../repo/worktrees.js'
import { messageOf } from '../support/errors.js'
import type { Workspace } from '../verify/workspace.js'
import { chooseFolders, type FolderChoice, gitFoldersOf } from './folder-choice.js'
import { FolderWatcher } from './folder-watcher.js'
import { Job } from './job.js'
import type { Log } from './log.js'
import { reconcileDelay } from './reconcile-delay.js'

export interface MonitorContext {
  host: Host
  log: Log
  /** How many worktrees share the idle daemon's budget. */
  worktreeCount(): number
  /** Called after each check. */
  onChecked(headMoved: boolean): void
}

/** The scratch file of memd's own atomic write. */
const PASSING_FILE = /^\.memd-.*\.tmp$/
const GIT_NOISE = /\.lock$|^(objects|memd|FETCH_HEAD|COMMIT_EDITMSG|fsmonitor.*)$/
/** An ignored file matters if an agent may load it: markdown, or an agent's dot-file or dot-folder. */
const MAYBE_MEMORY = /\.mdc?$|^\.(memd\.json|claude|cursor|agents?|\w*rules)$/i

/** Keeps one worktree's queue current. Events only say that it is time to ask git. */
export class WorktreeMonitor {
  readonly job = new Job(() => this.#check())
  state: WatchState = { mode: 'full', reconcileSeconds: 0 }
  readonly #watcher = new FolderWatcher(file => void this.#onEvent(file))
  #choice: FolderChoice = { folders: [''], complete: true }
  #gitFolders: string[] = []
  #memoryFiles = new Set<string>()
  #snapshot: RecordingSnapshot | undefined
  #quickestMs: number | undefined

  constructor(
    readonly root: string,
    private readonly context: MonitorContext,
  ) {}

  async close(): Promise<void> {
    await this.job.stop()
    await this.#watcher.watchOnly([])
    this.context.host.forget(this.root)
  }

  async #check(): Promise<void> {
    const { host, log } = this.context
    const head = this.#snapshot?.head
    let error: string | undefined
    try {
      const workspace = await watchedWorkspace(host, this.root)
      this.#gitFolders = gitFoldersOf(workspace.location)
      if (!operationInProgress(workspace.location)) await this.#verify(workspace)
    } catch (failure) {
      error = messageOf(failure)
      if (error !== this.state.error) log.warn({ root: this.root, error: failure }, 'check failed')
      // Whatever it has cached may be of a repository that is no longer there.
      host.forget(this.root)
    }

    const folders = [...this.#gitFolders, ...this.#choice.folders.map(folder => path.join(this.root, folder))]
    // What changed in a folder between the check and the start of its watch made no event.
    if (await this.#watcher.watchOnly(folders)) this.job.hint()

    const mode = this.#watcher.starved ? 'degraded' : this.#choice.complete ? 'full' : 'partial'
    if (mode !== this.state.mode) log.info({ root: this.root, mode }, 'watch mode')
    const delay = reconcileDelay(this.#quickestMs ?? 0, this.context.worktreeCount(), mode === 'degraded')
    this.state = { mode, reconcileSeconds: Math.round(delay / 1000), error }
    this.job.plan(delay)
    this.context.onChecked(head !== undefined && head !== this.#snapshot?.head)
  }

  async #verify(workspace: Workspace): Promise<void> {
    const started = performance.now()
    let snapshot!: RecordingSnapshot
    const verification = await refresh(workspace, { onSnapshot: taken => (snapshot = taken) })
    const ms = Math.round(performance.now() - started)
    this.#quickestMs = Math.min(this.#quickestMs ?? ms, ms)
    this.#snapshot = snapshot
    this.#memoryFiles = new Set(verification.files.map(file => file.path))
    this.#choice = chooseFolders(snapshot.fork(), verification)
    this.context.log.info({ root: this.root, claims: verification.claims.length, rechecked: verification.rechecked, ms }, 'checked')
  }

  async #onEvent(file: string): Promise<void> {
    if (await this.#matters(file).catch(() => true)) this.job.hint()
  }

  async #matters(file: string): Promise<boolean> {
    const name = path.basename(file)
    if (this.#gitFolders.includes(path.dirname(file))) return !GIT_NOISE.test(name)
    if (PASSING_FILE.test(name) || relativeInside(this.context.host.paths.stateDir, file) !== undefined) return false
    const relative = relativeInside(this.root, file) ?? ''
    const known = this.#snapshot?.fork()
    if (!known || known.kind(relative) || this.#memoryFiles.has(relative) || MAYBE_MEMORY.test(name)) return true
    return !(await known.ignored(relative))
  }
}
