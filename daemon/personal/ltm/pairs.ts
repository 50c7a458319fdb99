import { cached } from '../../support/collections.js'
import { type Pair, relatedPairs } from '../shared/pairs.js'
import type { Category, Entry, Suspicion } from './types.js'

const pairsOf = new WeakMap<Entry[], Pair<Entry>[]>()

/** Within one file, or across the two tiers. What two projects remember is no concern of each other's. */
export function mayPair(a: Entry, b: Entry): boolean {
  return a.file === b.file || a.file.tier !== b.file.tier
}

export function entryPairs(entries: Entry[], relation: Pair<Entry>['relation']): Pair<Entry>[] {
  const pairs = cached(pairsOf, entries, () => relatedPairs(entries, mayPair))
  return pairs.filter(pair => pair.relation === relation)
}

/** Names an entry without its line number, which would go stale in the archive. */
export function placeOf(entry: Entry, seenFrom: Entry): string {
  const where = entry.file === seenFrom.file ? entry.section : entry.file.name
  return `${entry.date ? `the ${entry.date} entry` : 'an entry'} in ${where}`
}

export function pairSuspicion(category: Category, entry: Entry, other: Entry, reason: string): Suspicion {
  const evidence = [{ text: `${other.file.name} says: ${other.text}`, direct: false }]
  return { entry, other, category, reason, evidence, facts: [other.file.name, other.text] }
}
