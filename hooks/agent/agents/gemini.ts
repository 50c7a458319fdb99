import path from 'node:path'
import { commandAndArgs, matcherOf, readLikeClaude, replyLikeClaude, TIMEOUT_SECONDS } from './common.js'
import type { HookedAgent, ToolKind } from './types.js'

const TOOLS: Record<string, ToolKind> = {
  write_file: 'edit',
  replace: 'edit',
  run_shell_command: 'command',
  read_file: 'read',
  activate_skill: 'skill',
}

export const gemini: HookedAgent = {
  id: 'gemini',
  name: 'Gemini CLI',
  programs: ['gemini'],
  events: { SessionStart: undefined, AfterTool: matcherOf(TOOLS) },
  startEvents: ['SessionStart'],
  tools: TOOLS,
  read: readLikeClaude,
  reply: replyLikeClaude,
  // Its timeout counts milliseconds.
  hooks: { user: 'settings.json', project: '.gemini/settings.json', format: { kind: 'groups', timeout: TIMEOUT_SECONDS * 1000 } },
  server: { files: folders => [path.join(folders.gemini, 'settings.json')], key: 'mcpServers', entry: commandAndArgs },
  offSwitch: { keys: ['hooksConfig', 'enabled'], value: false },
  notes: {
    user: 'Gemini CLI starts MCP servers only in folders that you have trusted.',
    project: 'Gemini CLI runs them once you have trusted this folder, and warns each teammate that the project has new hooks.',
  },
}
