import type { CheckedClaim } from '../model/claim.js'
import { gather, groupBy } from '../support/collections.js'
import type { QueueEntry } from './queue.js'

/** Queued findings that one change, or one kind of fault, accounts for. They are reviewed together. */
export interface Cause extends Ground {
  entries: [QueueEntry, ...QueueEntry[]]
}

interface Ground {
  /** Stays the same while findings join and leave. */
  key: string
  /** Full sha. */
  commit?: string
  /** What the findings have in common, where that is no commit. */
  title?: string
}

const UNCOMMITTED = 'an uncommitted change'
const NEVER_THERE = 'paths that no commit ever had'

/** Those with a contradiction come first. Larger ones go before smaller ones, and otherwise the order of `entries` stays. */
export function causesAmong(entries: QueueEntry[], claimOf: (entry: QueueEntry) => CheckedClaim | undefined): Cause[] {
  const grounds = new Map<string, Ground | undefined>()
  const claims = entries.flatMap(entry => claimOf(entry) ?? [])
  // Lines of different ages may blame different commits for one name, which is still one thing to decide.
  for (const same of groupBy(claims, claim => (claim.evidence[0]?.commit ? `${claim.type} ${claim.anchor}` : claim)).values()) {
    const [usual] = [...groupBy(same.map(groundOf), ground => ground.key).values()].sort((a, b) => b.length - a.length)
    for (const claim of same) grounds.set(claim.id, usual?.[0])
  }
  // A reader's rewrite goes with the findings whose text it replaces.
  const groundFor = ({ id, finding }: QueueEntry): Ground =>
    [finding.id, ...(finding.settles ?? [])].map(claim => grounds.get(claim)).find(Boolean) ?? { key: id }
  const isDoubtful = (cause: Cause): number => Number(cause.entries.every(entry => entry.finding.suspect))
  return gather(entries, entry => groundFor(entry).key)
    .map(own => ({ ...groundFor(own[0]), entries: own }))
    .sort((a, b) => isDoubtful(a) - isDoubtful(b) || b.entries.length - a.entries.length)
}

/** With no change to blame, findings go together where the evidence is the same. */
function groundOf({ type, suspect, evidence: [first] }: CheckedClaim): Ground {
  const { commit, text = '' } = first ?? {}
  if (commit) return { key: commit, commit }
  if (text.startsWith(UNCOMMITTED)) return { key: UNCOMMITTED, title: UNCOMMITTED }
  const title = type === 'PATH' && text.includes('no commit ever had') ? NEVER_THERE : text
  return { key: `${type} ${suspect ?? false} ${title}`, title }
}
