import { isDeepStrictEqual } from 'node:util'
import type { Status } from '../repo/git/status.js'
import { isCode } from '../repo/role.js'
import { unique } from '../support/collections.js'
import { foldersUpFrom } from '../support/repo-path.js'
import type { Changes } from './change-set.js'

/** What happened between two looks at a work tree, whether git or the watcher described it. Undefined if HEAD has moved. */
export function worktreeChanges(before: Status, after: Status): Changes | undefined {
  if (before.head !== after.head) return undefined
  const stateOf = ({ changes, untracked }: Status, path: string): string =>
    `${changes.has(path)} ${changes.get(path)} ${untracked.has(path)}`
  const paths = unique([...before.changes.keys(), ...after.changes.keys()]).filter(path => stateOf(before, path) !== stateOf(after, path))
  return {
    // A status does not tell an edit from an addition, nor whether a folder came with its file.
    cameOrWent: unique(paths.flatMap(foldersUpFrom)).filter(Boolean),
    isOnDisk: true,
    isFromStatus: true,
    hasOtherIgnoredFiles: !isDeepStrictEqual(before.ignored, after.ignored),
    names: paths.some(isCode) ? undefined : new Set(),
    isCommitDropped: () => false,
  }
}

export function isEmpty(changes: Changes | undefined): boolean {
  return changes !== undefined && changes.cameOrWent.length === 0 && !changes.hasOtherIgnoredFiles
}
