import { foldersUpFrom, nameOf, parentOf } from '../support/repo-path.js'

/** All that sets two revisions apart, as a range of commits, `git status` or the watcher tells it. */
export interface Changes {
  /** Files and folders that one has and the other lacks. */
  cameOrWent: string[]
  /** Files that both have, in different versions. */
  edited?: string[]
  /** The paths are in the work tree, and may be ignored ones. */
  isOnDisk?: boolean
  /** It comes from `git status`, which is blind to branches, the depth of a clone, and edits to ignored or assumed-unchanged files. */
  isFromStatus?: boolean
  hasOtherIgnoredFiles?: boolean
  /** Where each path that was asked for through a link led; null for nowhere. Without `isFromStatus`, no link may have changed. */
  links?: ReadonlyMap<string, string | null>
  /** The names whose sightings may differ. By default, all. */
  names?: ReadonlySet<string>
  /** By default, any commit may have been. */
  isCommitDropped?: (index: string) => boolean
}

/** The changes, indexed for the tests in `queries.ts`. */
export interface ChangeSet extends Changes {
  entries: Set<string>
  entryNames: Set<string>
  parents: Set<string>
  /** The entries and all folders above them. */
  holders: Set<string>
  changed: Set<string>
  changedHolders: Set<string>
  hasOtherIgnoreRules: boolean
}

export function changeSetOf(changes: Changes): ChangeSet {
  const { cameOrWent, edited = [] } = changes
  const changed = [...cameOrWent, ...edited]
  return {
    ...changes,
    entries: new Set(cameOrWent),
    entryNames: new Set(cameOrWent.map(nameOf)),
    parents: new Set(cameOrWent.map(parentOf)),
    holders: new Set(cameOrWent.flatMap(foldersUpFrom)),
    changed: new Set(changed),
    changedHolders: new Set(changed.flatMap(foldersUpFrom)),
    hasOtherIgnoreRules: changed.some(path => nameOf(path) === '.gitignore'),
  }
}
