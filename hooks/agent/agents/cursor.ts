import path from 'node:path'
import { fieldAt, stringsOf, textAt } from '../../../daemon/support/fields.js'
import { commandAndArgs, matcherOf, readLikeClaude, TIMEOUT_SECONDS } from './common.js'
import type { HookedAgent, ToolKind } from './types.js'

const TOOLS: Record<string, ToolKind> = { Write: 'edit', Delete: 'command', Shell: 'command', Read: 'read' }
const NOT_RUN = "This follows Cursor's documentation, and has not been run against Cursor."

export const cursor: HookedAgent = {
  id: 'cursor',
  name: 'Cursor',
  programs: ['cursor', 'cursor-agent'],
  events: { sessionStart: undefined, postToolUse: matcherOf(TOOLS) },
  startEvents: ['sessionStart'],
  tools: TOOLS,
  read: input => ({
    ...readLikeClaude(input),
    session: textAt(input, 'conversation_id'),
    // It is often there, and empty.
    cwd: textAt(input, 'cwd') || stringsOf(fieldAt(input, 'workspace_roots'))[0],
  }),
  reply: text => ({ additional_context: text }),
  hooks: { user: 'hooks.json', project: '.cursor/hooks.json', format: { kind: 'list', timeout: TIMEOUT_SECONDS } },
  server: { files: folders => [path.join(folders.cursor, 'mcp.json')], key: 'mcpServers', entry: commandAndArgs },
  notes: { user: NOT_RUN, project: NOT_RUN },
}
