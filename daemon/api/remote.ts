import type { Paths } from '../../config/paths.js'
import { BUILD } from '../../config/version.js'
import { ensurePrivateDir } from '../support/files.js'
import { CLI_ENTRY, installedAt, spawnDetached } from '../support/installation.js'
import { type DaemonRecord, environmentOf, isAlive, readDaemonRecord } from './daemon-record.js'
import { REPEATABLE_METHODS, type Reply, send } from './protocol.js'

/** Short enough to leave a git hook time to do the work itself. */
const FIRST_BYTE_MS = 600

/** The daemon's answer, or undefined when the caller has to work it out itself. */
export async function askDaemon(paths: Paths, method: string, params: unknown): Promise<Reply | undefined> {
  if (!REPEATABLE_METHODS.has(method)) return undefined
  // The record names the socket, so it is trusted only in a folder that nobody else can write to.
  ensurePrivateDir(paths.stateDir)
  const daemon = readDaemonRecord(paths)
  const environment = environmentOf(paths)
  if (!daemon?.socket || daemon.environment !== environment) return undefined
  if (daemon.build !== BUILD) {
    replaceIfOlder(daemon)
    return undefined
  }
  const reply = await send(daemon.socket, { build: BUILD, environment, method, params }, FIRST_BYTE_MS)
  return reply?.answered ? reply : undefined
}

/** The copy that was installed last wins, so that two copies on one machine do not take turns. */
function replaceIfOlder(daemon: DaemonRecord): void {
  if (daemon.detached && (installedAt() ?? 0) > daemon.installedAt && isAlive(daemon)) spawnDetached([CLI_ENTRY, 'daemon', 'start']).unref()
}
