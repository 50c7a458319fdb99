import { decide, type Situation } from '../claims/decide.js'
import { type Facts, unsettled } from '../claims/facts.js'
import type { CheckedClaim, Claim } from '../model/claim.js'
import type { MemoryFile } from '../model/source.js'
import { rolesOf } from './document-role.js'
import { removedPartsIn } from './removed-parts.js'
import { withoutRivals } from './rivals.js'

/** A claim with what its check found. */
export interface Examined {
  claim: Claim & Pick<CheckedClaim, 'fresh' | 'checkedAt' | 'halfLife' | 'confirmedAt'>
  facts: Facts
}

/** The same, with the verdict that it gets by itself. */
export interface Decided extends Examined {
  checked: CheckedClaim
}

export function decided(examined: Examined, context: Pick<Situation, 'role' | 'inRemovedPart'> = {}): Decided | undefined {
  const { claim, facts } = examined
  const { type, modality, incidental, isDated } = claim
  const outcome = decide({ type, modality, incidental, facts, ...context, role: isDated ? 'record' : context.role })
  return outcome && { claim, facts, checked: { ...claim, ...outcome, fresh: claim.fresh && outcome.verdict === 'CONFIRMED' } }
}

/** Decides again where only the claims of a file together show what it is about. `isWhole` is false if claims were left out. */
export function inContext(files: MemoryFile[], alone: Decided[], isWhole: boolean): CheckedClaim[] {
  const all = withoutRivals(alone)
  const roleOf = rolesOf(files, all, isWhole)
  const inRemovedParts = removedPartsIn(files, all)
  return all.flatMap(one => {
    const [role, inRemovedPart] = [roleOf(one), inRemovedParts.get(one)]
    return role === 'instruction' && !inRemovedPart ? one.checked : (decided(one, { role, inRemovedPart })?.checked ?? [])
  })
}

/** For a claim that turns out not to be about this repository. */
export function withdrawn(claim: CheckedClaim, reason: string): CheckedClaim[] {
  const { id, file, line, start, end, type, kind, anchor, modality, place, sentence, incidental, safety, checkedAt, halfLife } = claim
  const bare = {
    id,
    file,
    line,
    start,
    end,
    type,
    kind,
    anchor,
    modality,
    place,
    sentence,
    incidental,
    safety,
    checkedAt,
    halfLife,
    fresh: false,
  }
  const result = decided({ claim: bare, facts: unsettled(reason) })
  return result ? [result.checked] : []
}
