import path from 'node:path'
import { groupBy, isRecord } from '../../support/collections.js'
import { DAY_MS } from '../../support/dates.js'
import { readStore, type StoreFormat, updateStore } from '../../support/store.js'
import type { Workspace } from '../../verify/workspace.js'
import type { Proof } from '../proof/types.js'
import type { FollowUp } from './rewrite.js'

export const VERDICTS = ['true', 'false', 'incomplete', 'opinion', 'unknown'] as const
export type ReadVerdict = (typeof VERDICTS)[number]

/** A reader's answer about one statement, after its checks. */
export interface Reading {
  /** The statement's. */
  id: string
  file: string
  verdict: ReadVerdict
  why: string
  proof: Proof
  /** For `false` and `incomplete`: the statement as it should read; empty to remove it. */
  rewrite?: string
  also?: FollowUp[]
  /** The ids of the statement's contradictions and suspects at that time. A new one reopens it. */
  doubts: string[]
  /** Where something is missing beside the statement: the size of its section. Once that has grown, the gap may be filled. */
  sectionSize?: number
  /** ISO time. */
  readAt: string
}

const FORMAT: StoreFormat<{ readings: Reading[] }> = {
  version: 1,
  empty: () => ({ readings: [] }),
  isValid: ({ readings }) => Array.isArray(readings) && readings.every(isReading),
}
/** Branches and worktrees may each have their own code under one statement. */
const KEPT_PER_STATEMENT = 3
/** For so long, a statement that is gone from this worktree may still be on another branch. */
const ORPHAN_DAYS = 180

const fileOf = ({ sharedStateDir }: Workspace): string => path.join(sharedStateDir, 'readings.json')

/** Newest first. They belong to the repository, so all its worktrees share them. */
export function storedReadings(workspace: Workspace): Reading[] {
  return readStore(fileOf(workspace), FORMAT).readings
}

/** `current` has the ids of the statements that this worktree has. */
export async function storeReadings(workspace: Workspace, added: Reading[], current: Set<string>): Promise<void> {
  if (added.length === 0) return
  const oldest = workspace.now().getTime() - ORPHAN_DAYS * DAY_MS
  await updateStore(fileOf(workspace), FORMAT, ({ readings }) => {
    const wanted = [...added, ...readings].filter(({ id, readAt }) => current.has(id) || Date.parse(readAt) > oldest)
    return { readings: [...groupBy(wanted, reading => reading.id).values()].flatMap(own => own.slice(0, KEPT_PER_STATEMENT)) }
  })
}

export function isObjection({ verdict }: Pick<Reading, 'verdict'>): boolean {
  return verdict === 'false' || verdict === 'incomplete'
}

function isReading(reading: unknown): boolean {
  if (!isRecord(reading) || !isRecord(reading.proof)) return false
  const { id, file, why, doubts, proof } = reading
  return [id, file, why].every(text => typeof text === 'string') && [doubts, proof.quotes, proof.absent, proof.present].every(Array.isArray)
}
