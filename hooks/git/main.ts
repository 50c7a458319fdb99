/* The entry point that git's hooks run, as `git-hook.js HOOK ARGS…`. It loads little, says nothing on failure, and exits 0. */
import fs from 'node:fs'
import { resolvePaths } from '../../config/paths.js'
import type { Trip } from '../../daemon/api/late-warnings.js'
import { parseLine } from '../../daemon/api/protocol.js'
import { askDaemon } from '../../daemon/api/remote.js'
import { isFirstReport } from '../../daemon/api/reported.js'
import type { TripwireParams } from '../../daemon/api/tripwire.js'
import { GIT_HOOK_ENTRY, spawnDetached } from '../../daemon/support/installation.js'
import { keepCompiledCode } from '../../daemon/support/on-demand.js'
import { tripLines } from './trip-lines.js'

const DEADLINE_MS = 2000
const WORKER_FLAG = '--worker'
const STDOUT = 1

const paths = resolvePaths()
const leave = (): never => process.exit(0)

function report(trips: Trip[] = []): void {
  const news = trips.filter(trip => isFirstReport(paths, trip.key))
  const lines = tripLines(distinct(news.flatMap(trip => trip.broken)), distinct(news.flatMap(trip => trip.lapses)))
  // Written at once, since the process exits next.
  if (lines.length > 0) fs.writeSync(STDOUT, `${lines.join('\n')}\n`)
}

function distinct<Item extends { id: string }>(items: Item[]): Item[] {
  return [...new Map(items.map(item => [item.id, item])).values()]
}

/** A second process does the work, so that this one can leave at the deadline whatever that is doing. */
async function askWorker(params: TripwireParams): Promise<void> {
  const { stdout } = spawnDetached([GIT_HOOK_ENTRY, WORKER_FLAG, JSON.stringify(params)], ['ignore', 'pipe', 'ignore'])
  if (!stdout) return
  const answer = await process.getBuiltinModule('node:readline').createInterface(stdout)[Symbol.asyncIterator]().next()
  if (!answer.done) report(parseLine<Trip[]>(answer.value))
}

async function runHook(hook: string, args: string[]): Promise<void> {
  setTimeout(leave, DEADLINE_MS - process.uptime() * 1000)
  const params = { cwd: process.cwd(), hook, args } as TripwireParams
  const reply = await askDaemon(paths, 'tripwire', params)
  if (reply) report(reply.result as Trip[])
  else await askWorker(params)
}

async function runWorker(params: string): Promise<void> {
  const { work } = await import('./worker.js')
  await work(paths, JSON.parse(params) as TripwireParams)
  keepCompiledCode()
}

const [first = '', ...rest] = process.argv.slice(2)
process.on('uncaughtException', leave)
const done = first === WORKER_FLAG ? runWorker(rest[0] ?? '') : runHook(first, rest)
done.then(leave, leave)
