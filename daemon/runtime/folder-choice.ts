import path from 'node:path'
import { isInRepository } from '../../config/paths.js'
import type { Verification } from '../model/verification.js'
import type { Location } from '../repo/git/locate.js'
import type { Files } from '../repo/types.js'
import { unique } from '../support/collections.js'
import { childOf, foldersUpFrom, parentOf } from '../support/repo-path.js'

export interface FolderChoice {
  /** Repository paths, most important first. */
  folders: string[]
  complete: boolean
  /** What it was chosen for. While this and the set of files stay the same, so does the choice. */
  named: string[]
}

/* A watched folder costs about 12 KB and a millisecond, and is listed again at each event. */
const MAX_NAMED_FOLDERS = 1500
const MAX_OTHER_FOLDERS = 200
const MAX_OTHER_ENTRIES = 3000
/** Where not all fit, a few more from the top catch most new memory files. */
const TOP_FOLDERS = 40

/**
 * The folders that hold memory files or what their claims mean, then all the others if they fit the budget.
 * Ignored folders are not among `files`, so they are watched only for a memory file's sake.
 */
export function chooseFolders(files: Files, verification: Verification): FolderChoice {
  const named = namedPathsOf(verification)
  const memory = new Set(memoryPathsOf(verification))
  const homes = unique(named.filter(file => memory.has(file) || files.kind(file)).map(parentOf))
  const chosen = new Set(unique(['', ...homes.flatMap(foldersUpFrom)]).slice(0, MAX_NAMED_FOLDERS))

  const namedCount = chosen.size
  const limit = namedCount + MAX_OTHER_FOLDERS
  let entries = 0
  const pending = ['']
  for (const folder of pending) {
    const names = files.list(folder)
    if (!chosen.has(folder)) entries += names.length
    if (chosen.size >= limit || entries > MAX_OTHER_ENTRIES)
      return { folders: [...chosen].slice(0, namedCount + TOP_FOLDERS), complete: false, named }
    chosen.add(folder)
    for (const name of names) if (files.kind(childOf(folder, name)) === 'dir') pending.push(childOf(folder, name))
  }
  return { folders: [...chosen], complete: true, named }
}

export function namedPathsOf(verification: Verification): string[] {
  return unique([...memoryPathsOf(verification), ...verification.claims.flatMap(claim => claim.targets ?? [])])
}

function memoryPathsOf({ files }: Verification): string[] {
  return files.flatMap(file => [file.path, ...file.aliases]).filter(isInRepository)
}

/** Where HEAD, the index, the reflog, local ignore rules and the list of worktrees change. */
export function gitFoldersOf({ gitDir, commonDir }: Location): string[] {
  if (!gitDir || !commonDir) return []
  const linked = gitDir === commonDir ? [path.join(commonDir, 'worktrees')] : []
  return [gitDir, path.join(gitDir, 'logs'), path.join(commonDir, 'info'), ...linked]
}

/** Entries of those folders whose change alters no verdict. */
export const GIT_NOISE = /\.lock$|^(objects|memd|FETCH_HEAD|COMMIT_EDITMSG|fsmonitor.*)$/
