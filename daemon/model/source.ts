import type { Document } from './document.js'

export type Loading = 'always' | 'on-demand' | 'never'

export interface MemoryFile {
  /** Relative with `/` inside the repository, `~/…` for the user's own. A symlinked file has its target's path. */
  path: string
  /** Symlinks that lead to it. */
  aliases: string[]
  /** Skills, subagents and commands describe tasks, often in other projects; the rest describe this repository. */
  kind: 'instructions' | 'rule' | 'skill' | 'import' | 'personal' | 'settings'
  /** The folder whose code the file speaks of, '' for the root. `pkg/.claude/CLAUDE.md` has `pkg`. */
  scope: string
  agents: string[]
  loadedBy: Record<string, Loading>
  /** The most eager of `loadedBy`. */
  loaded: Loading
  importedBy: string[]
  /** Bytes ÷ 4. */
  tokens: number
  /**
   * Set for a file that does not describe this project as it is. In a fixture or template it is `certain` if that has its own
   * manifest, and `possible` if its anchors must decide. A record of earlier work is `past`.
   */
  foreign?: 'certain' | 'possible' | 'past'
  document: Document
}

/** Text that never reaches the agent it was written for. */
export interface Unreached {
  file: string
  line: number
  agent: string
  reason: string
}

/** What makes an agent load a file on demand: using a skill, or opening a file at or below `path` that matches one of `globs` from there. */
export type LoadTrigger = { skill: string } | { path: string; globs?: string[] }
