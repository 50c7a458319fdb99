import path from 'node:path'
import { readStore, updateStore } from '../../support/store.js'
import type { Workspace } from '../../verify/workspace.js'
import type { Proof } from '../proof/types.js'
import { isStoredProof, KEPT_FOR_BRANCHES, readingsFormat, worthKeeping } from '../stored.js'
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

const FORMAT = readingsFormat<Reading>(isReading)

const fileOf = ({ sharedStateDir }: Workspace): string => path.join(sharedStateDir, 'readings.json')

/** Newest first. They belong to the repository, so all its worktrees share them. */
export function storedReadings(workspace: Workspace): Reading[] {
  return readStore(fileOf(workspace), FORMAT).readings
}

/** `current` has the ids of the statements that this worktree has. */
export async function storeReadings(workspace: Workspace, added: Reading[], current: Set<string>): Promise<void> {
  if (added.length === 0) return
  await updateStore(fileOf(workspace), FORMAT, ({ readings }) => ({
    readings: worthKeeping([...added, ...readings], ({ id }) => current.has(id), workspace.now(), KEPT_FOR_BRANCHES),
  }))
}

export function isObjection({ verdict }: Pick<Reading, 'verdict'>): boolean {
  return verdict === 'false' || verdict === 'incomplete'
}

function isReading({ id, file, why, doubts, proof }: Record<string, unknown>): boolean {
  return [id, file, why].every(text => typeof text === 'string') && Array.isArray(doubts) && isStoredProof(proof)
}
