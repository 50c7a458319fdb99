import path from 'node:path'
import type { Host } from '../api/host.js'
import { auditPersonalMemory, personalMemoryFolders } from '../api/personal.js'
import { watchedRoots } from '../api/watch-list.js'
import { watchedWorkspace } from '../api/watch.js'
import { FolderWatcher } from './folder-watcher.js'
import { Job } from './job.js'
import type { Log } from './log.js'
import type { MemoryBudget } from './memory-budget.js'

const RECONCILE_MS = 10 * 60_000
const DEGRADED_RECONCILE_MS = 30_000
/** Agents write transcripts and caches in these folders all day. Only markdown, and a folder that may hold some, matter. */
const RELEVANT_EXTENSIONS = ['.md', '']

/** Keeps the findings on the user's own memory current. */
export class PersonalMonitor {
  readonly job = new Job(() => this.budget.during(() => this.#check()))
  readonly #watcher = new FolderWatcher(file => RELEVANT_EXTENSIONS.includes(path.extname(file)) && this.job.hint())

  constructor(
    private readonly host: Host,
    private readonly log: Log,
    private readonly budget: MemoryBudget,
  ) {}

  async close(): Promise<void> {
    await this.job.stop()
    await this.#watcher.watchOnly([])
  }

  async #check(): Promise<void> {
    const { host, log } = this
    try {
      const roots = watchedRoots(host.paths)
      // A folder that appears while its parent's watch is being set up gives no event, so look again after each new watch.
      let hasNewWatch = true
      while (hasNewWatch) hasNewWatch = await this.#watcher.watchOnly(await personalMemoryFolders(host.paths, roots))
      const workspaces = await Promise.all(roots.map(root => watchedWorkspace(host, root).catch(() => [])))
      await auditPersonalMemory(host, workspaces.flat())
      log.info('checked personal memory')
    } catch (error) {
      log.warn({ error }, 'check of personal memory failed')
    }
    this.job.plan(this.#watcher.starved ? DEGRADED_RECONCILE_MS : RECONCILE_MS)
  }
}
