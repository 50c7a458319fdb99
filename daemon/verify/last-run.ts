import { isDeepStrictEqual } from 'node:util'
import type { LoadedConfig } from '../../config/load.js'
import type { Verification } from '../model/verification.js'
import { stampOf } from '../repo/disk.js'
import { escapesStatus } from '../engine/queries.js'
import { keysIn, type Fingerprints } from '../engine/read-set.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import type { Status } from '../repo/git/status.js'
import type { Verdicts } from './verdict-record.js'

export interface Result {
  verification: Verification
  verdicts: Verdicts
  /** When the first verdict passes its half-life, in milliseconds. */
  dueAt: number
}

/** What a verification is made from. */
export interface RunInput {
  snapshot: RecordingSnapshot
  settings: LoadedConfig
  now: Date
}

/** The work tree's last result. While git describes the work tree as it did then, only what git cannot tell is asked again. */
export class LastRun {
  #settled?: { result: Result; fingerprints: [string, string][] }

  private constructor(
    private readonly result: Result,
    private readonly past: { status?: Status; settings: LoadedConfig; time: number },
    private readonly searchFingerprints: Fingerprints,
    private readonly stamps: [absolute: string, stamp: number | undefined][],
  ) {}

  /** `userFiles` were read besides the snapshot, after `startedAt`. */
  static async of(result: Result, { snapshot, settings, now }: RunInput, userFiles: Set<string>, startedAt: number): Promise<LastRun> {
    return new LastRun(
      result,
      { status: statusOf(snapshot), settings, time: now.getTime() },
      await snapshot.fingerprintsOf([...keysIn([snapshot.reads])].filter(escapesStatus)),
      Array.from(userFiles, file => [file, stampOf(file, startedAt)]),
    )
  }

  /** What a new run would give; undefined if that may be anything else. */
  async resultFor({ snapshot, settings, now }: RunInput): Promise<Result | undefined> {
    const { past, result } = this
    const isInTime = past.time <= now.getTime() && now.getTime() < result.dueAt
    if (!isInTime || !isDeepStrictEqual([statusOf(snapshot), settings], [past.status, past.settings])) return undefined
    if (this.stamps.some(([file, stamp]) => stampOf(file) !== stamp)) return undefined
    const settled = (this.#settled ??= {
      result: { ...result, verification: asReused(result.verification) },
      fingerprints: [...this.searchFingerprints, ...[...result.verdicts.fingerprints].filter(([key]) => escapesStatus(key))],
    })
    const fingerprints = await snapshot.fingerprintsOf(settled.fingerprints.map(([key]) => key))
    return settled.fingerprints.every(([key, hash]) => fingerprints.get(key) === hash) ? settled.result : undefined
  }
}

function statusOf({ status }: RecordingSnapshot): Status | undefined {
  return status && { head: status.head, changes: status.changes, untracked: status.untracked, ignored: status.ignored }
}

function asReused(verification: Verification): Verification {
  const claims = verification.claims.map(claim => (claim.verdict === 'CONFIRMED' && !claim.fresh ? { ...claim, fresh: true } : claim))
  return { ...verification, claims, rechecked: 0 }
}
