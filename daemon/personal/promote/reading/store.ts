import path from 'node:path'
import type { Paths } from '../../../../config/paths.js'
import type { Quote } from '../../../model/finding.js'
import { KEPT_FOR_BRANCHES, readingsFormat, worthKeeping } from '../../../reader/stored.js'
import { groupBy } from '../../../support/collections.js'
import { readStore, updateStore } from '../../../support/store.js'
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

const FORMAT = readingsFormat<Reading>(isReading)

const fileOf = ({ stateDir }: Paths): string => path.join(stateDir, 'user', 'promote-readings.json')

/** Newest first. */
export function storedReadings(paths: Paths): Reading[] {
  return readStore(fileOf(paths), FORMAT).readings
}

/** `current` has the keys of memories that are known to be there. */
export async function storeReadings(paths: Paths, added: Reading[], current: Set<string>, now: Date): Promise<void> {
  if (added.length === 0) return
  await updateStore(fileOf(paths), FORMAT, ({ readings }) => {
    const kept = worthKeeping([...added, ...readings], ({ memory }) => current.has(memory), now)
    // Worktrees share their memories, and may each have their own instruction files.
    return { readings: [...groupBy(kept, ({ memory }) => memory).values()].flatMap(own => own.slice(0, KEPT_FOR_BRANCHES)) }
  })
}

function isReading({ id, memory, target, why, said, opposed, guessed }: Record<string, unknown>): boolean {
  const hasLists = [said, opposed, guessed].every(Array.isArray)
  return [id, memory, why].every(text => typeof text === 'string') && TARGET_IDS.some(one => one === target) && hasLists
}
