import type { CheckedClaim } from '../../model/claim.js'
import { digest } from '../../support/hash.js'

/**
 * Takes facts and never a message, so that rewording one voids no dismissal. The prefix tells it from the fingerprints
 * that were made of messages, which users' dismissals still hold.
 */
export function fingerprintOf(...facts: string[]): string {
  return `2:${digest(...facts)}`
}

export function factsOf({ anchor, verdict, correction, candidates = [] }: CheckedClaim): string[] {
  return [anchor, verdict, correction?.replacement ?? '', ...candidates]
}
