import { Session } from 'node:inspector/promises'
import { Job } from './job.js'

/** Node's own code, buffers and the allocator's slack add about as much again to the size of the process. */
const HEAP_BUDGET = 60 << 20
/** Below this size, a collection is not worth the pause. */
const SMALL_PROCESS = 120 << 20
const AFTER_WORK_MS = 3000

/**
 * Keeps the idle daemon small. The caches of a large repository take tens of megabytes and are all on the disk too,
 * so those used longest ago are let go. The one used last always stays, since that is where the user is working.
 */
export class MemoryBudget {
  readonly job = new Job(() => this.#trim())
  /** Most recent first. */
  #recent: string[] = []
  #active = 0
  #hasWorked = false

  constructor(private readonly keepOnly: (roots: string[]) => void) {}

  /** Runs work that fills caches. Nothing is let go meanwhile, so a worktree never has two sets of them in use. */
  async during<T>(work: () => Promise<T>, root?: string): Promise<T> {
    if (root !== undefined) this.#recent = [root, ...this.#recent.filter(other => other !== root)]
    this.#active++
    try {
      return await work()
    } finally {
      this.#active--
      this.#hasWorked = true
      this.job.plan(AFTER_WORK_MS)
    }
  }

  async #trim(): Promise<void> {
    if (this.#active > 0 || !this.#hasWorked || process.memoryUsage.rss() < SMALL_PROCESS) return
    this.#hasWorked = false
    while (this.#active === 0) {
      this.keepOnly(this.#recent)
      await collectGarbage()
      if (process.memoryUsage().heapUsed < HEAP_BUDGET || this.#recent.length <= 1) return
      this.#recent.length = Math.ceil(this.#recent.length / 2)
    }
  }
}

/** Unlike `gc()`, this also hands freed pages back to the system. The session is within the process and opens no port. */
async function collectGarbage(): Promise<void> {
  const session = new Session()
  session.connect()
  await session.post('HeapProfiler.collectGarbage')
  // Disconnecting from within the inspector's own reply hangs Node.
  await new Promise(resolve => setImmediate(resolve))
  session.disconnect()
}
