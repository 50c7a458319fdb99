import type { Problem } from '../model/problem.js'

/** What one computation asked of a snapshot, each question with a fingerprint of its answer. */
export class Reads {
  constructor(
    readonly answers = new Map<string, string>(),
    /** The reads of memoised results that it used, which many computations share. */
    readonly shared = new Set<Reads>(),
    readonly problems: Problem[] = [],
  ) {}
}

export type StoredReads = [answers: [string, string][], shared: number[], problems: Problem[]]

/** Numbers reads so that each is stored once, after those that it shares. */
export class ReadsTable {
  readonly rows: StoredReads[] = []
  readonly #ids = new Map<Reads, number>()

  idOf(reads: Reads): number {
    let id = this.#ids.get(reads)
    if (id === undefined) {
      const shared = Array.from(reads.shared, child => this.idOf(child))
      id = this.rows.push([[...reads.answers], shared, reads.problems]) - 1
      this.#ids.set(reads, id)
    }
    return id
  }
}

export function restoreReads(rows: StoredReads[]): Reads[] {
  const all: Reads[] = []
  for (const [answers, shared, problems] of rows) all.push(new Reads(new Map(answers), new Set(shared.flatMap(id => all[id] ?? [])), problems))
  return all
}

export function problemsIn(all: Iterable<Reads>): Problem[] {
  const seen = new Set(all)
  for (const reads of seen) for (const child of reads.shared) seen.add(child)
  const problems = [...seen].flatMap(reads => reads.problems)
  return [...new Map(problems.map(problem => [`${problem.file}\0${problem.message}`, problem])).values()]
}
