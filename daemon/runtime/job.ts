const QUIET_MS = 50
/** Under a steady stream of events, work starts after this long all the same. */
const MAX_WAIT_MS = 2000

/** Work that many events ask for. Runs never overlap, and each request is met by a run that starts after it. */
export class Job {
  readonly #work: () => Promise<void>
  #timer: NodeJS.Timeout | undefined
  #firstHintAt: number | undefined
  #quietMs = Infinity
  #running: Promise<void> = Promise.resolve()
  #waiting: Promise<void> | undefined
  #stopped = false

  /** `work` handles its own errors. */
  constructor(work: () => Promise<void>) {
    this.#work = work
  }

  /** Runs it once the hints have stopped for as long as the most urgent of them asks. */
  hint(quietMs = QUIET_MS): void {
    this.#firstHintAt ??= performance.now()
    this.#quietMs = Math.min(this.#quietMs, quietMs)
    this.#runIn(Math.min(this.#quietMs, this.#firstHintAt + MAX_WAIT_MS - performance.now()))
  }

  /** Lets other work finish before the next run starts. */
  giveWayTo(other: Promise<unknown>): void {
    this.#running = Promise.allSettled([this.#running, other]).then(() => {})
  }

  /** Plans the next run, unless a hint has planned one already. */
  plan(delayMs: number): void {
    if (this.#firstHintAt === undefined) this.#runIn(delayMs)
  }

  run(): Promise<void> {
    this.#waiting ??= this.#running.then(() => {
      clearTimeout(this.#timer)
      this.#waiting = this.#firstHintAt = undefined
      this.#quietMs = Infinity
      const run = this.#stopped ? Promise.resolve() : this.#work()
      this.giveWayTo(run)
      return run
    })
    return this.#waiting
  }

  /** Does now what a hint is still waiting for, and otherwise only awaits the runs under way. */
  flush(): Promise<void> {
    return this.#firstHintAt === undefined ? (this.#waiting ?? this.#running) : this.run()
  }

  /** Resolves when the run in progress has ended. */
  stop(): Promise<void> {
    this.#stopped = true
    clearTimeout(this.#timer)
    return this.#running
  }

  #runIn(delayMs: number): void {
    clearTimeout(this.#timer)
    if (!this.#stopped) this.#timer = setTimeout(() => void this.run(), Math.max(0, delayMs))
  }
}
