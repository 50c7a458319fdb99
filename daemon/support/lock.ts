import fs from 'node:fs'
import path from 'node:path'
import type Lockfile from 'proper-lockfile'
import { errorCode, MemdError } from './errors.js'

export interface HeldLock {
  /** Call it right before each write: a process that was paused may have lost its lock meanwhile. */
  assertHeld(): void
}

const STALE_MS = 4000
const RETRY_MS = 40

let library: Promise<typeof Lockfile> | undefined

/** It takes over the process's signals as it loads, which must not happen to a program that only reads through memd. */
function loadLockfile(): Promise<typeof Lockfile> {
  return (library ??= import('proper-lockfile').then(({ default: lockfile }) => {
    // It would end the process on this signal. Heard, the signal leaves a write past a file size limit to fail like any other.
    process.on('SIGXFSZ', () => {})
    return lockfile
  }))
}

export async function withLock<T>(file: string, work: (lock: HeldLock) => T | Promise<T>): Promise<T> {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
  const lockfile = await loadLockfile()
  let lost = false
  const release = await lockfile
    .lock(file, {
      realpath: false,
      stale: STALE_MS,
      retries: { retries: (3 * STALE_MS) / RETRY_MS, factor: 1, minTimeout: RETRY_MS, maxTimeout: RETRY_MS },
      onCompromised: () => void (lost = true),
    })
    .catch((error: unknown) => {
      throw errorCode(error) === 'ELOCKED' ? new MemdError(`another memd process is still writing ${file}; try again`) : error
    })

  // proper-lockfile notices a takeover only on its next timer, which a resumed process may not reach before it writes.
  const identity = (): string => {
    const stat = fs.statSync(`${file}.lock`, { throwIfNoEntry: false })
    return stat ? `${stat.ino}:${stat.birthtimeMs}` : ''
  }
  const taken = identity()
  const isHeld = (): boolean => !lost && identity() === taken
  try {
    return await work({
      assertHeld() {
        if (!isHeld()) throw new MemdError(`lost the lock on ${file}, so nothing more was written; try again`)
      },
    })
  } finally {
    if (isHeld()) await release()
  }
}
