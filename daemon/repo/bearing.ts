import { globBase, globMatcher } from '../support/glob.js'
import { foldersUpFrom, nameOf, parentOf } from '../support/repo-path.js'
import { ignoredMatcher, type PAST_QUESTIONS, type QUESTIONS, splitKey } from './questions.js'

/** All that sets two moments apart. No link may be among the paths. */
export interface Difference {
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
  isStepDropped?: (index: string) => boolean
}

type Question = keyof typeof QUESTIONS | keyof typeof PAST_QUESTIONS

/** Tells which recorded questions may have another answer across the difference. In doubt it says yes. */
export function bearingOf({ cameOrWent, edited = [], isOnDisk, links, names, isStepDropped }: Difference): (key: string) => boolean {
  const entries = new Set(cameOrWent)
  const entryNames = new Set(cameOrWent.map(nameOf))
  const parents = new Set(cameOrWent.map(parentOf))
  const holders = new Set(cameOrWent.flatMap(foldersUpFrom))
  const changed = new Set([...cameOrWent, ...edited])
  const changedHolders = new Set([...holders, ...edited.flatMap(foldersUpFrom)])
  const hasOtherRules = [...changed].some(path => nameOf(path) === '.gitignore')

  const tests: Record<Question, (argument: string) => boolean> = {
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
    step: index => isStepDropped?.(index) ?? true,
    lastChange: path => changedHolders.has(path),
    everNamed: name => entryNames.has(name),
  }
  return key => {
    const [question, argument] = splitKey(key)
    return tests[question as Question](argument)
  }
}
