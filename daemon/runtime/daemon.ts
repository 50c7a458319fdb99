import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import type { Paths } from '../../config/paths.js'
import { BUILD, VERSION } from '../../config/version.js'
import { type DaemonRecord, environmentOf, writeDaemonRecord } from '../api/daemon-record.js'
import { Host } from '../api/host.js'
import { forgoSecondThread } from '../repo/second-thread.js'
import { messageOf } from '../support/errors.js'
import { CLI_ENTRY, spawnDetached } from '../support/installation.js'
import { processIdentity } from '../support/processes.js'
import { openLog } from './log.js'
import { answer } from './requests.js'
import { serve, type Server } from './server.js'
import { becomeTheDaemon } from './single-instance.js'
import { Supervisor } from './supervisor.js'
import { UpgradeWatch } from './upgrade.js'

export type Ending = 'stopped' | 'upgraded' | 'removed' | 'lock lost'

const TICK_MS = 1000
/** The wall clock runs on while the machine sleeps and the monotonic one does not, so a gap this wide is a sleep. */
const SLEEP_MS = 10_000
/** Every write is atomic, so work that takes longer than this to end can be abandoned. */
const WIND_DOWN_MS = 1500

/** Runs until it is told to stop or has to make way. The caller then exits, since abandoned work may hold the process open. */
export async function runDaemon(paths: Paths, detached: boolean): Promise<Ending> {
  // A hook may have started this process, and the `git -c` of one command must not outlast it.
  delete process.env.GIT_CONFIG_PARAMETERS
  forgoSecondThread()
  const host = new Host(paths)
  const log = openLog(paths)
  const upgrade = new UpgradeWatch()
  let end: (ending: Ending) => void
  const ended = new Promise<Ending>(resolve => (end = resolve))
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => end('stopped'))

  let record = newRecord(paths, detached, upgrade.installedAt ?? 0)
  let isEnding = false
  const supervisor = new Supervisor(host, log, worktrees => {
    if (isEnding || isDeepStrictEqual(worktrees, record.worktrees)) return
    record = { ...record, worktrees }
    try {
      writeDaemonRecord(paths, record)
    } catch (error) {
      log.warn({ error }, 'cannot publish the state')
    }
  })

  let server: Server | undefined
  async function open(): Promise<void> {
    try {
      server = await serve(paths, request => answer(request, host, supervisor, log))
      record.socket = server.socket
    } catch (error) {
      // Watching and the rollup need no socket, and commands do their own work.
      record.socketError = messageOf(error)
      log.warn({ error }, 'no socket')
    }
    writeDaemonRecord(paths, record)
  }
  const stepDown = await becomeTheDaemon(paths, open, () => end('lock lost'))
  log.info({ version: VERSION, build: BUILD }, 'started')
  process.on('uncaughtException', error => log.error({ error }, 'unexpected error'))

  let clockGap = Date.now() - performance.now()
  function tick(): void {
    const gap = Date.now() - performance.now()
    if (gap - clockGap > SLEEP_MS) supervisor.reconcile('resumed')
    clockGap = gap
    const change = upgrade.check()
    if (change) end(change)
    else void supervisor.followSettings()
  }
  const ticker = setInterval(tick, TICK_MS)
  tick()

  const ending = await ended
  isEnding = true
  clearInterval(ticker)
  // Closing removes the socket's file, which after a lost lock may be a successor's.
  if (ending !== 'lock lost') server?.close()
  await Promise.race([supervisor.stop(), sleep(WIND_DOWN_MS)])
  log.info({ reason: ending }, 'ended')
  await stepDown()
  if (ending === 'upgraded' && detached) spawnDetached([CLI_ENTRY, 'daemon', 'start']).unref()
  return ending
}

function newRecord(paths: Paths, detached: boolean, installedAt: number): DaemonRecord {
  const { pid } = process
  const startedAt = new Date().toISOString()
  return {
    pid,
    identity: processIdentity(pid) ?? '',
    startedAt,
    build: BUILD,
    installedAt,
    detached,
    environment: environmentOf(paths),
    worktrees: {},
  }
}
