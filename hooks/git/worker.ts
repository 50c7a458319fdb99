import type { Paths } from '../../config/paths.js'
import { Host } from '../../daemon/api/host.js'
import { refreshAfterHook, tripwire, type TripwireParams } from '../../daemon/api/tripwire.js'

/** Does the daemon's part where there is none: answers the hook with one line on stdout, and with another once the queue is up to date. */
export async function work(paths: Paths, params: TripwireParams): Promise<void> {
  const host = new Host(paths)
  // The hook may have left at its deadline.
  process.stdout.on('error', () => {})
  const answer = JSON.stringify(await tripwire(host, params))
  await new Promise(resolve => process.stdout.write(`${answer}\n`, resolve))
  await refreshAfterHook(host, params, () => void process.stdout.write('queued\n'))
}
