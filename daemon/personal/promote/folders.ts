import path from 'node:path'
import { expandHome, type Paths } from '../../../config/paths.js'
import type { Location } from '../../repo/git/locate.js'
import { mainRootOf } from '../../repo/git/worktrees.js'
import { unique } from '../../support/collections.js'
import { textAt } from '../../support/fields.js'
import { isFolder, mayBeFolder, namesIn, readJson } from '../shared/files.js'
import { dashed, folderNamesOf } from './folder-name.js'

export const LOCAL_SETTINGS = '.claude/settings.local.json'

function projectsFolder(paths: Paths): string {
  return path.join(paths.claudeDir, 'projects')
}

/**
 * Where the repository's auto-memory may be, whether or not it exists yet. Settings that a repository has checked in
 * must not name a place to write, so the caller says whether its local settings are the user's own.
 */
export function memoryFoldersOf(paths: Paths, location: Location, trustsLocalSettings: boolean): string[] {
  const local = trustsLocalSettings ? configuredFolder(path.join(location.root, LOCAL_SETTINGS), paths) : undefined
  const configured = local ?? configuredFolder(path.join(paths.claudeDir, 'settings.json'), paths)
  if (configured) return [configured]
  const projects = projectsFolder(paths)
  const existing = namesIn(projects)
  const names = paths.claudeProjectName
    ? [paths.claudeProjectName]
    : [mainRootOf(location), location.root].flatMap(root => folderNamesOf(root, existing))
  return unique(names).map(name => path.join(projects, name, 'memory'))
}

export function allMemoryFolders(paths: Paths): string[] {
  const projects = projectsFolder(paths)
  return namesIn(projects)
    .map(name => path.join(projects, name, 'memory'))
    .filter(folder => mayBeFolder(folder, paths))
}

/** A folder's name cannot be decoded, but the disk can be searched for the one path that gives it. */
export function findRootOf(memoryFolder: string): string | undefined {
  const name = path.basename(path.dirname(memoryFolder))
  const search = (folder: string): string[] =>
    namesIn(folder).flatMap(child => {
      const next = path.join(folder, child)
      if (dashed(next) === name) return isFolder(next) ? [next] : []
      return name.startsWith(`${dashed(next)}-`) ? search(next) : []
    })
  const [root, rival] = search(path.parse(memoryFolder).root)
  return rival === undefined ? root : undefined
}

function configuredFolder(settingsFile: string, paths: Paths): string | undefined {
  const folder = expandHome(textAt(readJson(settingsFile), 'autoMemoryDirectory') ?? '', paths)
  return path.isAbsolute(folder) ? path.resolve(folder) : undefined
}
