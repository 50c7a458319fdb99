import { cached, groupBy } from '../../../support/collections.js'
import type { Entry } from '../types.js'
import { distinctEntries, keyOf } from './ids.js'
import { type EntrySet, meetingsOf } from './sets.js'
import type { Comparison, Stored } from './store.js'

export interface ReadPair extends Pick<Comparison, 'verdict' | 'why'> {
  /** In the order of the files. */
  first: Entry
  second: Entry
}

export interface OpenComparison {
  asked: Entry[]
  set: EntrySet
}

/** What readers have said of pairs. It stands while both entries do, whatever is added or archived around them. */
export class Comparisons {
  /** By an entry's key: the sets that it was compared with. */
  readonly #seen = new Map<string, Set<string>[]>()
  readonly #answers: Map<string, Comparison[]>

  constructor({ comparisons, sets }: Stored) {
    const members = new Map(Object.entries(sets).map(([id, keys]) => [id, new Set(keys)]))
    for (const { entry, set } of comparisons) cached(this.#seen, entry, () => []).push(members.get(set) ?? new Set())
    this.#answers = groupBy(comparisons, ({ entry }) => entry)
  }

  wereCompared(a: Entry, b: Entry): boolean {
    return haveMet(this.#seen, a, b)
  }

  /** Each pair once. Where two answers differ, the opposition counts, since archiving it as a copy would hide it. */
  pairsAmong(entries: Entry[]): ReadPair[] {
    if (this.#answers.size === 0) return []
    const places = new Map(distinctEntries(entries).map((entry, at) => [keyOf(entry), { entry, at }]))
    const pairs = new Map<string, ReadPair>()
    for (const [key, own] of places) {
      for (const { verdict, why, others } of this.#answers.get(key) ?? []) {
        for (const other of others.flatMap(one => places.get(one) ?? [])) {
          const [first, second] = own.at < other.at ? [own, other] : [other, own]
          const name = `${first.at} ${second.at}`
          if (!pairs.has(name) || verdict === 'opposite') pairs.set(name, { verdict, why, first: first.entry, second: second.entry })
        }
      }
    }
    return [...pairs.values()]
  }

  /** The questions that bring all remaining pairs together. A new entry reopens no other. */
  open(entries: Entry[]): OpenComparison[] {
    const planned = new Map([...this.#seen].map(([key, sets]) => [key, [...sets]]))
    const isNew = (entry: Entry): boolean => !this.#seen.has(keyOf(entry))
    const isLeftTo = (entry: Entry, other: Entry): boolean => isNew(entry) || !isNew(other)
    return meetingsOf(entries).flatMap(({ own, set }) => {
      const asked = own.entries.filter(entry =>
        set.entries.some(other => other !== entry && isLeftTo(entry, other) && !haveMet(planned, entry, other)),
      )
      const keys = new Set(set.entries.map(keyOf))
      for (const entry of asked) cached(planned, keyOf(entry), () => []).push(keys)
      return asked.length > 0 ? [{ asked, set }] : []
    })
  }
}

function haveMet(seen: Map<string, Set<string>[]>, a: Entry, b: Entry): boolean {
  const saw = (one: Entry, other: Entry): boolean => seen.get(keyOf(one))?.some(keys => keys.has(keyOf(other))) ?? false
  return saw(a, b) || saw(b, a)
}
