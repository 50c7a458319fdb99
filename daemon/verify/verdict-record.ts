import type { Facts } from '../claims/facts.js'
import { type Fingerprints, type ReadSet, ReadSetTable, restoreReadSets, type StoredReadSets } from '../engine/read-set.js'
import { KeptFile } from '../support/kept-file.js'

export interface Recorded {
  /** Undefined where the text turned out to be no claim. */
  facts?: Facts
  reads: ReadSet
  checkedAt: number
  confirmedAt?: number
}

/** The facts found for each query in one run, and the answers that all of them rest on. It never changes once made. */
export interface Verdicts {
  byKey: ReadonlyMap<string, Recorded>
  fingerprints: Fingerprints
}

interface Stored {
  reads: StoredReadSets
  fingerprints: string[]
  verdicts: [string, Omit<Recorded, 'reads'> & { reads: number }][]
}

/** Keeps the work tree's last verdicts between runs. Losing them costs only time. */
export class VerdictRecord {
  readonly #file: KeptFile<Stored>
  #last?: Verdicts
  #isSaved = true

  constructor(file: string) {
    this.#file = new KeptFile(file)
  }

  get last(): Verdicts {
    return (this.#last ??= restore(this.#file.read()))
  }

  keep(verdicts: Verdicts): void {
    this.#isSaved = (this.#isSaved && verdicts === this.#last) || this.#file.offer(() => storedOf(verdicts))
    this.#last = verdicts
  }
}

function storedOf({ byKey, fingerprints }: Verdicts): Stored {
  const table = new ReadSetTable()
  const verdicts: Stored['verdicts'] = Array.from(byKey, ([key, recorded]) => [key, { ...recorded, reads: table.idOf(recorded.reads) }])
  return { reads: table.stored, fingerprints: table.stored.keys.map(key => fingerprints.get(key) ?? ''), verdicts }
}

function restore(stored: Stored | undefined): Verdicts {
  if (!stored) return { byKey: new Map(), fingerprints: new Map() }
  const reads = restoreReadSets(stored.reads)
  return {
    byKey: new Map(stored.verdicts.map(([key, recorded]) => [key, { ...recorded, reads: reads[recorded.reads] as ReadSet }])),
    fingerprints: new Map(stored.reads.keys.map((key, index) => [key, stored.fingerprints[index] ?? ''])),
  }
}
