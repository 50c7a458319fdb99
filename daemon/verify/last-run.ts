import { isDeepStrictEqual } from 'node:util'
import type { LoadedConfig } from '../../config/load.js'
import { invalidatedBy } from '../engine/queries.js'
import { type Fingerprints, keysIn, type ReadSet } from '../engine/read-set.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import { isEmpty, worktreeChanges } from '../engine/worktree-changes.js'
import type { Verification } from '../model/verification.js'
import { stampOf } from '../repo/disk.js'
import type { Status } from '../repo/git/status.js'
import type { Verdicts } from './verdict-record.js'

export interface Result {
  verification: Verification
  verdicts: Verdicts
  readsByFile: Map<string, ReadSet[]>
  /** When the first verdict passes its half-life, in milliseconds. */
  dueAt: number
}

/** What a verification is made from. */
export interface RunInput {
  snapshot: RecordingSnapshot
  settings: LoadedConfig
  now: Date
}

/** The work tree's last result. It is given again as long as no query that the changes since then invalidate has another answer. */
export class LastRun {
  #reused?: Result
  /** Most calls find the work tree as it was. */
  #alwaysAsked?: string[]

  private constructor(
    private readonly result: Result,
    private readonly past: { status?: Status; settings: LoadedConfig; time: number },
    private readonly ofSearch: Fingerprints,
    private readonly stamps: [absolute: string, stamp: number | undefined][],
  ) {}

  /** `userFiles` were read besides the snapshot, after `startedAt`. */
  static async of(result: Result, { snapshot, settings, now }: RunInput, userFiles: Set<string>, startedAt: number): Promise<LastRun> {
    return new LastRun(
      result,
      { status: snapshot.status, settings, time: now.getTime() },
      await snapshot.fingerprintsOf(keysIn([snapshot.reads])),
      Array.from(userFiles, file => [file, stampOf(file, startedAt)]),
    )
  }

  /** What a new run would give; undefined if that may be anything else. */
  async resultFor({ snapshot, settings, now }: RunInput): Promise<Result | undefined> {
    const { past, result, ofSearch } = this
    const changes = past.status && snapshot.status && worktreeChanges(past.status, snapshot.status)
    const isInTime = past.time <= now.getTime() && now.getTime() < result.dueAt
    if (!changes || !isInTime || !isDeepStrictEqual(settings, past.settings)) return undefined
    if (this.stamps.some(([file, stamp]) => stampOf(file) !== stamp)) return undefined

    const ofVerdicts = result.verdicts.fingerprints
    const invalidated = (): string[] => [...ofSearch.keys(), ...ofVerdicts.keys()].filter(invalidatedBy(changes))
    const answers = await snapshot.fingerprintsOf(isEmpty(changes) ? (this.#alwaysAsked ??= invalidated()) : invalidated())
    for (const [key, hash] of answers) if (hash !== (ofSearch.get(key) ?? ofVerdicts.get(key))) return undefined
    return (this.#reused ??= { ...result, verification: asReused(result.verification) })
  }
}

function asReused(verification: Verification): Verification {
  const claims = verification.claims.map(claim => (claim.verdict === 'CONFIRMED' && !claim.fresh ? { ...claim, fresh: true } : claim))
  return { ...verification, claims, rechecked: 0 }
}
