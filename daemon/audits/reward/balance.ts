import { groupBy, sum } from '../../support/collections.js'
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
    const worth = worthOf(about.map(({ credit }) => credit))
    earned += worth
    for (const ledger of new Set(about.map(entry => entry.ledger))) {
      const rest = about.flatMap(entry => (entry.ledger === ledger ? [] : entry.credit))
      lostWithout.set(ledger, (lostWithout.get(ledger) ?? 0) + worth - worthOf(rest))
    }
  }
  // Old text that memd cannot ground may well be true, so it never costs so much that deleting its file would pay.
  return earned - sum(ledgers.map(ledger => ledger.cost + Math.min(ledger.oldCost, MOST_LOST_TO_OLD_TEXT * (lostWithout.get(ledger) ?? 0))))
}

/** A term earns once for its subject, in whatever file, and each further one earns less. */
function worthOf(credits: Credit[]): number {
  const best = new Map<string, number>()
  for (const { terms } of credits) for (const [term, value] of terms) best.set(term, Math.max(value, best.get(term) ?? 0))
  const total = sum(best.values())
  return (MOST_PER_SUBJECT * total) / (MOST_PER_SUBJECT + total)
}
