import type { CheckedClaim, Verdict } from '../model/claim.js'

/** `confirmed` leaves out the fresh claims, so the five add up to all claims. */
export interface Counts {
  confirmed: number
  fresh: number
  stale: number
  contradicted: number
  unverifiable: number
}

const COUNTED_AS: Record<Verdict, keyof Counts> = {
  CONFIRMED: 'confirmed',
  STALE: 'stale',
  CONTRADICTED: 'contradicted',
  UNVERIFIABLE: 'unverifiable',
}

export function countClaims(claims: CheckedClaim[]): Counts {
  const counts = { confirmed: 0, fresh: 0, stale: 0, contradicted: 0, unverifiable: 0 }
  for (const { verdict, fresh } of claims) counts[verdict === 'CONFIRMED' && fresh ? 'fresh' : COUNTED_AS[verdict]]++
  return counts
}

/** From 0 to 100; null with nothing to score. */
export function healthOf({ confirmed, fresh, stale, contradicted }: Counts): number | null {
  const scored = confirmed + fresh + stale + contradicted
  return scored === 0 ? null : Math.round(((confirmed + fresh + stale / 2) / scored) * 100)
}
