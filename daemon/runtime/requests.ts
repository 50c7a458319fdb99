import { setTimeout as sleep } from 'node:timers/promises'
import { BUILD } from '../../config/version.js'
import { environmentOf } from '../api/daemon-record.js'
import type { Host } from '../api/host.js'
import { methods } from '../api/methods.js'
import { REPEATABLE_METHODS, type Reply, type Request } from '../api/protocol.js'
import { refreshAfterHook, type TripwireParams } from '../api/tripwire.js'
import { locate } from '../repo/git/locate.js'
import type { Log } from './log.js'
import type { Supervisor } from './supervisor.js'

/** `status` covers every repository, and must not hang on the first check of a huge one. */
const STATUS_WAIT_MS = 5000

type Method = (host: Host, params: unknown) => Promise<unknown>

/** Never throws: a call that fails here is refused, and the client repeats it to get the error itself. */
export async function answer(request: Request, host: Host, supervisor: Supervisor, log: Log): Promise<Reply> {
  const { build, environment, method, params } = request
  if (build !== BUILD || environment !== environmentOf(host.paths) || !REPEATABLE_METHODS.has(method)) return { answered: false }
  try {
    const result = await call(method, params, host, supervisor, log)
    log.info({ method }, 'answered')
    return { answered: true, result }
  } catch {
    // Not logged, since the message may quote the caller's input.
    log.info({ method }, 'call left to the client')
    return { answered: false }
  }
}

async function call(method: string, params: unknown, host: Host, supervisor: Supervisor, log: Log): Promise<unknown> {
  const run = (): Promise<unknown> => (methods[method as keyof typeof methods] as Method)(host, params)
  await supervisor.followSettings()
  // `status` and `queue` report stored state, which must include every change made before the call.
  if (method === 'status') return Promise.race([supervisor.settleStatus(), sleep(STATUS_WAIT_MS, undefined, { ref: false })]).then(run)
  const { root } = await locate((params as { cwd: string }).cwd)
  if (method === 'queue') await supervisor.settleQueue(root)

  const result = supervisor.budget.during(run, root)
  if (method === 'tripwire' && !supervisor.checkAfter(result, root)) {
    const refreshed = supervisor.budget.during(() => result.then(() => refreshAfterHook(host, params as TripwireParams)))
    refreshed.catch((error: unknown) => log.warn({ root, error }, 'check failed'))
  }
  return result
}
