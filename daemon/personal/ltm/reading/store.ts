import path from 'node:path'
import type { Paths } from '../../../../config/paths.js'
import type { Proof } from '../../../reader/proof/types.js'
import { isStoredProof, KEPT_FOR_BRANCHES, worthKeeping } from '../../../reader/stored.js'
import { isRecord } from '../../../support/collections.js'
import { readStore, type StoreFormat, updateStore } from '../../../support/store.js'
import type { Entry } from '../types.js'
import type { EntryAnswer, RELATIONS } from './answer.js'
import { keyOf } from './ids.js'

interface Answered {
  id: string
  /** The entry's file, and its key. */
  file: string
  entry: string
  why: string
  /** ISO time. */
  readAt: string
}

/** A checked answer on whether an entry holds. */
export interface Reading extends Answered {
  verdict: EntryAnswer['verdict']
  proof: Proof
  rewrite?: string
}

/** A checked answer on what an entry repeats or opposes. */
export interface Comparison extends Answered {
  verdict: (typeof RELATIONS)[number]
  /** The keys of those entries. */
  others: string[]
  /** The id of the set that it was compared with. */
  set: string
}

/** Newest first. */
export interface Stored {
  readings: Reading[]
  comparisons: Comparison[]
  /** The keys of each set's entries. */
  sets: Record<string, string[]>
}

const FORMAT: StoreFormat<Stored> = {
  version: 1,
  empty: () => ({ readings: [], comparisons: [], sets: {} }),
  isValid: ({ readings, comparisons, sets }) =>
    areAnswers(readings, ({ proof }) => isStoredProof(proof)) &&
    areAnswers(comparisons, ({ others }) => Array.isArray(others)) &&
    isRecord(sets) &&
    Object.values(sets).every(Array.isArray),
}

const fileOf = ({ stateDir }: Paths): string => path.join(stateDir, 'user', 'ltm-readings.json')

export function storedAnswers(paths: Paths): Stored {
  return readStore(fileOf(paths), FORMAT)
}

/** `entries` are all those of the files that were read. What is stored for other files stays. */
export async function storeAnswers(paths: Paths, added: Stored, entries: Entry[], now: Date): Promise<void> {
  if (added.readings.length + added.comparisons.length === 0) return
  const [files, keys] = [new Set(entries.map(({ file }) => file.path)), new Set(entries.map(keyOf))]
  const isCurrent = ({ file, entry }: Answered): boolean => keys.has(entry) || !files.has(file)
  await updateStore(fileOf(paths), FORMAT, stored => {
    const comparisons = worthKeeping([...added.comparisons, ...stored.comparisons], isCurrent, now)
    const used = new Set(comparisons.map(({ set }) => set))
    return {
      readings: worthKeeping([...added.readings, ...stored.readings], isCurrent, now, KEPT_FOR_BRANCHES),
      comparisons,
      sets: Object.fromEntries(Object.entries({ ...stored.sets, ...added.sets }).filter(([id]) => used.has(id))),
    }
  })
}

function areAnswers(list: unknown, isSound: (one: Record<string, unknown>) => boolean): boolean {
  const hasTexts = (one: Record<string, unknown>): boolean => [one.id, one.entry, one.why].every(text => typeof text === 'string')
  return Array.isArray(list) && list.every((one: unknown) => isRecord(one) && hasTexts(one) && isSound(one))
}
