import type { Problem } from '../model/problem.js'
import { cached } from '../support/collections.js'

/** What one computation asked of a snapshot and of its history, each question with a fingerprint of its answer. */
export class Reads {
  constructor(
    readonly answers = new Map<string, string>(),
    readonly past = new Map<string, string>(),
    /** The reads of memoised results that it used, which many computations share. */
    readonly shared = new Set<Reads>(),
    readonly problems: Problem[] = [],
  ) {}
}

/** Most reads recur in many claims, so each is stored once and rows hold indexes. A row follows those that it shares. */
export interface StoredReads {
  entries: [key: string, print: string][]
  rows: [answers: number[], past: number[], shared: number[], problems: Problem[]][]
}

export class ReadsTable {
  readonly stored: StoredReads = { entries: [], rows: [] }
  readonly #rowIds = new Map<Reads, number>()
  readonly #entryIds = new Map<string, number>()

  idOf(reads: Reads): number {
    return cached(this.#rowIds, reads, () => {
      const shared = Array.from(reads.shared, child => this.idOf(child))
      return this.stored.rows.push([this.#idsOf(reads.answers), this.#idsOf(reads.past), shared, reads.problems]) - 1
    })
  }

  #idsOf(entries: Map<string, string>): number[] {
    return Array.from(entries, entry => cached(this.#entryIds, entry.join('\0'), () => this.stored.entries.push(entry) - 1))
  }
}

export function restoreReads({ entries, rows }: StoredReads): Reads[] {
  const all: Reads[] = []
  const mapOf = (ids: number[]): Map<string, string> => new Map(ids.map(id => entries[id] as [string, string]))
  for (const [answers, past, shared, problems] of rows) all.push(new Reads(mapOf(answers), mapOf(past), new Set(shared.map(id => all[id] as Reads)), problems))
  return all
}

export function problemsIn(all: Iterable<Reads>): Problem[] {
  const seen = new Set(all)
  for (const reads of seen) for (const child of reads.shared) seen.add(child)
  const problems = [...seen].flatMap(reads => reads.problems)
  return [...new Map(problems.map(problem => [`${problem.file}\0${problem.message}`, problem])).values()]
}
