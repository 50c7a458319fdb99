import { decide, type Situation } from '../claims/decide.js'
import { type Facts, unsettled } from '../claims/facts.js'
import type { CheckedClaim, Claim, Outcome } from '../model/claim.js'
import type { MemoryFile } from '../model/source.js'
import { groupBy } from '../support/collections.js'
import { rolesOf } from './document-role.js'
import { removedPartsIn } from './removed-parts.js'

/** A claim with what its check found. */
export interface Examined {
  claim: Claim & Pick<CheckedClaim, 'fresh' | 'checkedAt' | 'halfLife' | 'confirmedAt'>
  facts: Facts
}

/** The same, with the verdict that it gets by itself. */
export interface Decided extends Examined {
  checked: CheckedClaim
}

const FIRMEST_FIRST = ['CONFIRMED', 'CONTRADICTED', 'suspect', 'STALE', 'UNVERIFIABLE']

export function decided(examined: Examined, context: Pick<Situation, 'role' | 'inRemovedPart'> = {}): Decided | undefined {
  const { claim, facts } = examined
  const { type, modality, incidental, isDated } = claim
  const outcome = decide({ type, modality, incidental, facts, ...context, role: isDated ? 'record' : context.role })
  return outcome && { claim, facts, checked: { ...claim, ...outcome, fresh: claim.fresh && outcome.verdict === 'CONFIRMED' } }
}

/** Decides again where only the claims of a file together show what it is about. `isWhole` is false if claims were left out. */
export function inContext(files: MemoryFile[], alone: Decided[], isWhole: boolean): CheckedClaim[] {
  const all = firmestPerSpan(alone)
  const roleOf = rolesOf(files, all, isWhole)
  const inRemovedParts = removedPartsIn(files, all)
  return all.flatMap(one => {
    const [role, inRemovedPart] = [roleOf(one), inRemovedParts.get(one)]
    return role === 'instruction' && !inRemovedPart ? one.checked : (decided(one, { role, inRemovedPart })?.checked ?? [])
  })
}

/** For a claim that turns out not to be about this repository. */
export function withdrawn(claim: CheckedClaim, reason: string): CheckedClaim[] {
  const { id, file, line, start, end, type, anchor, modality, place, sentence, incidental, safety, checkedAt, halfLife } = claim
  const bare = {
    id,
    file,
    line,
    start,
    end,
    type,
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

/** A word such as `vitest.config` may be drafted as a path, a symbol and a dependency, and is at most one of them. */
function firmestPerSpan(all: Decided[]): Decided[] {
  const firmness = ({ verdict, suspect }: Outcome): number => FIRMEST_FIRST.indexOf(suspect ? 'suspect' : verdict)
  return [...groupBy(all, ({ claim }) => `${claim.file} ${claim.start} ${claim.end}`).values()].map(same =>
    same.reduce((best, one) => (firmness(one.checked) < firmness(best.checked) ? one : best)),
  )
}
