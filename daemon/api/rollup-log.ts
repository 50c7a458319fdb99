import path from 'node:path'
import type { Paths } from '../../config/paths.js'
import { DAY_MS } from '../support/dates.js'
import { readStore, type StoreFormat, updateStore } from '../support/store.js'

export interface RollupFailure {
  /** A repository's root, `personal memory` or `score cache`. */
  subject: string
  message: string
}

export interface RollupLog {
  /** When a daemon first ran. Nights before it were not missed. */
  since?: string
  lastAt?: string
  failures: RollupFailure[]
}

const isTime = (value: unknown): boolean => value === undefined || (typeof value === 'string' && !Number.isNaN(Date.parse(value)))

const FORMAT: StoreFormat<RollupLog> = {
  version: 1,
  empty: () => ({ failures: [] }),
  isValid: ({ since, lastAt, failures }) => isTime(since) && isTime(lastAt) && Array.isArray(failures),
}

const fileOf = (paths: Paths): string => path.join(paths.stateDir, 'rollup.json')

export function readRollupLog(paths: Paths): RollupLog {
  return readStore(fileOf(paths), FORMAT)
}

export async function recordRollup(paths: Paths, at: Date, failures: RollupFailure[]): Promise<void> {
  await updateStore(fileOf(paths), FORMAT, log => ({ ...log, lastAt: at.toISOString(), failures }))
}

/** Returns the time up to which no rollup is owed, which at the very first call is now. */
export async function startRollupClock(paths: Paths, now: Date): Promise<Date> {
  const { lastAt, since } = readRollupLog(paths)
  const known = lastAt ?? since
  if (known) return new Date(known)
  await updateStore(fileOf(paths), FORMAT, log => ({ ...log, since: now.toISOString() }))
  return now
}

/**
 * The first moment after `after` at which the local clock shows `time` (HH:MM). On the day that daylight saving
 * skips that time it is an hour later, and on the day that repeats it, the first of the two.
 */
export function nextRollupAfter(after: Date, time: string): Date {
  const [hour, minute] = time.split(':').map(Number)
  const on = (days: number): Date => new Date(after.getFullYear(), after.getMonth(), after.getDate() + days, hour, minute)
  return on(0) > after ? on(0) : on(1)
}

/** A record from the future means that the clock was wrong then, and must not hold back every rollup until that date. */
export function isRollupDue(coveredUntil: Date, time: string, now: Date): boolean {
  return nextRollupAfter(coveredUntil, time) <= now || coveredUntil.getTime() > now.getTime() + DAY_MS
}
