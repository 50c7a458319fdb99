/* The entry point that Claude Code's hooks run, with the event on stdin. It loads little, says nothing on failure, and exits 0. */
import { text } from 'node:stream/consumers'
import { resolvePaths } from '../../config/paths.js'
import type { FalseLine, FalseLinesParams } from '../../daemon/api/false-lines.js'
import { askDaemon } from '../../daemon/api/remote.js'
import { AGENT_HOOK_ENTRY, spawnDetached } from '../../daemon/support/installation.js'
import { parseEvent } from './event.js'
import { respond } from './respond.js'

/** The start comes once, and may meet a cold cache. */
const DEADLINE_MS = { SessionStart: 5000, PostToolUse: 2000 }
const WORKER_FLAG = '--worker'

const paths = resolvePaths()
const leave = (): never => process.exit(0)

/** Without a daemon a second process does the work. It goes on past the deadline, so that the next hook finds a warm cache. */
async function ask(params: FalseLinesParams): Promise<FalseLine[] | null> {
  const reply = await askDaemon(paths, 'falseLines', params)
  if (reply) return reply.result as FalseLine[] | null
  const { stdout } = spawnDetached([AGENT_HOOK_ENTRY, WORKER_FLAG, JSON.stringify(params)], ['ignore', 'pipe', 'ignore'])
  return stdout ? (JSON.parse(await text(stdout)) as FalseLine[] | null) : null
}

async function runHook(): Promise<string> {
  const waitingForInput = setTimeout(leave, DEADLINE_MS.PostToolUse)
  const event = parseEvent(await text(process.stdin))
  clearTimeout(waitingForInput)
  if (!event) return ''
  setTimeout(leave, DEADLINE_MS[event.name] - process.uptime() * 1000)
  return respond(event, paths, ask)
}

async function runWorker(params: FalseLinesParams): Promise<string> {
  const [{ Host }, { falseLines }] = await Promise.all([import('../../daemon/api/host.js'), import('../../daemon/api/false-lines.js')])
  return JSON.stringify(await falseLines(new Host(paths), params))
}

const [flag, params = ''] = process.argv.slice(2)
process.on('uncaughtException', leave)
const output = flag === WORKER_FLAG ? runWorker(JSON.parse(params) as FalseLinesParams) : runHook()
output.then(said => process.stdout.write(said, leave), leave)
