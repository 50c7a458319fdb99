import path from 'node:path'
import type { Paths } from '../../../../config/paths.js'
import type { Proof } from '../../../reader/proof/types.js'
import { groupBy, isRecord } from '../../../support/collections.js'
import { DAY_MS } from '../../../support/dates.js'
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
    areAnswers(readings, ({ proof }) => isRecord(proof) && [proof.quotes, proof.absent, proof.present].every(Array.isArray)) &&
    areAnswers(comparisons, ({ others }) => Array.isArray(others)) &&
    isRecord(sets) &&
    Object.values(sets).every(Array.isArray),
}
/** Branches and worktrees may each have their own code under one entry. */
const KEPT_PER_QUESTION = 3
/** For so long, an entry that is gone may come back through `memd undo`. */
const ORPHAN_DAYS = 180

const fileOf = ({ stateDir }: Paths): string => path.join(stateDir, 'user', 'ltm-readings.json')

export function storedAnswers(paths: Paths): Stored {
  return readStore(fileOf(paths), FORMAT)
}

/** `entries` are all those of the files that were read. What is stored for other files stays. */
export async function storeAnswers(paths: Paths, added: Stored, entries: Entry[], now: Date): Promise<void> {
  if (added.readings.length + added.comparisons.length === 0) return
  const [files, keys] = [new Set(entries.map(({ file }) => file.path)), new Set(entries.map(keyOf))]
  const isWanted = ({ file, entry, readAt }: Answered): boolean =>
    keys.has(entry) || !files.has(file) || Date.parse(readAt) > now.getTime() - ORPHAN_DAYS * DAY_MS
  const newest = <One extends Answered>(all: One[], count: number): One[] =>
    [...groupBy(all.filter(isWanted), ({ id }) => id).values()].flatMap(own => own.slice(0, count))
  await updateStore(fileOf(paths), FORMAT, stored => {
    const comparisons = newest([...added.comparisons, ...stored.comparisons], 1)
    const used = new Set(comparisons.map(({ set }) => set))
    return {
      readings: newest([...added.readings, ...stored.readings], KEPT_PER_QUESTION),
      comparisons,
      sets: Object.fromEntries(Object.entries({ ...stored.sets, ...added.sets }).filter(([id]) => used.has(id))),
    }
  })
}

function areAnswers(list: unknown, isSound: (one: Record<string, unknown>) => boolean): boolean {
  const hasTexts = (one: Record<string, unknown>): boolean => [one.id, one.entry, one.why].every(text => typeof text === 'string')
  return Array.isArray(list) && list.every((one: unknown) => isRecord(one) && hasTexts(one) && isSound(one))
}
