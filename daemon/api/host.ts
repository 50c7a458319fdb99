import type { Paths } from '../../config/paths.js'
import { locate } from '../repo/git/locate.js'
import { cached } from '../support/collections.js'
import { ensurePrivateDir } from '../support/files.js'
import { Workspace } from '../verify/workspace.js'

/** What API methods run in. The daemon keeps one alive, which is all that makes it faster; a command makes its own. */
export class Host {
  readonly #workspaces = new Map<string, Workspace>()

  constructor(
    readonly paths: Paths,
    readonly now: () => Date = () => new Date(),
  ) {
    ensurePrivateDir(paths.stateDir)
  }

  /** The worktree that holds `cwd`; outside git, that folder itself. */
  async workspace(cwd: string): Promise<Workspace> {
    const location = await locate(cwd)
    const key = `${location.root}\0${location.commonDir ?? ''}`
    return cached(this.#workspaces, key, () => new Workspace(location, this.paths, this.now))
  }

  /** Drops the caches that these worktrees have in memory. */
  forget(isUnwanted: (root: string) => boolean): void {
    for (const [key, workspace] of this.#workspaces) if (isUnwanted(workspace.root)) this.#workspaces.delete(key)
  }
}
