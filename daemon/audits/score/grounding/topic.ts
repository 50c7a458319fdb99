import { includes, type WordIndex } from '../../../repo/word-index.js'
import { sum } from '../../../support/collections.js'
import type { Statement } from '../../prose/statements.js'
import type { Support } from '../types.js'
import { sharedOut, shareOf } from './support.js'

/** Only the passages of the rarest terms are tried, which bounds the time. */
const MOST_PLACES = 300
const BORROWING = 0.3
const MOST_PER_WORD = 5
const COST_OF_WORD = 0.5
const COST_OF_UNKNOWN = { english: 2, other: 1 }
/** A long sentence finds more of its words anywhere. */
const LENGTH_DAMPING = 0.3
const BY_CHANCE = 5
/** Brings the strength in line with that of a statement that names something. */
const SCALE = 0.2

/** For a statement that names nothing: the place whose words fit it best, less what the best of so many places gives by chance. */
export function topicOf(terms: string[], statement: Statement, index: WordIndex): Support {
  const known = terms
    .map(term => ({
      term,
      holders: index.passagesWith(term),
      value: Math.min(MOST_PER_WORD, Math.log(1 + BORROWING / shareOf(term, index))),
    }))
    .filter(({ holders }) => holders.length > 0)
    .sort((a, b) => a.holders.length - b.holders.length)
  const places = new Set<number>()
  for (const { holders } of known) for (const passage of holders.subarray(0, Math.max(0, MOST_PLACES - places.size))) places.add(passage)

  let best = { value: 0, place: 0, found: known.slice(0, 0) }
  for (const place of places) {
    const found = known.filter(({ holders }) => includes(holders, place, 1))
    const value = sum(found.map(one => one.value))
    if (value > best.value) best = { value, place, found }
  }
  const misses = COST_OF_WORD * known.length + COST_OF_UNKNOWN[statement.language ? 'other' : 'english'] * (terms.length - known.length)
  const strength = ((best.value - misses) / terms.length ** LENGTH_DAMPING - BY_CHANCE) * SCALE
  const values = new Map(best.found.map(({ term, value }) => [term, value]))
  return { strength, subject: index.fileOf(best.place) ?? '', borne: sharedOut(values, strength) }
}
