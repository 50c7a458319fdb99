import type { Import } from '../markdown/imports.js'
import type { Problem } from '../model/problem.js'
import type { Loading, MemoryFile, Unreached } from '../model/source.js'

export interface Sources {
  /** Sorted by path. */
  files: MemoryFile[]
  /** As in `Verification`. */
  settings?: MemoryFile[]
  unreached: Unreached[]
  problems: Problem[]
  /** One for each way in which an agent would load a file that memd cannot read. */
  unread?: Pick<MemoryFile, 'path' | 'scope'>[]
}

export type Fields = Record<string, unknown>

/** How much of a file an agent reads. */
export interface Cap {
  /** Completes "past …" in a report. */
  name: string
  lines?: number
  bytes?: number
  characters?: number
  /** The files of the folders above count towards it. */
  shared?: boolean
  /** Frontmatter and comments on lines of their own do not count. */
  visibleOnly?: boolean
}

/** Where an agent looks for memory. */
export interface Place {
  /** From the folder that the file speaks of. The user's own start with `~/`, `$CLAUDE_CONFIG_DIR/` or `$CODEX_HOME/`. */
  glob: string
  /** By default `instructions`. */
  kind?: MemoryFile['kind']
  /** By default `always`. Below the root, `always` turns into `on-demand`. */
  loading?: Loading | ((frontmatter: Fields) => Loading)
  /** How the files that it imports load. By default as it does itself, and those of a skill `never`. */
  imports?: Loading
  rootOnly?: boolean
  /** Globs of this agent's places that are loaded instead, if one has a file in the same folder. */
  hiddenBy?: string[]
  /** They also hide it from the folders above. */
  hiddenFromAbove?: boolean
  /** Only this agent reads the hiding file, so whoever wrote it uses this agent and should hear of the loss. */
  warnWhenHidden?: boolean
  /** Why a file here is never loaded. */
  trap?: string
  cap?: Cap
}

/** Settings files as plain data. A missing or broken one is empty. */
export interface Settings {
  project(path: string): Promise<Fields>
  user(path: string): Promise<Fields>
}

/** How an agent reads `@path`. */
export interface Imports {
  hops: number
  /** Why it takes this `@path` for plain text, if it does. */
  overlooks?: (written: Import) => string | undefined
  /** `@file.md#part` loads the file. */
  dropsFragment?: boolean
}

/**
 * `gitignore`: a glob with a slash inside starts at the root, any other at any depth, and one that opens with `./` matches nothing.
 * The others treat all globs alike.
 */
export type GlobMatching = 'gitignore' | 'from-root' | 'any-depth'

/** The globs in the frontmatter of an agent's rules, which say for which files a rule loads. */
export interface RuleGlobs {
  folder: string
  key: string
  /** Left out where the agent's makers do not say. */
  matching?: GlobMatching
  /** The frontmatter loads the rule in another way, so the globs decide nothing. */
  ignoredIf?: (frontmatter: Fields) => boolean
}

export interface Agent {
  id: string
  /** For each file, the first place that matches counts. */
  places: Place[] | ((settings: Settings) => Promise<Place[]>)
  userPlaces?: Place[]
  imports?: Imports
  ruleGlobs?: RuleGlobs
  /** Globs of absolute paths that its settings switch off. */
  excludes?: (settings: Settings) => Promise<string[]>
}
