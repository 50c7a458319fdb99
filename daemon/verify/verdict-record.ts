import type { Outcome } from '../model/claim.js'
import { type Reads, ReadsTable, restoreReads, type StoredReads } from '../repo/reads.js'
import { readCache, writeCache } from '../support/cache-file.js'

export interface Recorded {
  /** Undefined where the text turned out to be no claim. */
  outcome?: Outcome
  reads: Reads
  checkedAt: number
  confirmedAt?: number
}

interface Stored {
  reads: StoredReads
  verdicts: [string, Omit<Recorded, 'reads'> & { reads: number }][]
}

// A command saves once. The daemon has it all in memory, and need not write it after every edit.
const SAVE_INTERVAL_MS = 60_000

/** The last outcome of each question, with the reads that it rests on. Losing it costs only time. */
export class VerdictRecord {
  #verdicts?: Map<string, Recorded>
  #changed = false
  #savedAt = -Infinity

  constructor(private readonly file: string) {}

  get(key: string): Recorded | undefined {
    return this.#load().get(key)
  }

  replace(verdicts: Map<string, Recorded>): void {
    const known = this.#load()
    this.#changed ||= verdicts.size !== known.size || [...verdicts].some(([key, recorded]) => known.get(key) !== recorded)
    this.#verdicts = verdicts
  }

  /** For a look at another commit, which may reuse these verdicts but must not replace them. */
  scratchCopy(): VerdictRecord {
    const copy = new VerdictRecord(this.file)
    copy.#verdicts = this.#load()
    return copy
  }

  save(): void {
    if (!this.#changed || performance.now() - this.#savedAt < SAVE_INTERVAL_MS) return
    this.#savedAt = performance.now()
    const table = new ReadsTable()
    const verdicts: Stored['verdicts'] = Array.from(this.#load(), ([key, recorded]) => [key, { ...recorded, reads: table.idOf(recorded.reads) }])
    writeCache(this.file, { reads: table.stored, verdicts } satisfies Stored)
    this.#changed = false
  }

  #load(): Map<string, Recorded> {
    if (this.#verdicts) return this.#verdicts
    const stored = readCache<Stored>(this.file)
    const reads = stored ? restoreReads(stored.reads) : []
    this.#verdicts = new Map(stored?.verdicts.map(([key, recorded]) => [key, { ...recorded, reads: reads[recorded.reads] as Reads }]))
    return this.#verdicts
  }
}
