import { Session } from 'node:inspector/promises'
import { clearSharedCaches } from '../support/recent.js'
import { Job } from './job.js'
import type { Log } from './log.js'

const MB = 1 << 20
/** Node's own code, buffers and the allocator's slack add up to 150 MB to the size of the process. */
const HEAP_BUDGET = 45 * MB
/** Below these, a collection is not worth its pause. */
const SMALL_PROCESS = 120 * MB
const SMALL_GROWTH = 16 * MB
const AFTER_WORK_MS = 3000
/** Until then the user counts as working in the worktree used last, and its hooks need its caches to meet their deadline. */
const WORKING_MS = 10 * 60_000

/**
 * Keeps the idle daemon small. The caches of a large repository take tens of megabytes and are all on the disk too,
 * so those used longest ago are let go.
 */
export class MemoryBudget {
  readonly job = new Job(() => this.#trim())
  /** Most recent first. */
  #recent: string[] = []
  #usedAt = 0
  #active = 0
  #trimmedRss = 0

  constructor(
    private readonly log: Log,
    /** Whether the user has been at work in the worktree, and not only set it up among others. */
    private readonly isWorkedIn: (root: string) => boolean,
    private readonly keepOnly: (roots: string[]) => void,
  ) {}

  /** Runs work that fills caches. Nothing is let go meanwhile, so a worktree never has two sets of them in use. */
  async during<T>(work: () => Promise<T>, root?: string): Promise<T> {
    if (root !== undefined) {
      this.#recent = [root, ...this.#recent.filter(other => other !== root)]
      this.#usedAt = performance.now()
    }
    this.#active++
    try {
      return await work()
    } finally {
      this.#active--
      this.job.plan(AFTER_WORK_MS)
    }
  }

  async #trim(): Promise<void> {
    const spared = performance.now() - this.#usedAt < WORKING_MS && this.isWorkedIn(this.#recent[0] ?? '') ? 1 : 0
    const isOverBudget = (): boolean => this.#recent.length > spared && process.memoryUsage().heapUsed > HEAP_BUDGET
    const rss = process.memoryUsage.rss()
    if (rss < SMALL_PROCESS) return
    if (rss > this.#trimmedRss + SMALL_GROWTH || isOverBudget()) await this.#keep(this.#recent.length)
    while (this.#active === 0 && isOverBudget()) await this.#keep(Math.floor(this.#recent.length / 2))
    if (spared) this.job.plan(WORKING_MS)
  }

  async #keep(count: number): Promise<void> {
    if (this.#active > 0) return
    if (count < this.#recent.length) clearSharedCaches()
    this.#recent.length = count
    this.keepOnly(this.#recent)
    await collectGarbage()
    const { heapUsed, rss } = process.memoryUsage()
    this.#trimmedRss = rss
    this.log.info({ kept: count, heapMb: Math.round(heapUsed / MB), rssMb: Math.round(rss / MB) }, 'trimmed')
  }
}

/** Unlike `gc()`, this also hands freed pages back to the system. The session is within the process and opens no port. */
async function collectGarbage(): Promise<void> {
  const session = new Session()
  session.connect()
  // The second frees what was only let go when the first had cleared a weak reference.
  for (let round = 0; round < 2; round++) {
    await session.post('HeapProfiler.collectGarbage')
    // Leave the inspector's own call stack before going on.
    await new Promise(resolve => setImmediate(resolve))
  }
  session.disconnect()
}
