import { disproved } from '../disproof.js'
import { entryPairs, pairSuspicion, placeOf } from '../pairs.js'
import type { Detector } from '../types.js'

/** An entry that opposes the code, or another entry. Of two entries the suspicion falls on the older. */
export const contradicted: Detector = ({ entries, checked }) => [
  ...disproved(checked, 'contradicted', ({ type, modality }) => type === 'CONVENTION' || modality === 'requires-absent'),
  ...entryPairs(entries, 'opposite').map(({ first, second }) => {
    const [older, newer] = (first.date ?? '') <= (second.date ?? '') ? [first, second] : [second, first]
    return { ...pairSuspicion('contradicted', older, newer, `opposed by ${placeOf(newer, older)}`), judgment: true }
  }),
]
