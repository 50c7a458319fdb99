import type { Outcome } from '../model/claim.js'

/** Probably wrong, though not proven. A claim whose verdict was withdrawn may still bear the mark. */
export function isSuspect({ verdict, suspect }: Pick<Outcome, 'verdict' | 'suspect'>): boolean {
  return verdict === 'STALE' && suspect === true
}

/** Whether reports say that it is wrong: a contradiction or a suspect. */
export function isAccused(claim: Pick<Outcome, 'verdict' | 'suspect'>): boolean {
  return claim.verdict === 'CONTRADICTED' || isSuspect(claim)
}

/** Keeps the order within each tier. */
export function suspectsLast<T extends { suspect?: true }>(findings: T[]): T[] {
  return [...findings.filter(one => !one.suspect), ...findings.filter(one => one.suspect)]
}
