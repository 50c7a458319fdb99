import type { GitHook } from '../../../daemon/repo/git/head-move.js'

/** One git hook of one worktree. Paths are absolute. */
export interface HookSite {
  hook: GitHook
  root: string
  commonDir: string
  /** The file that git runs. It may not exist. */
  script: string
}

/** Support for one way of managing hooks. */
export interface HookManager {
  name: string
  owns(site: HookSite): boolean
  /** The file in which memd's line belongs. */
  target(site: HookSite): string
  /** Adds the line to `file`, the target, or throws `CannotHook`. */
  add(file: string, site: HookSite): void
  /** Why git would not reach a line that is in place, with the way to mend it. */
  obstacle?(site: HookSite): string | undefined
  /** Removes the obstacle, where memd can do that without overruling the user. */
  activate?(site: HookSite): Promise<void>
}
