import path from 'node:path'
import type { Revision } from '../../audits/score/judgement.js'
import { isRecord } from '../../support/collections.js'
import { DAY_MS } from '../../support/dates.js'
import { readStore, type StoreFormat, updateStore } from '../../support/store.js'

/** A reader's answer on the use of a statement, or on a file's diff, after its checks. */
export interface ScoreReading extends Revision {
  id: string
  verdict: 'useful' | 'useless' | 'improve' | 'keep'
  /** ISO time. */
  readAt: string
}

const FORMAT: StoreFormat<{ readings: ScoreReading[] }> = {
  version: 1,
  empty: () => ({ readings: [] }),
  isValid: ({ readings }) => Array.isArray(readings) && readings.every(isReading),
}
/** For so long, a statement that is gone from this worktree may still be on another branch. */
const ORPHAN_DAYS = 180

const fileIn = (stateDir: string): string => path.join(stateDir, 'score-readings.json')

/** By id. */
export function storedScoreReadings(stateDir: string): Map<string, ScoreReading> {
  return new Map(readStore(fileIn(stateDir), FORMAT).readings.map(reading => [reading.id, reading]))
}

/** `current` has the ids that the files have now. */
export async function storeScoreReadings(stateDir: string, added: ScoreReading[], current: Set<string>, now: Date): Promise<void> {
  if (added.length === 0) return
  const oldest = now.getTime() - ORPHAN_DAYS * DAY_MS
  const replaced = new Set(added.map(({ id }) => id))
  await updateStore(fileIn(stateDir), FORMAT, ({ readings }) => ({
    readings: [...added, ...readings.filter(({ id, readAt }) => !replaced.has(id) && (current.has(id) || Date.parse(readAt) > oldest))],
  }))
}

function isReading(reading: unknown): boolean {
  if (!isRecord(reading) || typeof reading.id !== 'string' || !Array.isArray(reading.edits)) return false
  return reading.edits.every(edit => isRecord(edit) && typeof edit.text === 'string' && [edit.start, edit.end].every(Number.isInteger))
}
