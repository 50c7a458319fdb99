import type { AgentFolders } from '../../../config/paths.js'

/** What a tool does, as far as memory files are concerned. `command` may change any file; `enter` moves to another checkout. */
export type ToolKind = 'edit' | 'command' | 'read' | 'skill' | 'enter'

/** The events that memd hooks, each with the matcher that it is installed under. */
export type HookEvents = Record<string, string | undefined>

/** What a hook gets on stdin, under common names. Anything may be missing. */
export interface HookInput {
  event?: string
  session?: string
  subagent?: string
  cwd?: string
  tool?: string
  /** Absolute, or relative to `cwd`. */
  file?: string
  skill?: string
}

/** How hooks are written down. `groups` and `list` share a file with the user's settings; the others are files of memd's own. */
export type HookFormat =
  /** Claude Code's: for each event a list of groups, each with a matcher and its hooks. */
  | { kind: 'groups'; timeout: number }
  /** Cursor's: for each event a list of hooks. */
  | { kind: 'list'; timeout: number }
  | { kind: 'copilot'; timeout: number }
  | { kind: 'opencode' }

export interface ServerPlace {
  /** Absolute. The first that exists is used, or else the first. */
  files: (folders: AgentFolders) => string[]
  /** The table or object that lists the servers. */
  key: string
  entry: (command: string, args: string[]) => Record<string, unknown>
}

/** An agent that memd can speak to. */
export interface HookedAgent {
  /** As in `daemon/sources/agents/`, which says what it loads. */
  id: Exclude<keyof AgentFolders, 'claudeState'>
  name: string
  /** Its commands, by which `memd init` finds it. */
  programs: string[]
  events: HookEvents
  /** Those of `events` that begin a conversation. The others follow a tool. */
  startEvents: string[]
  tools: Record<string, ToolKind>
  read: (input: unknown) => HookInput
  /** The JSON that puts the text before the model. */
  reply: (text: string, event: string) => object
  /** `user` is below the agent's own folder, and `project` below the repository's root. */
  hooks: { user: string; project: string; format: HookFormat }
  server: ServerPlace
  /** The setting in the hooks' file, and its value, that keeps all hooks from running. */
  offSwitch?: { keys: string[]; value: boolean }
  /** What the user has to do or know after an install. memd never grants an agent's trust itself. */
  notes?: { user?: string; project?: string }
}
