import type { Problem } from '../model/problem.js'
import { cached } from '../support/collections.js'

/** What one computation asked of a snapshot and of its history. A key is a query's name, a space and its argument. */
export class ReadSet {
  constructor(
    readonly keys = new Set<string>(),
    /** The reads of memoised results that it used, which many computations share. */
    readonly shared = new Set<ReadSet>(),
    readonly problems: Problem[] = [],
  ) {}
}

/** The fingerprint of the answer to each key. */
export type Fingerprints = ReadonlyMap<string, string>

/** These and all that they share, each once. */
function withShared(all: Iterable<ReadSet>): Set<ReadSet> {
  const found = new Set(all)
  for (const reads of found) for (const child of reads.shared) found.add(child)
  return found
}

export function keysIn(all: Iterable<ReadSet>): Set<string> {
  const keys = new Set<string>()
  for (const reads of withShared(all)) for (const key of reads.keys) keys.add(key)
  return keys
}

/** One that has read what all of these have. */
export function merged(all: ReadSet[]): ReadSet {
  return new ReadSet(new Set(all.flatMap(reads => [...reads.keys])), new Set(all.flatMap(reads => [...reads.shared])))
}

export function hasRead(reads: ReadSet, key: string): boolean {
  const seen = new Set([reads])
  for (const one of seen) {
    if (one.keys.has(key)) return true
    for (const child of one.shared) seen.add(child)
  }
  return false
}

export function readsAnyOf(keys: ReadonlySet<string>): (reads: ReadSet) => boolean {
  const known = new Map<ReadSet, boolean>()
  const overlaps = (few: ReadonlySet<string>, many: ReadonlySet<string>): boolean =>
    few.size > many.size ? overlaps(many, few) : [...few].some(key => many.has(key))
  const test = (reads: ReadSet): boolean => cached(known, reads, () => overlaps(keys, reads.keys) || [...reads.shared].some(test))
  return keys.size === 0 ? () => false : test
}

export function problemsIn(all: Iterable<ReadSet>): Problem[] {
  const problems = [...withShared(all)].flatMap(reads => reads.problems)
  return [...new Map(problems.map(problem => [`${problem.file}\0${problem.message}`, problem])).values()]
}

/** Most keys recur in many claims, so rows hold indexes into `keys`. A row follows those that it shares. */
export interface StoredReadSets {
  keys: string[]
  rows: [keys: number[], shared: number[], problems: Problem[]][]
}

export class ReadSetTable {
  readonly stored: StoredReadSets = { keys: [], rows: [] }
  readonly #rowIds = new Map<ReadSet, number>()
  readonly #keyIds = new Map<string, number>()

  idOf(reads: ReadSet): number {
    return cached(this.#rowIds, reads, () => {
      const shared = Array.from(reads.shared, child => this.idOf(child))
      const keys = Array.from(reads.keys, key => cached(this.#keyIds, key, () => this.stored.keys.push(key) - 1))
      return this.stored.rows.push([keys, shared, reads.problems]) - 1
    })
  }
}

/** For each row, whether it has read one of the keys, itself or through those that it shares. */
export function rowsReading(wanted: ReadonlySet<string>, { keys, rows }: StoredReadSets): boolean[] {
  const isWanted = keys.map(key => wanted.has(key))
  const reading: boolean[] = []
  for (const [own, shared] of rows) reading.push(own.some(id => isWanted[id]) || shared.some(id => reading[id]))
  return reading
}

export function restoreReadSets({ keys, rows }: StoredReadSets): ReadSet[] {
  const all: ReadSet[] = []
  for (const [own, shared, problems] of rows)
    all.push(new ReadSet(new Set(own.map(id => keys[id] as string)), new Set(shared.map(id => all[id] as ReadSet)), problems))
  return all
}
