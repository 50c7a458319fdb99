import { groupBy, isRecord } from '../support/collections.js'
import { DAY_MS } from '../support/dates.js'
import type { StoreFormat } from '../support/store.js'

/* What the stores of a reader's answers have in common. */

interface StoredAnswer {
  id: string
  /** ISO time. */
  readAt: string
}

/** Branches and worktrees may each have their own code under one question. */
export const KEPT_FOR_BRANCHES = 3
/** For so long, text that is gone here may still be on another branch, or come back through `memd undo`. */
const ORPHAN_DAYS = 180

/** Version 1 of a file that holds one list, newest first. */
export function readingsFormat<Reading>(isReading: (reading: Record<string, unknown>) => boolean): StoreFormat<{ readings: Reading[] }> {
  return {
    version: 1,
    empty: () => ({ readings: [] }),
    isValid: ({ readings }) => Array.isArray(readings) && readings.every(one => isRecord(one) && isReading(one)),
  }
}

/** Of answers that come newest first: up to `most` for each question, unless its text has long been gone. */
export function worthKeeping<One extends StoredAnswer>(answers: One[], isCurrent: (one: One) => boolean, now: Date, most = 1): One[] {
  const oldest = now.getTime() - ORPHAN_DAYS * DAY_MS
  const wanted = answers.filter(one => isCurrent(one) || Date.parse(one.readAt) > oldest)
  return [...groupBy(wanted, ({ id }) => id).values()].flatMap(own => own.slice(0, most))
}

export function isStoredProof(proof: unknown): boolean {
  return isRecord(proof) && [proof.quotes, proof.absent, proof.present].every(Array.isArray)
}
