import { matcherOf, readLikeClaude, replyLikeClaude, TIMEOUT_SECONDS } from './common.js'
import type { HookedAgent, HookEvents, ToolKind } from './types.js'

const SHELLS: Record<string, ToolKind> = { Bash: 'command', PowerShell: 'command' }

const TOOLS: Record<string, ToolKind> = {
  Edit: 'edit',
  MultiEdit: 'edit',
  Write: 'edit',
  NotebookEdit: 'edit',
  ...SHELLS,
  // What a subagent broke is still false in the copy of the file that its parent holds.
  Agent: 'command',
  Read: 'read',
  Skill: 'skill',
  EnterWorktree: 'enter',
}

/** For the settings and the plugin alike. A command that exits non-zero fires only PostToolUseFailure. */
export const CLAUDE_EVENTS: HookEvents = {
  SessionStart: undefined,
  SubagentStart: undefined,
  PostToolUse: matcherOf(TOOLS),
  PostToolUseFailure: matcherOf(SHELLS),
}

export const claude: HookedAgent = {
  id: 'claude',
  name: 'Claude Code',
  programs: ['claude'],
  events: CLAUDE_EVENTS,
  startEvents: ['SessionStart', 'SubagentStart'],
  tools: TOOLS,
  read: readLikeClaude,
  reply: replyLikeClaude,
  hooks: { user: 'settings.json', project: '.claude/settings.json', format: { kind: 'groups', timeout: TIMEOUT_SECONDS } },
  server: { files: ({ claudeState }) => [claudeState], key: 'mcpServers', entry: (command, args) => ({ type: 'stdio', command, args }) },
  offSwitch: { keys: ['disableAllHooks'], value: true },
  notes: { project: 'Claude Code runs them once you have trusted this folder.' },
}
