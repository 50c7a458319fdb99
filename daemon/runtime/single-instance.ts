import fs from 'node:fs'
import path from 'node:path'
import lockfile from 'proper-lockfile'
import type { Paths } from '../../config/paths.js'
import { daemonRecordFile, isAlive, readDaemonRecord } from '../api/daemon-record.js'
import { errorCode, MemdError } from '../support/errors.js'
import { withLock } from '../support/lock.js'

const STALE_MS = 10_000
const RETRY_MS = 500

/**
 * Makes this process the user's one daemon, or throws. `publish` runs before any rival can look, and writes the
 * daemon's record. `onLost` is called if the lock is taken away or the state folder deleted. Returns the way to step down.
 */
export function becomeTheDaemon(paths: Paths, publish: () => Promise<void>, onLost: () => void): Promise<() => Promise<void>> {
  const target = path.join(paths.stateDir, 'daemon')
  return withLock(path.join(paths.stateDir, 'daemon-start'), async () => {
    const previous = readDaemonRecord(paths)
    if (previous && isAlive(previous)) throw new MemdError(`the daemon is already running (pid ${previous.pid}); memd daemon stop ends it`)
    // Its holder is known to be dead, so there is no need to wait until the lock goes stale.
    if (previous) fs.rmSync(`${target}.lock`, { recursive: true, force: true })
    const retries = { retries: STALE_MS / RETRY_MS + 2, factor: 1, minTimeout: RETRY_MS }
    const release = await lockfile
      .lock(target, { realpath: false, stale: STALE_MS, retries, onCompromised: onLost })
      .catch((error: unknown) => {
        throw errorCode(error) === 'ELOCKED' ? new MemdError(`another daemon holds ${target}.lock; end it first`) : error
      })
    await publish()
    return async () => {
      if (readDaemonRecord(paths)?.pid !== process.pid) return
      await release().catch(() => {})
      fs.rmSync(daemonRecordFile(paths), { force: true })
    }
  })
}
