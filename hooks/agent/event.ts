import fs from 'node:fs'
import path from 'node:path'
import { parseLine } from '../../daemon/api/protocol.js'
import { textAt } from '../../daemon/support/fields.js'

/** The events that memd hooks, each with the matcher it is installed under. A shell command can move or delete files too. */
export const MATCHERS = { SessionStart: undefined, PostToolUse: 'Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell' }

export interface AgentEvent {
  name: keyof typeof MATCHERS
  conversation: string
  /** Where to look for the repository. */
  folder: string
  /** Absolute. Unknown after a shell command. */
  edited?: string
}

/** Undefined for input that is not one of those events as Claude Code documents them. */
export function parseEvent(stdin: string): AgentEvent | undefined {
  const input = parseLine<unknown>(stdin)
  const [name, conversation, cwd] = ['hook_event_name', 'session_id', 'cwd'].map(key => textAt(input, key))
  if ((name !== 'SessionStart' && name !== 'PostToolUse') || !conversation || !cwd || !path.isAbsolute(cwd)) return undefined
  const file = textAt(input, 'tool_input', 'file_path') ?? textAt(input, 'tool_input', 'notebook_path')
  if (file === undefined) return { name, conversation, folder: nearestFolder(cwd) }
  const edited = path.resolve(cwd, file)
  return { name, conversation, folder: nearestFolder(path.dirname(edited)), edited }
}

/** The command may have moved the folder that it ran in. */
function nearestFolder(folder: string): string {
  return fs.existsSync(folder) || folder === path.dirname(folder) ? folder : nearestFolder(path.dirname(folder))
}
