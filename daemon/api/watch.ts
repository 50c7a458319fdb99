import fs from 'node:fs'
import path from 'node:path'
import { loadConfig } from '../../config/load.js'
import { expandHome, type Paths } from '../../config/paths.js'
import { dropFromScoreCache } from '../audits/score/cache.js'
import { locate } from '../repo/git/locate.js'
import { assertUsable, linkedRootsOf, mainRootOf } from '../repo/git/worktrees.js'
import { MemdError } from '../support/errors.js'
import { type Workspace, worktreeStateDir } from '../verify/workspace.js'
import type { Host } from './host.js'
import { changeWatchedRoots, watchedRoots } from './watch-list.js'

export interface WatchChange {
  root: string
  /** False when the list was that way already. */
  changed: boolean
}

export interface WatchedWorktree {
  root: string
  /** For a linked worktree, the root on the watch list. */
  worktreeOf?: string
}

/** Lists the repository once, whichever of its worktrees holds `cwd`. */
export async function watch({ paths }: Host, { cwd }: { cwd: string }): Promise<WatchChange> {
  const location = await locate(cwd)
  await assertUsable(location)
  const listed = await listedRootOf(paths, cwd)
  if (listed) return { root: listed, changed: false }
  const root = mainRootOf(location)
  await changeWatchedRoots(paths, roots => [...roots, root])
  return { root, changed: true }
}

/** `cwd` may be a listed root that no longer exists. `remaining` counts the repositories still watched. */
export async function unwatch({ paths, now }: Host, { cwd }: { cwd: string }): Promise<WatchChange & { remaining: number }> {
  const listed = watchedRoots(paths).includes(cwd) ? cwd : await listedRootOf(paths, cwd)
  const root = listed ?? (await locate(cwd)).root
  if (listed) await changeWatchedRoots(paths, roots => roots.filter(other => other !== listed))
  // Nothing would renew its scores, and they feed a reward.
  await dropFromScoreCache(expandHome((await loadConfig(paths)).config.cachePath, paths), root, now())
  return { root, changed: listed !== undefined, remaining: watchedRoots(paths).length }
}

/** Each listed root, there or not, followed by the linked worktrees that it has now. */
export async function watchedWorktrees(paths: Paths): Promise<WatchedWorktree[]> {
  const found = new Map<string, WatchedWorktree>()
  for (const root of watchedRoots(paths)) {
    found.set(root, { root })
    const linked = await locate(root)
      .then(location => (location.root === root ? linkedRootsOf(location) : []))
      .catch(() => [])
    for (const other of linked) if (!found.has(other)) found.set(other, { root: other, worktreeOf: root })
  }
  return [...found.values()]
}

/** Throws when the root is gone or no longer a root, rather than settle for a repository further up. */
export async function watchedWorkspace(host: Host, root: string): Promise<Workspace> {
  if (!fs.existsSync(root)) throw new MemdError('the folder was deleted or moved; run memd unwatch on it, and memd init in its new place')
  const workspace = await host.workspace(root)
  if (workspace.root !== root) throw new MemdError(`it now belongs to ${workspace.root}; run memd unwatch on it`)
  return workspace
}

/** Deletes the state of a worktree that was removed, but for its undo history, which may reach files elsewhere. */
export function discardIfRemoved(paths: Paths, root: string): void {
  // With the folder above it gone too, the disk may only be unmounted.
  if (!fs.existsSync(root) && fs.existsSync(path.dirname(root))) discardState(worktreeStateDir(paths, root))
}

/** Returns the files of undo history, which stay. */
export function discardState(folder: string): string[] {
  const files = fs.existsSync(folder) ? fs.readdirSync(folder).map(name => path.join(folder, name)) : []
  const kept = files.filter(file => path.basename(file).startsWith('undo'))
  for (const file of kept.length > 0 ? files : [folder]) if (!kept.includes(file)) fs.rmSync(file, { recursive: true, force: true })
  return kept
}

export async function listedRootOf(paths: Paths, cwd: string): Promise<string | undefined> {
  const { root } = await locate(cwd)
  const known = (await watchedWorktrees(paths)).find(worktree => worktree.root === root)
  return known && (known.worktreeOf ?? known.root)
}
