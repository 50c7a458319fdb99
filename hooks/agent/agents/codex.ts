import path from 'node:path'
import { commandAndArgs, matcherOf, readLikeClaude, replyLikeClaude, TIMEOUT_SECONDS } from './common.js'
import type { HookedAgent, ToolKind } from './types.js'

// One patch may change, move and delete several files.
const TOOLS: Record<string, ToolKind> = { Bash: 'command', apply_patch: 'command' }
const TRUST = 'Codex skips new hooks without a word until you trust them. Start codex and review them under /hooks.'

export const codex: HookedAgent = {
  id: 'codex',
  name: 'Codex',
  programs: ['codex'],
  events: { SessionStart: undefined, PostToolUse: matcherOf(TOOLS) },
  startEvents: ['SessionStart'],
  tools: TOOLS,
  read: readLikeClaude,
  reply: replyLikeClaude,
  hooks: { user: 'hooks.json', project: '.codex/hooks.json', format: { kind: 'groups', timeout: TIMEOUT_SECONDS } },
  server: { files: folders => [path.join(folders.codex, 'config.toml')], key: 'mcp_servers', entry: commandAndArgs },
  notes: { user: TRUST, project: `${TRUST} The project must be trusted too, and each teammate is asked.` },
}
