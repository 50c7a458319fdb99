import fs from 'node:fs'
import path from 'node:path'
import { parseLine } from '../../daemon/api/protocol.js'
import type { HookedAgent, ToolKind } from './agents/types.js'

export interface AgentEvent {
  agent: HookedAgent
  /** As the agent calls it. */
  name: string
  /** Entering another checkout is a start too, since that has memory files of its own. */
  kind: 'start' | Exclude<ToolKind, 'enter'>
  /** Each subagent has its own. */
  conversation: string
  /** Where to look for the repository. */
  folder: string
  /** Absolute: the file that was edited or read. */
  file?: string
  skill?: string
}

/** Undefined for input that is not one of the agent's hooked events. */
export function parseEvent(agent: HookedAgent, stdin: string): AgentEvent | undefined {
  const { event: name = '', session, subagent, cwd, tool = '', file, skill } = agent.read(parseLine<unknown>(stdin))
  if (!Object.hasOwn(agent.events, name) || !session || !cwd || !path.isAbsolute(cwd)) return undefined
  const kind = Object.hasOwn(agent.tools, tool) ? agent.tools[tool] : undefined
  // With the agent's id, since some agents also run Claude Code's hooks and then drop what those say.
  const event = { agent, name, conversation: JSON.stringify([agent.id, session, subagent]), folder: nearestFolder(cwd) }
  if (agent.startEvents.includes(name) || kind === 'enter') return { ...event, kind: 'start' }
  if (kind === 'skill') return { ...event, kind, skill }
  if (kind === 'command' || (kind === 'edit' && !file)) return { ...event, kind: 'command' }
  if (!kind || !file) return undefined
  const absolute = path.resolve(cwd, file)
  // An edit concerns the file's own repository. Reading loads memory only from the one in which the agent works.
  return { ...event, kind, file: absolute, folder: kind === 'edit' ? nearestFolder(path.dirname(absolute)) : event.folder }
}

/** The command may have moved the folder that it ran in. */
function nearestFolder(folder: string): string {
  return fs.existsSync(folder) || folder === path.dirname(folder) ? folder : nearestFolder(path.dirname(folder))
}
