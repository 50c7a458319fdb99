import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { relativeInside } from '../../config/paths.js'
import { type Checked, EditorChecker, type OpenText, type TextResult } from '../api/editor/checker.js'
import type { Host } from '../api/host.js'
import { messageOf } from '../support/errors.js'
import { chooseFolders, type FolderChoice, GIT_NOISE, gitFoldersOf, namedPathsOf } from './folder-choice.js'
import { FolderWatcher } from './folder-watcher.js'
import { Job } from './job.js'
import { LastCheck } from './last-check.js'
import { reconcileDelay } from './reconcile-delay.js'

/** An open file of this worktree, which is told each result together with the text that it is for. */
export interface WatchedText extends OpenText {
  onChecked(result: TextResult, text: string): void
}

/** Longer than the gap between two keys, so that a name is not judged while it is half typed. */
const TYPING_QUIET_MS = 200
/** A rename or a checkout is a run of events. */
const DISK_QUIET_MS = 100

/** Checks an editor's open files of one worktree again when they, the code or the user's decisions change. It needs no daemon. */
export class EditorMonitor {
  readonly texts = new Set<WatchedText>()
  readonly #job = new Job(() => this.#run())
  readonly #watcher = new FolderWatcher(file => void this.#onEvent(file))
  #checker?: EditorChecker
  #last?: LastCheck
  #failure?: string
  #choice?: FolderChoice
  #gitFolders: string[] = []
  #stateFolders: string[] = []
  #isDiskChanged = true
  #quickestLookMs = Infinity
  /** Apart from the job, whose own timer each key press would put off. */
  #reconciling?: NodeJS.Timeout

  constructor(
    readonly root: string,
    private readonly host: Host,
  ) {}

  textChanged(): void {
    this.#job.hint(TYPING_QUIET_MS)
  }

  diskChanged(): void {
    this.#isDiskChanged = true
    this.#job.hint(DISK_QUIET_MS)
  }

  /** Resolves once every change so far has been checked. */
  settled(): Promise<void> {
    return this.#job.flush()
  }

  async close(): Promise<void> {
    await this.#job.stop()
    clearTimeout(this.#reconciling)
    await this.#watcher.watchOnly([])
  }

  async #run(): Promise<void> {
    const open = Array.from(this.texts, watched => ({ watched, path: watched.path, text: watched.text }))
    const isLook = this.#isDiskChanged
    this.#isDiskChanged = false
    // A check that fails keeps nothing, so to try again at each pause in typing would cost a whole verification.
    if (isLook || this.#failure === undefined) this.#failure = await this.#check(open, isLook).then(() => undefined, messageOf)
    if (this.#failure !== undefined) {
      for (const { watched, path: file, text } of open) {
        const isMemory = await (this.#checker?.mayBeMemory(file) ?? true)
        watched.onChecked(isMemory ? { failure: `not checked: ${this.#failure}` } : {}, text)
      }
    }
    if (isLook) this.#planNextLook()
  }

  async #check(open: (OpenText & { watched: WatchedText })[], isLook: boolean): Promise<void> {
    const started = performance.now()
    // After a failure, whatever is cached may be of a repository that is no longer there.
    if (this.#failure !== undefined) this.host.forget(root => root === this.root)
    if (this.#failure !== undefined || !this.#checker) this.#checker = new EditorChecker(await this.host.workspace(this.root))
    if (isLook) this.#checker.forgetDisk()
    const { whole, results } = await this.#checker.check(open)
    if (isLook) this.#quickestLookMs = Math.min(this.#quickestLookMs, performance.now() - started)
    open.forEach(({ watched, text }, at) => watched.onChecked(results[at] ?? {}, text))
    const hasMemoryOpen = results.some(result => result.checked ?? result.failure)
    await this.#watch(whole, isLook, hasMemoryOpen)
  }

  /** Not every folder of a large repository is watched, and events can be lost. */
  #planNextLook(): void {
    clearTimeout(this.#reconciling)
    const cost = Number.isFinite(this.#quickestLookMs) ? this.#quickestLookMs : 0
    this.#reconciling = setTimeout(() => this.diskChanged(), reconcileDelay(cost, 1, this.#watcher.starved))
  }

  async #watch({ workspace, snapshot, verification }: Checked, isLook: boolean, hasMemoryOpen: boolean): Promise<void> {
    if (!hasMemoryOpen) {
      this.#choice = undefined
      await this.#watcher.watchOnly([])
      return
    }
    if (!isLook && isDeepStrictEqual(namedPathsOf(verification), this.#choice?.named)) return
    this.#last = new LastCheck(snapshot, verification)
    this.#choice = chooseFolders(snapshot.fork(), verification)
    this.#gitFolders = gitFoldersOf(workspace.location)
    // Dismissals and readings lie in the first. The others show when it is made.
    this.#stateFolders = [workspace.sharedStateDir, path.dirname(workspace.sharedStateDir), workspace.paths.stateDir]
    const folders = [...this.#gitFolders, ...this.#stateFolders, ...this.#choice.folders.map(folder => path.join(this.root, folder))]
    // What changed in a folder between the check and the start of its watch made no event.
    if (await this.#watcher.watchOnly(folders)) this.diskChanged()
  }

  async #onEvent(file: string): Promise<void> {
    if (await this.#matters(file).catch(() => true)) this.diskChanged()
  }

  async #matters(file: string): Promise<boolean> {
    const folder = path.dirname(file)
    if (this.#gitFolders.includes(folder)) return !GIT_NOISE.test(path.basename(file))
    if (this.#stateFolders.includes(folder))
      return this.#stateFolders.includes(file) || (folder === this.#stateFolders[0] && file.endsWith('.json'))
    return this.#last?.isAffectedBy(relativeInside(this.root, file) ?? '') ?? true
  }
}
