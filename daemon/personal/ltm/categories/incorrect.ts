import type { CheckedClaim } from '../../../model/claim.js'
import { disproved, suspicionOf } from '../disproof.js'
import type { Detector } from '../types.js'

/** The thing exists, and the stated version, value, tool or owner differs. */
export const incorrect: Detector = ({ checked }) => [
  ...disproved(
    checked,
    'incorrect',
    ({ type, modality }) => modality !== 'requires-absent' && (type === 'FACT' || type === 'DEP' || type === 'OWNER'),
  ),
  ...checked.flatMap(({ entry, claims }) =>
    claims.filter(isUnmatchedNumber).map(claim => ({ ...suspicionOf(entry, 'incorrect', claim), judgment: true })),
  ),
]

/** The code has another number and never had this one, so no commit proves the entry wrong: it may mean an override. */
function isUnmatchedNumber({ type, verdict, anchor, evidence }: CheckedClaim): boolean {
  return type === 'FACT' && verdict === 'STALE' && /^\d+$/.test(anchor) && evidence[0]?.direct === true
}
