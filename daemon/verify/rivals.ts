import type { Claim } from '../model/claim.js'
import { groupBy } from '../support/collections.js'
import type { Decided } from './decisions.js'

const FIRMEST_FIRST = ['CONFIRMED', 'CONTRADICTED', 'suspect', 'STALE', 'UNVERIFIABLE']

/** A word such as `vitest.config` may be drafted as a path, a symbol and a dependency, and is at most one of them. */
export function withoutRivals(all: Decided[]): Decided[] {
  const firmest = [...groupBy(all, ({ claim }) => `${claim.file} ${claim.start} ${claim.end} ${isRelation(claim)}`).values()].map(firmestOf)
  const byLine = groupBy(firmest, ({ claim }) => `${claim.file} ${claim.line}`)
  const overlapping = new Set(
    [...byLine.values()].flatMap(same => (same.length > MAX_ON_LINE ? [] : same.filter(one => givesWay(one, same)))),
  )
  return firmest.filter(one => !overlapping.has(one))
}

const MAX_ON_LINE = 500

function firmness({ checked: { verdict, suspect } }: Decided): number {
  return FIRMEST_FIRST.indexOf(suspect ? 'suspect' : verdict)
}

function isWordSearch({ claim, facts }: Decided): boolean {
  return claim.kind === undefined && claim.type === 'SYMBOL' && facts.state !== 'lost'
}

/** These say more of a thing than that it exists, so they stand beside the claim that it does. */
function isRelation({ kind, incidental }: Claim): boolean {
  return kind === 'git-hook' || kind === 'task-step' || (kind === 'list' && !incidental)
}

function firmestOf(same: Decided[]): Decided {
  // That a word still occurs in the code says less than the fate of what it named.
  const isLost = same.some(({ claim, facts }) => claim.kind !== undefined && facts.state === 'lost')
  const rivals = isLost ? same.filter(one => !isWordSearch(one)) : same
  return rivals.reduce((best, one) => (firmness(one) < firmness(best) ? one : best))
}

/** Of two claims on overlapping text, one is enough where they agree, and a word search yields where they do not. */
function givesWay(one: Decided, others: Decided[]): boolean {
  const { claim } = one
  const overlaps = (other: Claim): boolean => other.start < claim.end && claim.start < other.end && !isRelation(other)
  const rivals = others.filter(
    other => other !== one && overlaps(other.claim) && (other.claim.kind === undefined) !== (claim.kind === undefined),
  )
  if (claim.kind === undefined) return isWordSearch(one) && rivals.some(({ facts }) => facts.state === 'lost')
  if (isRelation(claim)) return false
  return rivals.some(other =>
    claim.kind === 'value'
      ? other.claim.type === 'DEP' && firmness(other) < 2
      : firmness(other) === firmness(one) && (firmness(one) > 0 || other.claim.type !== 'SCRIPT'),
  )
}
