import { groupBy } from '../../../support/collections.js'
import { relationOf } from '../../../markdown/similarity.js'
import { entryPairs, mayPair, pairSuspicion, placeOf } from '../pairs.js'
import type { Checked, Detector, Entry, Suspicion } from '../types.js'

/** The copy that should stay, and why. */
type CopyJudge = (a: Entry, b: Entry) => [Entry, string]

/** The same fact twice or more. The suspicion falls on each copy but the best. */
export const duplicate: Detector = ({ entries, checked }) => {
  const better = copyJudge(checked)
  return [...groupBy(entryPairs(entries, 'same'), pair => pair.first)].flatMap(([first, pairs]) => {
    const copies = [first, ...pairs.map(pair => pair.second)]
    const best = copies.reduce((a, b) => better(a, b)[0])
    return copies
      .filter(copy => copy !== best && mayPair(copy, best) && relationOf(copy.statement, best.statement) === 'same')
      .map(copy => duplication(copy, best, better))
  })
}

export function copyJudge(checked: Checked[]): CopyJudge {
  const namingCode = new Set(checked.filter(({ claims }) => claims.some(claim => claim.verdict === 'CONFIRMED')).map(({ entry }) => entry))
  return (a, b) => (a.file.tier === b.file.tier ? betterCopy(a, b) : betterTier(a, b, namingCode))
}

export function duplication(copy: Entry, best: Entry, better: CopyJudge): Suspicion {
  return pairSuspicion('duplicate', copy, best, `same as ${placeOf(best, copy)}, ${better(best, copy)[1]}`)
}

function betterTier(a: Entry, b: Entry, namingCode: Set<Entry>): [Entry, string] {
  const [global, project] = a.file.tier === 'global' ? [a, b] : [b, a]
  const isSpecific = namingCode.has(project) || /\b(?:this|our) (?:repo|repository|project|codebase|app|service)\b/i.test(project.text)
  return isSpecific ? [project, 'and the fact is project-specific'] : [global, 'and the fact is general']
}

function betterCopy(first: Entry, second: Entry): [Entry, string] {
  if (first.pinned !== second.pinned) return [first.pinned ? first : second, 'which is pinned']
  const extra = first.statement.terms.size - second.statement.terms.size
  if (extra !== 0) return [extra > 0 ? first : second, 'which says more']
  if (first.date === second.date) return [first, 'which comes first']
  return [(first.date ?? '') > (second.date ?? '') ? first : second, 'which is newer']
}
