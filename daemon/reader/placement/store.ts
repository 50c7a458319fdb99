import path from 'node:path'
import { type Aspect, type Flaw, RULE_OF } from '../../audits/placement/judgement.js'
import { isRecord } from '../../support/collections.js'
import { readStore, updateStore } from '../../support/store.js'
import type { Workspace } from '../../verify/workspace.js'
import type { Proof } from '../proof/types.js'
import { readingsFormat, worthKeeping } from '../stored.js'

/** Text that an answer points at. */
export interface Mark {
  /** As the reader quoted it. */
  text: string
  /** Of the whole sentences that it lay in. */
  fingerprint: string
}

/** One flaw that a reader found, after its checks. */
export interface StoredFlaw {
  flaw: Flaw
  why: string
  /** Left out for the whole section. */
  part?: Mark
  original?: Mark & { file: string }
  target?: string
  rewrite?: string
  proof?: Proof
}

/** All that a reader said of one passage. */
export interface PassageReading {
  id: string
  file: string
  aspect: Aspect
  /** The section's. By it, a flaw in one sentence outlasts an edit to the sentence beside it. */
  title: string
  flaws: StoredFlaw[]
  /** False if one of its answers was dropped, so that it is asked about again. */
  isComplete: boolean
  /** ISO time. */
  readAt: string
}

const FORMAT = readingsFormat<PassageReading>(isReading)

const fileOf = ({ sharedStateDir }: Workspace): string => path.join(sharedStateDir, 'audit-readings.json')

/** Newest first. */
export function storedPassages(workspace: Workspace): PassageReading[] {
  return readStore(fileOf(workspace), FORMAT).readings
}

/** `current` has the ids of the passages that this worktree has. */
export async function storePassages(workspace: Workspace, added: PassageReading[], current: Set<string>): Promise<void> {
  if (added.length === 0) return
  await updateStore(fileOf(workspace), FORMAT, ({ readings }) => ({
    readings: worthKeeping([...added, ...readings], ({ id }) => current.has(id), workspace.now()),
  }))
}

function isReading(reading: Record<string, unknown>): boolean {
  if (typeof reading.id !== 'string' || !Array.isArray(reading.flaws)) return false
  return reading.flaws.every(one => isRecord(one) && typeof one.why === 'string' && Object.hasOwn(RULE_OF, String(one.flaw)))
}
