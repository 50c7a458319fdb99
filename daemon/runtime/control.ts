import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Paths } from '../../config/paths.js'
import { BUILD } from '../../config/version.js'
import { type DaemonRecord, isAlive, runningDaemon } from '../api/daemon-record.js'
import { send } from '../api/protocol.js'
import { errorCode, MemdError, messageOf } from '../support/errors.js'
import { ensurePrivateDir } from '../support/files.js'
import { CLI_ENTRY, spawnDetached } from '../support/installation.js'

/** Otherwise glibc keeps what a first run has freed, which is over 100 MB. The systemd unit sets the same. */
const LEAN_ALLOCATOR = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '32768' }

export interface Started {
  pid: number
  alreadyRunning: boolean
}

const POLL_MS = 20
const ANSWER_MS = 3000
const STOP_MS = 3000
const START_MS = 30_000

/** Leaves a sound daemon alone, and replaces one that is frozen or of another build. */
export async function startDaemon(paths: Paths): Promise<Started> {
  ensurePrivateDir(paths.stateDir)
  const present = runningDaemon(paths)
  if (present?.build === BUILD && (await isResponsive(present))) return { pid: present.pid, alreadyRunning: true }
  if (present) await terminate(present)

  const child = spawnDetached([CLI_ENTRY, 'daemon', 'run', '--detached'], ['ignore', 'ignore', 'pipe'], LEAN_ALLOCATOR)
  let complaint = ''
  let hasEnded = false
  child.stderr?.on('data', (text: Buffer) => (complaint += text.toString()))
  void once(child, 'close')
    .catch(() => {})
    .then(() => (hasEnded = true))
  // A child that loses the race to another client's ends by itself; waiting for that leaves no second daemon about to start.
  await waitUntil(() => hasEnded || runningDaemon(paths)?.pid === child.pid, START_MS)
  child.stderr?.destroy()
  child.unref()

  const daemon = runningDaemon(paths)
  if (!daemon) throw new MemdError(`the daemon did not start: ${messageOf(complaint).replace(/^memd: /, '') || 'see memd daemon logs'}`)
  return { pid: daemon.pid, alreadyRunning: daemon.pid !== child.pid }
}

/** Returns the pid that it ended, if a daemon was running. */
export async function stopDaemon(paths: Paths): Promise<number | undefined> {
  ensurePrivateDir(paths.stateDir)
  const daemon = runningDaemon(paths)
  if (daemon) await terminate(daemon)
  return daemon?.pid
}

/** Any reply shows life, a refusal included. A daemon without a socket cannot be asked, and is taken on trust. */
export async function isResponsive({ socket }: DaemonRecord): Promise<boolean> {
  return !socket || (await send(socket, { build: BUILD, environment: '', method: 'ping' }, ANSWER_MS)) !== undefined
}

async function terminate(daemon: DaemonRecord): Promise<void> {
  // A stopped process acts on SIGTERM only once it is continued.
  for (const signals of [['SIGTERM', 'SIGCONT'], ['SIGKILL']]) {
    for (const signal of signals) signalIfAlive(daemon, signal)
    if (await waitUntil(() => !isAlive(daemon), STOP_MS)) return
  }
  throw new MemdError(`the daemon (pid ${daemon.pid}) does not end, even on SIGKILL`)
}

function signalIfAlive(daemon: DaemonRecord, signal: string): void {
  try {
    if (isAlive(daemon)) process.kill(daemon.pid, signal)
  } catch (error) {
    if (errorCode(error) !== 'ESRCH') throw error
  }
}

async function waitUntil(condition: () => boolean, limitMs: number): Promise<boolean> {
  const deadline = performance.now() + limitMs
  while (!condition()) {
    if (performance.now() > deadline) return false
    await sleep(POLL_MS)
  }
  return true
}
