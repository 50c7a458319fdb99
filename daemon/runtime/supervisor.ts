import fs from 'node:fs'
import type { WatchState } from '../api/daemon-record.js'
import type { Host } from '../api/host.js'
import { watchListFile } from '../api/watch-list.js'
import { discardIfRemoved, watchedWorktrees } from '../api/watch.js'
import { eventQueue } from './folder-watcher.js'
import { Job } from './job.js'
import type { Log } from './log.js'
import { MemoryBudget } from './memory-budget.js'
import { PersonalMonitor } from './personal-monitor.js'
import { RollupSchedule } from './schedule.js'
import { WorktreeMonitor } from './worktree-monitor.js'

/** Commits often come in runs, and saved memories can wait for the last of them. */
const PERSONAL_AFTER_COMMIT_MS = 2000

/** Runs one monitor for each worktree that is watched now, one for the user's own memory, and the rollup's schedule. */
export class Supervisor {
  readonly budget: MemoryBudget
  readonly #monitors = new Map<string, WorktreeMonitor>()
  readonly #personal: PersonalMonitor
  readonly #schedule: RollupSchedule
  readonly #roster = new Job(() => this.#updateRoster())
  /** Checks that nobody waits for take turns, which keeps the peak of memory low. */
  #backlog: Promise<void> = Promise.resolve()
  readonly #seen = new Map<string, string>()

  constructor(
    private readonly host: Host,
    private readonly log: Log,
    private readonly publish: (worktrees: Record<string, WatchState>) => void,
  ) {
    this.budget = new MemoryBudget(
      log,
      root => this.#monitors.size <= 1 || this.#monitors.get(root)?.isWorkedIn !== false,
      roots => this.#keepCachesOf(roots),
    )
    this.#personal = new PersonalMonitor(host, log, this.budget)
    this.#schedule = new RollupSchedule(host, log, this.budget)
    eventQueue.on('overflow', () => this.reconcile('event overflow'))
  }

  /** Acts on a changed watch list or user config. Cheap enough to call every second. */
  async followSettings(): Promise<void> {
    const { paths } = this.host
    if (this.#hasChanged(watchListFile(paths))) {
      await this.#roster.run()
      this.#later(this.#personal.job)
    }
    if (this.#hasChanged(paths.userConfig)) {
      for (const monitor of this.#monitors.values()) monitor.markChanged()
      this.reconcile('config read')
    }
  }

  /** Looks everywhere for changes that made no event. */
  reconcile(reason: string): void {
    this.log.info({ reason }, 'reconciling')
    for (const { job } of [...this.#monitors.values(), this.#personal, this.#schedule]) this.#later(job)
  }

  /** Resolves once the worktree's queue reflects every change made before the call. */
  async settleQueue(root: string): Promise<void> {
    await this.#roster.run()
    await Promise.all([this.#monitors.get(root)?.markChanged().run(), this.#personal.job.flush()])
  }

  /** The same for every worktree's figures, as far as `git status` shows the changes: verifying all would load all caches. */
  async settleStatus(): Promise<void> {
    await this.#roster.run()
    await Promise.all([
      ...Array.from(this.#monitors.values(), ({ job, scoring }) => job.run().then(() => scoring.flush())),
      this.#personal.job.flush(),
    ])
  }

  /** Lets the answer to a git hook go first, and checks the worktree afterwards. Returns false if it is not watched. */
  checkAfter(answer: Promise<unknown>, root: string): boolean {
    const monitor = this.#monitors.get(root)
    if (!monitor) return false
    for (const job of [monitor.job, monitor.scoring, this.#personal.job]) job.giveWayTo(answer)
    monitor.isWorkedIn = true
    monitor.markChanged().hint()
    return true
  }

  async stop(): Promise<void> {
    await Promise.all([this.#roster.stop(), this.budget.job.stop()])
    await Promise.all([this.#schedule.stop(), this.#personal.close(), ...Array.from(this.#monitors.values(), monitor => monitor.close())])
  }

  async #updateRoster(): Promise<void> {
    try {
      const roots = new Set((await watchedWorktrees(this.host.paths)).map(worktree => worktree.root))
      for (const monitor of this.#monitors.values()) if (!roots.has(monitor.root)) this.#forget(monitor)
      for (const root of roots) if (!this.#monitors.has(root)) this.#monitor(root)
    } catch (error) {
      this.log.error({ error }, 'cannot read the watch list')
    }
    this.#publishStates()
  }

  #monitor(root: string): void {
    const onLooked = (headMoved: boolean): void => {
      if (headMoved) this.#personal.job.plan(PERSONAL_AFTER_COMMIT_MS)
      this.#publishStates()
      // The event behind the look may have been a worktree coming or going.
      void this.#roster.run()
    }
    const { host, log, budget } = this
    const monitor = new WorktreeMonitor(root, { host, log, budget, worktreeCount: () => this.#monitors.size, onLooked })
    this.#monitors.set(root, monitor)
    log.info({ root }, 'watching')
    this.#later(monitor.job)
    this.#later(monitor.scoring)
  }

  #forget(monitor: WorktreeMonitor): void {
    this.#monitors.delete(monitor.root)
    this.log.info({ root: monitor.root }, 'no longer watching')
    monitor
      .close()
      .then(() => discardIfRemoved(this.host.paths, monitor.root))
      .catch((error: unknown) => this.log.warn({ error }, 'cannot forget'))
  }

  #keepCachesOf(roots: string[]): void {
    this.host.forget(root => !roots.includes(root))
    for (const { last } of this.#monitors.values()) last?.shrink()
  }

  #publishStates(): void {
    this.publish(Object.fromEntries(Array.from(this.#monitors, ([root, monitor]) => [root, monitor.state])))
  }

  #later(job: Job): void {
    this.#backlog = this.#backlog.then(() => job.run()).then(() => this.budget.job.run())
  }

  /** True at the first call, too. */
  #hasChanged(file: string): boolean {
    const stat = fs.statSync(file, { throwIfNoEntry: false })
    const identity = stat ? `${stat.ino}:${stat.ctimeMs}:${stat.size}` : ''
    const changed = this.#seen.get(file) !== identity
    this.#seen.set(file, identity)
    return changed
  }
}
