import fs from 'node:fs'
import path from 'node:path'
import { type Paths, relativeInside } from '../../../config/paths.js'
import { followLinks } from '../../queue/guard.js'
import { locate } from '../../repo/git/locate.js'
import { isAgentsPlace } from '../../sources/agents/is-place.js'

export interface FilePlace {
  root: string
  /** From the root, with links followed. */
  path: string
}

/**
 * The worktree that holds a file, which need not be saved yet. Without git, that is the first of the editor's `folders` that
 * holds it, or else its own. Undefined for a file that can be no project's memory.
 */
export async function placeOf(file: string, folders: string[], paths: Paths): Promise<FilePlace | undefined> {
  const real = followLinks(file)
  // What the user's own files say is meant for all repositories, and not of the one that may hold them.
  if (real === undefined || relativeInside(followLinks(paths.claudeDir) ?? paths.claudeDir, real) !== undefined) return undefined
  let folder = path.dirname(real)
  while (!fs.existsSync(folder)) folder = path.dirname(folder)
  const location = await locate(folder)
  const opened = folders.flatMap(one => followLinks(one) ?? []).find(one => relativeInside(one, real) !== undefined)
  const root = location.gitDir ? location.root : (opened ?? folder)
  const inside = relativeInside(root, real)
  // Without git the whole folder is walked, which a stray note in the home folder must not set off.
  return inside && (location.gitDir || (await isAgentsPlace(inside))) ? { root, path: inside } : undefined
}
