import cron, { type ScheduledTask } from 'node-cron'
import { loadConfig } from '../../config/load.js'
import type { Host } from '../api/host.js'
import { isRollupDue, startRollupClock } from '../api/rollup-log.js'
import { rollup } from '../api/rollup.js'
import { Job } from './job.js'
import type { Log } from './log.js'
import type { MemoryBudget } from './memory-budget.js'

/** node-cron drops a run that is late and skips a time that daylight saving removes, so the clock is also read this often. */
const CATCH_UP_MS = 60_000

/** Runs the rollup once for each night, at its time or at the next chance. */
export class RollupSchedule {
  readonly job = new Job(() => this.#check())
  readonly #stopping = new AbortController()
  #task: ScheduledTask | undefined
  /** Keeps a rollup whose record cannot be written, on a full disk say, from running again every minute. */
  #attemptedAt: Date | undefined

  constructor(
    private readonly host: Host,
    private readonly log: Log,
    private readonly budget: MemoryBudget,
  ) {}

  async stop(): Promise<void> {
    this.#stopping.abort()
    await this.job.stop()
    await this.#task?.destroy()
  }

  async #check(): Promise<void> {
    const { paths, now } = this.host
    try {
      const { rollupTime } = (await loadConfig(paths)).config
      await this.#arm(rollupTime)
      const coveredUntil = await startRollupClock(paths, now())
      if ([coveredUntil, this.#attemptedAt ?? coveredUntil].every(time => isRollupDue(time, rollupTime, now()))) await this.#run()
    } catch (error) {
      this.log.error({ error }, 'rollup failed')
    }
    this.job.plan(CATCH_UP_MS)
  }

  async #run(): Promise<void> {
    this.#attemptedAt = this.host.now()
    const { repos, reviews, failures } = await this.budget.during(() => rollup(this.host, { stop: this.#stopping.signal }))
    this.log.info({ repos: repos.length, reviews, failed: failures.map(failure => failure.subject) }, 'rollup')
  }

  async #arm(time: string): Promise<void> {
    const [hour, minute] = time.split(':').map(Number)
    const pattern = `${minute} ${hour} * * *`
    if (this.#task?.getPattern() === pattern) return
    await this.#task?.destroy()
    this.#task = cron.schedule(pattern, () => this.job.hint(), { suppressMissedWarning: true })
    this.log.info({ at: time }, 'rollup scheduled')
  }
}
