import path from 'node:path'
import { parseLine } from '../../../daemon/api/protocol.js'
import { fieldAt, textAt } from '../../../daemon/support/fields.js'
import { matcherOf, TIMEOUT_SECONDS } from './common.js'
import type { HookedAgent, HookInput, ToolKind } from './types.js'

const TOOLS: Record<string, ToolKind> = {
  create: 'edit',
  edit: 'edit',
  apply_patch: 'command',
  bash: 'command',
  view: 'read',
  skill: 'skill',
}

/** The input names no event. A tool's arguments are an object, or in the documented form a string of JSON. */
function read(input: unknown): HookInput {
  const tool = textAt(input, 'toolName')
  const given = fieldAt(input, 'toolArgs')
  const args = typeof given === 'string' ? parseLine<unknown>(given) : given
  return {
    event: tool === undefined ? 'sessionStart' : 'postToolUse',
    session: textAt(input, 'sessionId'),
    cwd: textAt(input, 'cwd'),
    tool,
    file: textAt(args, 'path'),
    skill: textAt(args, 'skill'),
  }
}

export const copilot: HookedAgent = {
  id: 'copilot',
  name: 'Copilot CLI',
  programs: ['copilot'],
  events: { sessionStart: undefined, postToolUse: matcherOf(TOOLS) },
  startEvents: ['sessionStart'],
  tools: TOOLS,
  read,
  reply: additionalContext => ({ additionalContext }),
  hooks: { user: 'hooks/memd.json', project: '.github/hooks/memd.json', format: { kind: 'copilot', timeout: TIMEOUT_SECONDS } },
  server: {
    files: folders => [path.join(folders.copilot, 'mcp-config.json')],
    key: 'mcpServers',
    entry: (command, args) => ({ type: 'stdio', command, args, tools: ['*'] }),
  },
  notes: { project: 'Copilot CLI runs them once you have trusted this folder.' },
}
