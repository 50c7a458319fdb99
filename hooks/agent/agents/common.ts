import { textAt } from '../../../daemon/support/fields.js'
import type { HookInput, ToolKind } from './types.js'

/* Most agents have copied the input and output of Claude Code's hooks. */

/** The agent's own limit, behind the hook's shorter deadline. */
export const TIMEOUT_SECONDS = 10

export function matcherOf(tools: Record<string, ToolKind>): string {
  return Object.keys(tools).join('|')
}

export function readLikeClaude(input: unknown): HookInput {
  const argument = (key: string): string | undefined => textAt(input, 'tool_input', key)
  return {
    event: textAt(input, 'hook_event_name'),
    session: textAt(input, 'session_id'),
    subagent: textAt(input, 'agent_id'),
    cwd: textAt(input, 'cwd'),
    tool: textAt(input, 'tool_name'),
    file: argument('file_path') ?? argument('notebook_path'),
    skill: argument('skill') ?? argument('name'),
  }
}

export function replyLikeClaude(additionalContext: string, hookEventName: string): object {
  return { hookSpecificOutput: { hookEventName, additionalContext } }
}

export function commandAndArgs(command: string, args: string[]): Record<string, unknown> {
  return { command, args }
}
