import fs from 'node:fs'
import type { Paths } from '../../config/paths.js'
import { locate } from '../repo/git/locate.js'
import { linkedRootsOf } from '../repo/git/worktrees.js'
import { MemdError } from '../support/errors.js'
import { watchedRoots } from './watch-list.js'

/**
 * The root of the checkout that holds a folder which an agent has named. Without git it must be a project that the user chose, by
 * starting the agent in it (`own`) or watching it, since a home or download folder would take long to list.
 */
export async function checkoutOf(paths: Paths, folder: string, own: string): Promise<string> {
  const { root, gitDir } = await locate(folder)
  if (gitDir || watchedRoots(paths).includes(root) || (fs.existsSync(own) && fs.realpathSync(own) === root)) return root
  throw new MemdError(`${folder} is not in a git repository, and memd does not watch it; give a folder of the project, or none`)
}

export async function hasOtherWorktrees(cwd: string): Promise<boolean> {
  return fs.existsSync(cwd) && linkedRootsOf(await locate(cwd)).length > 0
}

/** The other worktree of `own`'s repository that one of the folders is in. Undefined while one of them is in `own`'s checkout. */
export async function worktreeAmong(folders: string[], own: string): Promise<string | undefined> {
  const { root, commonDir } = await locate(own)
  const locations = await Promise.all(folders.map(folder => locate(folder).catch(() => undefined)))
  if (!commonDir || locations.some(location => location?.root === root)) return undefined
  return locations.find(location => location?.commonDir === commonDir)?.root
}
