/* The entry point that git's hooks run, as `git-hook.js HOOK ARGS…`. It loads little, says nothing on failure, and exits 0. */
import fs from 'node:fs'
import { resolvePaths } from '../../config/paths.js'
import { parseLine } from '../../daemon/api/protocol.js'
import { askDaemon } from '../../daemon/api/remote.js'
import type { Trip, TripwireParams } from '../../daemon/api/tripwire.js'
import { GIT_HOOK_ENTRY, spawnDetached } from '../../daemon/support/installation.js'
import { isFirstReport } from './reported.js'
import { tripLines } from './trip-lines.js'

const DEADLINE_MS = 2000
const WORKER_FLAG = '--worker'
const STDOUT = 1

const paths = resolvePaths()
const leave = (): never => process.exit(0)

/** Returns whether it printed anything. */
function report(trip: Trip | null | undefined): boolean {
  if (!trip || !isFirstReport(paths, trip.key)) return false
  // Written at once, since the process exits next.
  fs.writeSync(STDOUT, `${tripLines(trip.broken).join('\n')}\n`)
  return true
}

/** A second process does the work, so that this one can leave at the deadline whatever that is doing. */
async function askWorker(params: TripwireParams): Promise<void> {
  const { stdout } = spawnDetached([GIT_HOOK_ENTRY, WORKER_FLAG, JSON.stringify(params)], ['ignore', 'pipe', 'ignore'])
  if (!stdout) return
  const lines = process.getBuiltinModule('node:readline').createInterface(stdout)[Symbol.asyncIterator]()
  const answer = await lines.next()
  // The line points to the queue, so the worker gets the time that is left to fill it.
  if (!answer.done && report(parseLine<Trip>(answer.value))) await lines.next()
}

async function runHook(hook: string, args: string[]): Promise<void> {
  setTimeout(leave, DEADLINE_MS - process.uptime() * 1000)
  const params = { cwd: process.cwd(), hook, args } as TripwireParams
  const reply = await askDaemon(paths, 'tripwire', params)
  if (reply) report(reply.result as Trip | null)
  else await askWorker(params)
}

async function runWorker(params: string): Promise<void> {
  await (await import('./worker.js')).work(paths, JSON.parse(params) as TripwireParams)
}

const [first = '', ...rest] = process.argv.slice(2)
process.on('uncaughtException', leave)
const done = first === WORKER_FLAG ? runWorker(rest[0] ?? '') : runHook(first, rest)
done.then(leave, leave)
