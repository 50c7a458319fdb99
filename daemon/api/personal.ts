import path from 'node:path'
import { type Paths, relativeInside } from '../../config/paths.js'
import { ltmFolders } from '../personal/ltm/locate.js'
import { isFolder } from '../personal/shared/files.js'
import { memoryFoldersOf } from '../personal/promote/folders.js'
import { memoryNamesIn } from '../personal/promote/memories.js'
import { locate } from '../repo/git/locate.js'
import { unique } from '../support/collections.js'
import type { Workspace } from '../verify/workspace.js'
import type { Host } from './host.js'
import { projectsOf, queueLtm, queuePromote, runLtm, runPromote } from './personal-audits.js'

/** Audits the long-term memory and the auto-memory of these repositories, and queues what it finds. */
export async function auditPersonalMemory(host: Host, workspaces: Workspace[]): Promise<void> {
  const basis = { roots: workspaces.map(workspace => workspace.root) }
  await queueLtm(host, await runLtm(host, basis), basis)
  const projects = (await Promise.all(workspaces.map(workspace => projectsOf(workspace).catch(() => [])))).flat()
  // Worktrees share a folder, and the first of them stands for all.
  const distinct = projects.filter((project, at) => projects.findIndex(other => other.folder === project.folder) === at)
  await queuePromote(host, await runPromote(host, distinct))
}

/** The folders to watch, each without what lies below it. For one that does not exist yet, that is the folder in which it will appear. */
export async function personalMemoryFolders(paths: Paths, roots: string[]): Promise<string[]> {
  const locations = (await Promise.all(roots.map(root => locate(root).catch(() => [])))).flat()
  const saved = locations.flatMap(location => [true, false].flatMap(trusts => memoryFoldersOf(paths, location, trusts)))
  const nested = saved.flatMap(folder => memoryNamesIn(folder).map(name => path.dirname(path.join(folder, name))))
  const nearest = (folder: string): string => (isFolder(folder) || folder === path.dirname(folder) ? folder : nearest(path.dirname(folder)))
  // The home folder changes too often to be worth a watch; the daemon's timer finds what appears there.
  return unique([...Object.values(ltmFolders(paths)), ...saved, ...nested].map(nearest)).filter(
    folder => relativeInside(folder, paths.home) === undefined,
  )
}
