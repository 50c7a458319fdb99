import path from 'node:path'
import type { Revision } from '../../audits/score/judgement.js'
import { isRecord } from '../../support/collections.js'
import { readStore, updateStore } from '../../support/store.js'
import { readingsFormat, worthKeeping } from '../stored.js'

/** A reader's answer on the use of a statement, or on a file's diff, after its checks. */
export interface ScoreReading extends Revision {
  id: string
  verdict: 'useful' | 'useless' | 'improve' | 'keep'
  /** ISO time. */
  readAt: string
}

const FORMAT = readingsFormat<ScoreReading>(isReading)

const fileIn = (stateDir: string): string => path.join(stateDir, 'score-readings.json')

/** By id. */
export function storedScoreReadings(stateDir: string): Map<string, ScoreReading> {
  return new Map(readStore(fileIn(stateDir), FORMAT).readings.map(reading => [reading.id, reading]))
}

/** `current` has the ids that the files have now. */
export async function storeScoreReadings(stateDir: string, added: ScoreReading[], current: Set<string>, now: Date): Promise<void> {
  if (added.length === 0) return
  await updateStore(fileIn(stateDir), FORMAT, ({ readings }) => ({
    readings: worthKeeping([...added, ...readings], ({ id }) => current.has(id), now),
  }))
}

function isReading(reading: Record<string, unknown>): boolean {
  if (typeof reading.id !== 'string' || !Array.isArray(reading.edits)) return false
  return reading.edits.every(edit => isRecord(edit) && typeof edit.text === 'string' && [edit.start, edit.end].every(Number.isInteger))
}
