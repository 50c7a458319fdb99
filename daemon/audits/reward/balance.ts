import { cached, groupBy, sum } from '../../support/collections.js'
import type { Credit, Ledger } from './ledger.js'

/** The most that can be earned by words on one path, command or name. */
const MOST_PER_SUBJECT = 12
/** The balance that gives a reward of about a half. */
const HALF_WAY = 60
/** What a repository without memory files gets, which leaves room to rank those that are worse than none. */
const AT_ZERO = 0.05
/** As a share of what a file alone earns. */
const MOST_LOST_TO_OLD_TEXT = 0.8

/** From 0 to 1. It rises with the balance of all files, so where a statement stands makes no difference. */
export function rewardOf(ledgers: Ledger[]): number {
  const balance = balanceOf(ledgers)
  const share = Math.abs(balance) / (Math.abs(balance) + HALF_WAY)
  return AT_ZERO + (balance < 0 ? -AT_ZERO : 1 - AT_ZERO) * share
}

function balanceOf(ledgers: Ledger[]): number {
  const entries = ledgers.flatMap(ledger => ledger.credits.map(credit => ({ ledger, credit })))
  const lostWithout = new Map<Ledger, number>()
  let earned = 0
  for (const about of groupBy(entries, ({ credit }) => credit.subject).values()) {
    const { total, leads } = tallyOf(about)
    earned += worthOf(total)
    for (const [ledger, lead] of leads) lostWithout.set(ledger, (lostWithout.get(ledger) ?? 0) + worthOf(total) - worthOf(total - lead))
  }
  // Old text that memd cannot ground may well be true, so it never costs so much that deleting its file would pay.
  return earned - sum(ledgers.map(ledger => ledger.cost + Math.min(ledger.oldCost, MOST_LOST_TO_OLD_TEXT * (lostWithout.get(ledger) ?? 0))))
}

/** A term earns once for its subject, in whatever file. A ledger's lead is what the total would lose without it. */
function tallyOf(entries: { ledger: Ledger; credit: Credit }[]): { total: number; leads: Map<Ledger, number> } {
  const byTerm = new Map<string, Map<Ledger, number>>()
  for (const { ledger, credit } of entries) {
    for (const [term, value] of credit.terms) {
      const values = cached(byTerm, term, () => new Map())
      values.set(ledger, Math.max(value, values.get(ledger) ?? 0))
    }
  }
  const leads = new Map<Ledger, number>()
  let total = 0
  for (const values of byTerm.values()) {
    const [[ledger, best], second] = [...values].sort((a, b) => b[1] - a[1]) as [[Ledger, number], [Ledger, number]?]
    total += best
    leads.set(ledger, (leads.get(ledger) ?? 0) + best - (second?.[1] ?? 0))
  }
  return { total, leads }
}

/** Each further term of a subject earns less. */
function worthOf(total: number): number {
  return (MOST_PER_SUBJECT * total) / (MOST_PER_SUBJECT + total)
}
