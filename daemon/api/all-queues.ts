import { messageOf } from '../support/errors.js'
import type { Host } from './host.js'
import { listQueue, pendingIn, type QueueListing } from './queue.js'
import { watchedWorkspace, watchedWorktrees } from './watch.js'

export interface RepoQueue extends QueueListing {
  root: string
  /** Why its queue could not be read; it is then empty. */
  problem: string | null
}

/** The stored queue of each watched worktree. A finding on personal memory is listed once, with the first that it concerns. */
export async function allQueues(host: Host, _params: Record<string, never>): Promise<{ repos: RepoQueue[] }> {
  const repos: RepoQueue[] = []
  const listed = new Set<string>()
  for (const { root } of await watchedWorktrees(host.paths)) {
    try {
      const workspace = await watchedWorkspace(host, root)
      const listing = await listQueue(host, { cwd: root })
      const fixes = listing.fixes.filter(fix => !listed.has(fix.id))
      repos.push({ root, ...listing, fixes, problem: null })
      for (const { queue, entry } of pendingIn(workspace)) if (queue.isPersonal) listed.add(entry.id)
    } catch (error) {
      repos.push({ root, fixes: [], groups: [], checkedAt: null, live: false, problem: messageOf(error) })
    }
  }
  return { repos }
}
