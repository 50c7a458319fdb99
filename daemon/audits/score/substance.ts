import { plural } from '../../support/text.js'
import { placeOf, STEP } from './awards.js'
import { isGrounded } from './grounding/index.js'
import { lineCapOf } from './length.js'
import type { Award, Place, Subject, Weighed } from './types.js'

/** How much of the points for conciseness and currency a file's grounded content lets it keep. */
export interface Substance {
  /** From 0 to 1. */
  share: number
  /** Why it is below 1. */
  lack: string
  lines: Place[]
}

/** For all the points. A file in the root has the whole repository to cover. */
const ENOUGH_STATEMENTS = { root: 8, other: 4 }
/** The share of the grounded among the grounded and the ungrounded. Much that is true cannot be grounded without a reader. */
const ENOUGH_PURITY = 0.5

/** It tells the reader something about this repository. A lead-in does not: it is only as true as what follows it. */
export function hasSubstance(statement: Weighed): boolean {
  return isGrounded(statement) && (statement.grounding === 'anchored' || !statement.prose.endsWith(':'))
}

/** An empty file is short and never out of date, and deserves no points for either. Nor does one that is full of guesses. */
export function substanceOf(subject: Subject): Substance {
  const grounded = subject.statements.filter(hasSubstance).length
  const ungrounded = subject.statements.filter(({ grounding }) => grounding === 'ungrounded')
  const amount = Math.min(1, grounded / ENOUGH_STATEMENTS[subject.snapshot && lineCapOf(subject) > 100 ? 'root' : 'other'])
  const purity = grounded === 0 ? 1 : Math.min(1, grounded / (grounded + ungrounded.length) / ENOUGH_PURITY)
  if (purity < amount || (grounded === 0 && ungrounded.length > 0))
    return {
      share: amount * purity,
      lack: `${plural(ungrounded.length, 'statement')} that the repository does not bear out`,
      lines: ungrounded.map(placeOf),
    }
  return {
    share: amount * purity,
    lack: grounded === 0 ? 'says nothing about this project' : `only ${plural(grounded, 'grounded statement')}`,
    lines: [],
  }
}

/** The award, and what a lack of substance takes back from it. */
export function inProportion(award: Award, { share, lack, lines }: Substance): Award[] {
  const lost = award.points - STEP * Math.round((award.points * share) / STEP)
  return lost > 0 ? [award, { points: -lost, reason: lack, lines }] : [award]
}
