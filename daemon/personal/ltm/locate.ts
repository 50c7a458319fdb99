import path from 'node:path'
import type { Paths } from '../../../config/paths.js'
import type { Location } from '../../repo/git/locate.js'
import { mainRootOf } from '../../repo/git/worktrees.js'
import { entriesAt, textAt } from '../../support/fields.js'
import { namesIn, readJson } from '../shared/files.js'

const SUFFIX = '-long-term-memory.md'

/** The tool that writes these files does not consult `CLAUDE_CONFIG_DIR`. */
export function ltmFolders({ home }: Paths): { global: string; projects: string } {
  const global = path.join(home, '.claude', 'memory')
  return { global, projects: path.join(global, 'project-memory') }
}

export function globalFile(paths: Paths): string {
  return path.join(ltmFolders(paths).global, `global${SUFFIX}`)
}

export function projectFiles(paths: Paths): string[] {
  const { projects } = ltmFolders(paths)
  return namesIn(projects).flatMap(name => (name.endsWith(SUFFIX) ? [path.join(projects, name)] : []))
}

export function slugOf(folderName: string): string {
  return folderName
    .toLowerCase()
    .replaceAll(' ', '-')
    .replace(/[^\p{L}\p{N}-]/gu, '')
    .replace(/-+/g, '-')
    .replace(/^-|-$/g, '')
}

/** Whether the file is named after the repository, by its slug or its raw folder name. */
export function belongsTo(file: string, location: Location): boolean {
  const prefix = path.basename(file, SUFFIX).toLowerCase()
  return [mainRootOf(location), location.root]
    .map(root => path.basename(root))
    .some(name => prefix === slugOf(name) || prefix === name.toLowerCase())
}

/** The project folders that `projects-index.json` lists. */
export function indexedRoots(paths: Paths): string[] {
  const index = readJson(path.join(ltmFolders(paths).global, 'projects-index.json'))
  return entriesAt(index, 'projects').flatMap(([, project]) => textAt(project, 'originalPath') ?? [])
}
