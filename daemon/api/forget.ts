import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { userQueue } from '../queue/queue.js'
import { linkedRootsOf, mainRootOf } from '../repo/git/worktrees.js'
import { unique } from '../support/collections.js'
import { worktreeStateDir } from '../verify/workspace.js'
import { runningDaemon } from './daemon-record.js'
import type { Host } from './host.js'
import { discardState } from './watch.js'

const DAEMON_WAIT_MS = 5000
const POLL_MS = 100

/**
 * Deletes what memd has stored of a repository's text: queues and caches. Dismissals and daily figures hold none, and stay.
 * So do a reader's answers, which were paid for, and undo history, which may have the only copy of a removed line; `undoHistory` names its files.
 */
export async function forget(host: Host, { cwd }: { cwd: string }): Promise<{ undoHistory: string[] }> {
  const { paths } = host
  const { location, sharedStateDir } = await host.workspace(cwd)
  const roots = unique([location.root, mainRootOf(location), ...linkedRootsOf(location)])
  // A daemon that still watches would write it all again.
  const isWatched = (): boolean => roots.some(root => runningDaemon(paths)?.worktrees[root])
  for (let waited = 0; waited < DAEMON_WAIT_MS && isWatched(); waited += POLL_MS) await sleep(POLL_MS)

  const queue = userQueue(paths)
  const own = queue.pending().filter(({ finding: { basis, proof } }) => {
    const checkedIn = proof ? [proof.root] : (basis?.roots ?? [])
    return checkedIn.some(root => roots.includes(root))
  })
  await queue.remove(own.map(entry => entry.id))
  fs.rmSync(path.join(sharedStateDir, 'cache'), { recursive: true, force: true })
  return { undoHistory: roots.flatMap(root => discardState(worktreeStateDir(paths, root))) }
}
