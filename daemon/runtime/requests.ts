import { setTimeout as sleep } from 'node:timers/promises'
import { BUILD } from '../../config/version.js'
import { environmentOf } from '../api/daemon-record.js'
import type { Host } from '../api/host.js'
import { methods } from '../api/methods.js'
import { REPEATABLE_METHODS, type Reply, type Request } from '../api/protocol.js'
import { refreshAfterHook, type TripwireParams } from '../api/tripwire.js'
import { locate } from '../repo/locate.js'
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
    const { cwd = '' } = params as { cwd?: string }
    const root = method === 'status' ? undefined : (await locate(cwd)).root
    await supervisor.followSettings()
    // These two report stored state, which must include every change made before the call.
    if (method === 'status') await Promise.race([supervisor.settle(), sleep(STATUS_WAIT_MS, undefined, { ref: false })])
    if (method === 'queue') await supervisor.settle(root)

    const result = await supervisor.budget.during(() => (methods[method as keyof typeof methods] as Method)(host, params), root)

    if (method === 'tripwire' && root && !supervisor.hint(root)) {
      supervisor.budget.during(() => refreshAfterHook(host, params as TripwireParams)).catch((error: unknown) => log.warn({ root, error }, 'check failed'))
    }
    log.info({ method }, 'answered')
    return { answered: true, result }
  } catch {
    // Not logged, since the message may quote the caller's input.
    log.info({ method }, 'call left to the client')
    return { answered: false }
  }
}
