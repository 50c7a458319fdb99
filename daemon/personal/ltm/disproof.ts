import { type CheckedClaim, isContradicted } from '../../model/claim.js'
import { factsOf } from '../shared/fingerprint.js'
import type { Category, Checked, Entry, Suspicion } from './types.js'

/** One suspicion for each entry that has a contradicted claim of the kind that `fits`. */
export function disproved(checked: Checked[], category: Category, fits: (claim: CheckedClaim) => boolean): Suspicion[] {
  return checked.flatMap(({ entry, claims }) => {
    const broken = claims.filter(isContradicted)
    const claim = broken.find(fits)
    return claim ? [{ ...suspicionOf(entry, category, claim), corrected: correctedText(entry, broken) }] : []
  })
}

export function suspicionOf(entry: Entry, category: Category, claim: CheckedClaim): Suspicion {
  const { anchor, evidence } = claim
  return {
    entry,
    category,
    reason: `says ${anchor}, but ${evidence[0]?.text ?? 'the repository disagrees'}`,
    evidence,
    facts: factsOf(claim),
  }
}

/** The thing that the claim names is no longer where it says. */
export function isGone({ type, modality, gone }: CheckedClaim): boolean {
  return modality !== 'requires-absent' && (gone === true || type === 'PATH' || type === 'SCRIPT' || type === 'SYMBOL')
}

/** Only if that leaves nothing false in the entry. */
function correctedText(entry: Entry, broken: CheckedClaim[]): string | undefined {
  const offset = entry.end - entry.text.length
  let text = entry.text
  for (const { start, end, correction } of broken.toSorted((a, b) => b.start - a.start)) {
    if (!correction) return undefined
    text = text.slice(0, start - offset) + correction.replacement + text.slice(end - offset)
  }
  return text
}
