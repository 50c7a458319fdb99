import type { CheckedClaim } from '../model/claim.js'
import { byPlace, groupBy } from '../support/collections.js'
import type { QueueEntry } from './queue.js'

/** Queued findings that one change, or one kind of fault, accounts for. They are reviewed together. */
export interface Cause {
  /** Stays the same while findings join and leave. */
  key: string
  /** Full sha. */
  commit?: string
  entries: [QueueEntry, ...QueueEntry[]]
}

const UNCOMMITTED = 'an uncommitted change'

/** Those with a contradiction come first. Larger ones go before smaller ones, and otherwise the order of `entries` stays. */
export function causesAmong(entries: QueueEntry[], claimOf: (entry: QueueEntry) => CheckedClaim | undefined): Cause[] {
  const keys = new Map<string, string>()
  const claims = entries.flatMap(entry => claimOf(entry) ?? [])
  // Lines of different ages may blame different commits for one name, which is still one thing to decide.
  for (const same of groupBy(claims, claim => (claim.evidence[0]?.commit ? `${claim.type} ${claim.anchor}` : claim)).values()) {
    const [usual] = [...groupBy(same, keyOf)].sort(([, a], [, b]) => b.length - a.length)
    for (const claim of same) keys.set(claim.id, usual?.[0] ?? '')
  }
  const commits = new Set(claims.map(claim => claim.evidence[0]?.commit))
  // A reader's rewrite goes with the findings whose text it replaces.
  const causeOf = ({ id, finding }: QueueEntry): string =>
    [finding.id, ...(finding.settles ?? [])].map(claim => keys.get(claim)).find(Boolean) ?? id
  const isDoubtful = (cause: Cause): number => Number(cause.entries.every(entry => entry.finding.suspect))
  return [...groupBy(entries, causeOf)]
    .map(([key, own]) => ({
      key,
      commit: commits.has(key) ? key : undefined,
      entries: own.toSorted((a, b) => byPlace(a.finding, b.finding)) as Cause['entries'],
    }))
    .sort((a, b) => isDoubtful(a) - isDoubtful(b) || b.entries.length - a.entries.length)
}

/** With no change to blame, findings go together where the evidence is the same. */
function keyOf({ type, suspect, evidence: [first] }: CheckedClaim): string {
  return first?.commit ?? (first?.text.startsWith(UNCOMMITTED) ? UNCOMMITTED : `${type} ${suspect ?? false} ${first?.text}`)
}
