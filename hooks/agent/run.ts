import { text } from 'node:stream/consumers'
import type { Paths } from '../../config/paths.js'
import type { FalseLine, FalseLinesParams } from '../../daemon/api/false-lines.js'
import { askDaemon } from '../../daemon/api/remote.js'
import { AGENT_HOOK_ENTRY, spawnDetached } from '../../daemon/support/installation.js'
import { hookedAgent } from './agents/index.js'
import { parseEvent } from './event.js'
import { type Origin, respond } from './respond.js'

/** The start comes once, and may meet a cold cache. */
const DEADLINE_MS = { start: 5000, afterTool: 2000 }
export const WORKER_FLAG = '--worker'

const leave = (): never => process.exit(0)

/** Prints what the work gives, says nothing on failure, and exits 0. */
export function printAndLeave(output: Promise<string>): void {
  process.on('uncaughtException', leave)
  output.then(said => process.stdout.write(said, leave), leave)
}

/** The answer to the event on stdin. At its deadline it ends the process. */
export async function runHook(agentName: string, origin: Origin, paths: Paths): Promise<string> {
  const waitingForInput = setTimeout(leave, DEADLINE_MS.afterTool)
  const event = parseEvent(hookedAgent(agentName), await text(process.stdin))
  clearTimeout(waitingForInput)
  if (!event) return ''
  setTimeout(leave, DEADLINE_MS[event.kind === 'start' ? 'start' : 'afterTool'] - process.uptime() * 1000)
  return respond(event, paths, params => ask(paths, params), origin)
}

/** Without a daemon a second process does the work. It goes on past the deadline, so that the next hook finds a warm cache. */
async function ask(paths: Paths, params: FalseLinesParams): Promise<FalseLine[] | null> {
  const reply = await askDaemon(paths, 'falseLines', params)
  if (reply) return reply.result as FalseLine[] | null
  const { stdout } = spawnDetached([AGENT_HOOK_ENTRY, WORKER_FLAG, JSON.stringify(params)], ['ignore', 'pipe', 'ignore'])
  return stdout ? (JSON.parse(await text(stdout)) as FalseLine[] | null) : null
}
