import path from 'node:path'
import type { Paths } from '../../../config/paths.js'
import type { Location } from '../../repo/locate.js'
import { isRecord } from '../../support/collections.js'
import { parseJson } from '../../support/json.js'
import { namesIn, readText } from '../personal/files.js'
import { mainRootOf } from '../personal/project.js'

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

/** The project folders that `projects-index.json` lists. The index is only a hint, so a broken one lists none. */
export function indexedRoots(paths: Paths): string[] {
  try {
    const index = parseJson(readText(path.join(ltmFolders(paths).global, 'projects-index.json')) ?? '{}')
    const projects = isRecord(index) && isRecord(index.projects) ? Object.values(index.projects) : []
    return projects.flatMap(project => (isRecord(project) && typeof project.originalPath === 'string' ? [project.originalPath] : []))
  } catch {
    return []
  }
}
