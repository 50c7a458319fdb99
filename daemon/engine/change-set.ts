import { globBase, globMatcher } from '../support/glob.js'
import { foldersUpFrom, nameOf, parentOf } from '../support/repo-path.js'
import { ignoredMatcher, type PAST_QUERIES, type QUERIES, splitKey } from './queries.js'

/** All that sets two revisions apart. No link may be among the paths. */
export interface ChangeSet {
  /** Files and folders that one has and the other lacks. */
  cameOrWent: string[]
  /** Files that both have, in different versions. */
  edited?: string[]
  /** The paths may be ignored ones. */
  isOnDisk?: boolean
  /** Where each path that was asked for through a link led; null for nowhere. */
  links?: ReadonlyMap<string, string | null>
  /** The names whose sightings may differ. */
  names?: ReadonlySet<string>
  isCommitDropped?: (index: string) => boolean
}

type Query = keyof typeof QUERIES | keyof typeof PAST_QUERIES

/** Tells which recorded queries may have another answer across the difference. In doubt it says yes. */
export function invalidatedBy({ cameOrWent, edited = [], isOnDisk, links, names, isCommitDropped }: ChangeSet): (key: string) => boolean {
  const entries = new Set(cameOrWent)
  const entryNames = new Set(cameOrWent.map(nameOf))
  const parents = new Set(cameOrWent.map(parentOf))
  const holders = new Set(cameOrWent.flatMap(foldersUpFrom))
  const changed = new Set([...cameOrWent, ...edited])
  const changedHolders = new Set([...holders, ...edited.flatMap(foldersUpFrom)])
  const hasOtherRules = [...changed].some(path => nameOf(path) === '.gitignore')

  const tests: Record<Query, (argument: string) => boolean> = {
    kind: path => entries.has(path),
    list: folder => parents.has(folder),
    named: name => entryNames.has(name),
    filesUnder: folder => holders.has(folder),
    glob: pattern => holders.has(globBase(pattern)) && cameOrWent.some(globMatcher(pattern)),
    tracked: path => holders.has(path),
    text: path => changed.has(path),
    realPath(path) {
      const target = links?.get(path)
      return target === null ? entries.size > 0 : entries.has(target ?? path)
    },
    ignored: () => hasOtherRules,
    ignoredFiles: wanted => isOnDisk === true && cameOrWent.some(ignoredMatcher(wanted)),
    sightings: name => names?.has(name) ?? true,
    branchMerged: () => true,
    pending: () => isOnDisk === true,
    boundary: () => false,
    head: () => true,
    commit: index => isCommitDropped?.(index) ?? true,
    lastChange: path => changedHolders.has(path),
    everNamed: name => entryNames.has(name),
  }
  return key => {
    const [query, argument] = splitKey(key)
    return tests[query as Query](argument)
  }
}
