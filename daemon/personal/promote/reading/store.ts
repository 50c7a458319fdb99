import path from 'node:path'
import type { Paths } from '../../../../config/paths.js'
import type { Quote } from '../../../model/finding.js'
import { groupBy, isRecord } from '../../../support/collections.js'
import { DAY_MS } from '../../../support/dates.js'
import { readStore, type StoreFormat, updateStore } from '../../../support/store.js'
import { TARGET_IDS, type TargetId } from '../types.js'

/** A reader's answer about one memory, after its checks. */
export interface Reading {
  /** The question's, which changes with the files that the memory was compared with too. */
  id: string
  /** The memory's key. */
  memory: string
  target: TargetId
  why: string
  said: Quote[]
  opposed: Quote[]
  /** The texts that the word lists took for its opposites, and that the reader was asked about. */
  guessed: string[]
  /** ISO time. */
  readAt: string
}

const FORMAT: StoreFormat<{ readings: Reading[] }> = {
  version: 1,
  empty: () => ({ readings: [] }),
  isValid: ({ readings }) => Array.isArray(readings) && readings.every(isReading),
}
/** Worktrees share their memories, and may each have their own instruction files. */
const KEPT_PER_MEMORY = 3
/** For so long, a memory that is gone may come back through `memd undo`. */
const ORPHAN_DAYS = 180

const fileOf = ({ stateDir }: Paths): string => path.join(stateDir, 'user', 'promote-readings.json')

/** Newest first. */
export function storedReadings(paths: Paths): Reading[] {
  return readStore(fileOf(paths), FORMAT).readings
}

/** `current` has the keys of memories that are known to be there. */
export async function storeReadings(paths: Paths, added: Reading[], current: Set<string>, now: Date): Promise<void> {
  if (added.length === 0) return
  const isWanted = ({ memory, readAt }: Reading): boolean =>
    current.has(memory) || Date.parse(readAt) > now.getTime() - ORPHAN_DAYS * DAY_MS
  await updateStore(fileOf(paths), FORMAT, ({ readings }) => {
    const older = readings.filter(reading => isWanted(reading) && !added.some(({ id }) => id === reading.id))
    return { readings: [...groupBy([...added, ...older], ({ memory }) => memory).values()].flatMap(own => own.slice(0, KEPT_PER_MEMORY)) }
  })
}

function isReading(reading: unknown): boolean {
  if (!isRecord(reading)) return false
  const { id, memory, target, why, said, opposed, guessed } = reading
  const hasLists = [said, opposed, guessed].every(Array.isArray)
  return [id, memory, why].every(text => typeof text === 'string') && TARGET_IDS.some(one => one === target) && hasLists
}
