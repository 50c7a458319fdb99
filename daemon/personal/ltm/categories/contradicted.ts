import { disproved } from '../disproof.js'
import { entryPairs, pairSuspicion, placeOf } from '../pairs.js'
import type { Detector, Entry, Suspicion } from '../types.js'

/** An entry that opposes the code, or another entry. */
export const contradicted: Detector = ({ entries, checked }) => [
  ...disproved(checked, 'contradicted', ({ type, modality }) => type === 'CONVENTION' || modality === 'requires-absent'),
  ...entryPairs(entries, 'opposite').map(({ first, second }) => opposition(first, second)),
]

/** The suspicion falls on the older. */
export function opposition(first: Entry, second: Entry): Suspicion {
  const [older, newer] = (first.date ?? '') <= (second.date ?? '') ? [first, second] : [second, first]
  return { ...pairSuspicion('contradicted', older, newer, `opposed by ${placeOf(newer, older)}`), judgment: true }
}
