import fs from 'node:fs'
import path from 'node:path'
import { expandHome, type Paths } from '../../../config/paths.js'
import type { Finding } from '../../model/finding.js'
import type { Location } from '../../repo/git/locate.js'
import { linkedRootsOf, mainRootOf } from '../../repo/git/worktrees.js'
import { belongsTo, ltmFolders } from '../ltm/locate.js'
import { memoryFoldersOf } from '../promote/folders.js'

/** Tells whether a finding in the user's queue is on this repository's personal memory, or on what all repositories share. */
export function concernsProject(paths: Paths, location: Location): (finding: Finding) => boolean {
  const worktrees = [location.root, mainRootOf(location), ...linkedRootsOf(location)]
  const { projects } = ltmFolders(paths)
  return ({ file, fixes, basis }) => {
    if (basis?.folder !== undefined) {
      // Projects can share a folder, and a promotion writes to the one that it was worked out for.
      const root = basis.roots.find(one => fs.existsSync(one))
      return root === undefined ? memoryFoldersOf(paths, location, false).includes(basis.folder) : worktrees.includes(root)
    }
    // A global entry that repeats a project's is that project's matter: the finding quotes its entry, and a fix edits it.
    const files = [expandHome(file, paths), ...fixes.flatMap(fix => fix.operations.map(operation => operation.file))]
    return files.every(one => path.dirname(one) !== projects || belongsTo(one, location))
  }
}
