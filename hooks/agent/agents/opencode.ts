import path from 'node:path'
import { readLikeClaude } from './common.js'
import type { HookedAgent } from './types.js'

/** It has plugins in place of hooks. memd's plugin calls the hook as Claude Code would. */
export const opencode: HookedAgent = {
  id: 'opencode',
  name: 'OpenCode',
  programs: ['opencode'],
  events: { SessionStart: undefined, PostToolUse: undefined },
  startEvents: ['SessionStart'],
  tools: { edit: 'edit', write: 'edit', apply_patch: 'command', bash: 'command', read: 'read', skill: 'skill' },
  read: readLikeClaude,
  reply: text => ({ text }),
  hooks: { user: 'plugins/memd.js', project: '.opencode/plugins/memd.js', format: { kind: 'opencode' } },
  server: {
    files: folders => ['opencode.json', 'opencode.jsonc'].map(name => path.join(folders.opencode, name)),
    key: 'mcp',
    entry: (command, args) => ({ type: 'local', command: [command, ...args] }),
  },
}
