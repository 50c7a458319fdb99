import fs from 'node:fs'
import path from 'node:path'
import { displayPath, type Paths, relativeInside } from '../../config/paths.js'
import { watchedRoots } from '../../daemon/api/watch-list.js'
import { hooksFolderOf } from '../../daemon/repo/git/hooks-folder.js'
import { locate } from '../../daemon/repo/git/locate.js'
import { unique } from '../../daemon/support/collections.js'
import { errorCode, MemdError } from '../../daemon/support/errors.js'
import { withLock } from '../../daemon/support/lock.js'
import { CannotHook, isBrokenByOwnLine, readHook, removeFrom } from './hook-files.js'
import { hookCommand } from './hook-line.js'
import { installLauncher, readInstallation, removeLauncher, writeInstallation } from './launcher.js'
import { type ManagedSite, sitesOf } from './sites.js'

export interface HookChanges {
  /** As shown to the user. */
  changed: string[]
  /** Those of them that lie outside the git directory, where git may track them or other repositories use them. */
  shared: string[]
}

export interface HookInstall extends HookChanges {
  managers: string[]
  /** For each hook that cannot run: why, and what to do. */
  refusals: string[]
}

/** pre-commit and lefthook rename a hook that they find in their way. */
const RENAMED_BY_MANAGERS = ['', '.legacy', '.old']

/** Safe to repeat: it adds only what is missing. */
export function installHooks(cwd: string, paths: Paths): Promise<HookInstall> {
  return inTurn(paths, () => install(cwd, paths))
}

/** Covers all worktrees of the repository. A line that came with the repository, from a teammate's install, stays. */
export function uninstallHooks(cwd: string, paths: Paths): Promise<HookChanges> {
  return inTurn(paths, () => uninstall(cwd, paths))
}

/** Two installs at once would both find the line missing, and both add it. */
function inTurn<T>(paths: Paths, work: () => Promise<T>): Promise<T> {
  return withLock(path.join(paths.stateDir, 'git-hooks'), work)
}

async function install(cwd: string, paths: Paths): Promise<HookInstall> {
  const { root, commonDir } = await gitLocation(cwd)
  const sites = await sitesOf(root, commonDir)
  const earlier = readInstallation(commonDir)?.edited ?? []
  // Recorded first, so that an uninstall also finds the lines of an install that was cut short.
  installLauncher(commonDir, [...earlier, ...sites.filter(site => !site.hasLine).map(site => site.target)])

  const edited: string[] = []
  const refusals: string[] = []
  for (const site of sites) {
    try {
      if (await hookUp(site)) edited.push(site.target)
      const obstacle = site.manager.obstacle?.(site)
      if (obstacle) refusals.push(obstacle)
    } catch (error) {
      if (!(error instanceof CannotHook) && !errorCode(error)) throw error
      const cause = error instanceof CannotHook ? error.message : `cannot be written (${errorCode(error)})`
      refusals.push(`${displayPath(site.target, root, paths)} ${cause}; have ${site.hook} run: ${hookCommand(site.hook)}`)
    }
  }
  installLauncher(commonDir, [...earlier, ...edited])
  return { ...describe(edited, root, commonDir, paths), managers: unique(sites.map(site => site.manager.name)), refusals: unique(refusals) }
}

async function uninstall(cwd: string, paths: Paths): Promise<HookChanges> {
  const { root, commonDir } = await gitLocation(cwd)
  const edited = await handOverSharedHooks(readInstallation(commonDir)?.edited ?? [], commonDir, paths)
  const restored = edited.flatMap(file =>
    unique([file.replace(/\.legacy$/, ''), ...RENAMED_BY_MANAGERS.map(suffix => file + suffix)]).filter(removeFrom),
  )
  removeLauncher(commonDir)
  return describe(restored, root, commonDir, paths)
}

async function gitLocation(cwd: string): Promise<{ root: string; commonDir: string }> {
  const { root, commonDir } = await locate(cwd)
  if (!commonDir) throw new MemdError(`${root} is not a git repository, so it has no hooks; run git init first`)
  return { root, commonDir }
}

/** Returns whether it added the line. */
async function hookUp(site: ManagedSite): Promise<boolean> {
  if (leadsOutOfWorktree(site)) throw new CannotHook('lies behind a link that leads out of the repository')
  if (isBrokenByOwnLine(readHook(site.target) ?? '')) removeFrom(site.target)
  if (!site.hasLine) site.manager.add(site.target, site)
  if (site.manager.obstacle?.(site)) await site.manager.activate?.(site)
  return !site.hasLine
}

/** A link inside the git directory is the user's own; one in the work tree came with the repository. */
function leadsOutOfWorktree({ root, commonDir, target }: ManagedSite): boolean {
  if (relativeInside(root, target) === undefined || relativeInside(commonDir, target) !== undefined) return false
  let folder = path.dirname(target)
  while (!fs.existsSync(folder)) folder = path.dirname(folder)
  return relativeInside(root, fs.realpathSync(folder)) === undefined
}

/** Under a global `core.hooksPath`, another repository may still need the lines. It inherits them; the rest are returned. */
async function handOverSharedHooks(edited: string[], ownDir: string, paths: Paths): Promise<string[]> {
  let remaining = edited
  for (const root of watchedRoots(paths)) {
    const { commonDir } = await locate(root).catch(() => ({ commonDir: undefined }))
    const other = commonDir && commonDir !== ownDir && readInstallation(commonDir)
    if (!other) continue
    const folder = await hooksFolderOf(root).catch(() => undefined)
    const shared = remaining.filter(file => path.dirname(file) === folder)
    if (shared.length > 0) writeInstallation(commonDir, { ...other, edited: [...other.edited, ...shared] })
    remaining = remaining.filter(file => !shared.includes(file))
  }
  return remaining
}

function describe(files: string[], root: string, commonDir: string, paths: Paths): HookChanges {
  const show = (list: string[]): string[] => unique(list).map(file => displayPath(file, root, paths))
  return { changed: show(files), shared: show(files.filter(file => relativeInside(commonDir, file) === undefined)) }
}
