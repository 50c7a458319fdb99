import type { Outcome } from '../model/claim.js'
import { type Prints, type Reads, ReadsTable, restoreReads, type StoredReads } from '../repo/reads.js'
import { readCache, writeCache } from '../support/cache-file.js'

export interface Recorded {
  /** Undefined where the text turned out to be no claim. */
  outcome?: Outcome
  reads: Reads
  checkedAt: number
  confirmedAt?: number
}

/** The outcome of each question in one run, and the answers that all of them rest on. It never changes once made. */
export interface Verdicts {
  byKey: ReadonlyMap<string, Recorded>
  prints: Prints
}

interface Stored {
  reads: StoredReads
  prints: string[]
  verdicts: [string, Omit<Recorded, 'reads'> & { reads: number }][]
}

// A command saves once. The daemon has it all in memory, and need not write it after every edit.
const SAVE_INTERVAL_MS = 60_000

/** Keeps the work tree's last verdicts between runs. Losing them costs only time. */
export class VerdictRecord {
  #last?: Verdicts
  #saved?: Verdicts
  #savedAt = -Infinity

  constructor(private readonly file: string) {}

  get last(): Verdicts {
    return (this.#last ??= this.#saved = restore(readCache<Stored>(this.file)))
  }

  keep(verdicts: Verdicts): void {
    this.#last = verdicts
    if (verdicts === this.#saved || performance.now() - this.#savedAt < SAVE_INTERVAL_MS) return
    this.#saved = verdicts
    this.#savedAt = performance.now()
    const table = new ReadsTable()
    const rows: Stored['verdicts'] = Array.from(verdicts.byKey, ([key, recorded]) => [
      key,
      { ...recorded, reads: table.idOf(recorded.reads) },
    ])
    writeCache(this.file, {
      reads: table.stored,
      prints: table.stored.keys.map(key => verdicts.prints.get(key) ?? ''),
      verdicts: rows,
    } satisfies Stored)
  }
}

function restore(stored: Stored | undefined): Verdicts {
  if (!stored) return { byKey: new Map(), prints: new Map() }
  const reads = restoreReads(stored.reads)
  return {
    byKey: new Map(stored.verdicts.map(([key, recorded]) => [key, { ...recorded, reads: reads[recorded.reads] as Reads }])),
    prints: new Map(stored.reads.keys.map((key, index) => [key, stored.prints[index] ?? ''])),
  }
}
