import type { ScoreJudgements } from '../../audits/score/judgement.js'
import type { RecordingSnapshot } from '../../engine/snapshot.js'
import type { CheckedClaim } from '../../model/claim.js'
import type { Quote } from '../../model/finding.js'
import type { MemoryFile } from '../../model/source.js'
import { ProofWatch } from '../../reader/proof/watch.js'
import { scoreJudgementsOf } from '../../reader/score/standing.js'
import { type ScoreReading, storedScoreReadings } from '../../reader/score/store.js'
import { matchReadings, PROOFS_CACHE, standingAmong } from '../../reader/statements/standing.js'
import { type Reading, storedReadings } from '../../reader/statements/store.js'
import { stampOf } from '../../repo/disk.js'
import { cached } from '../../support/collections.js'
import type { Workspace } from '../../verify/workspace.js'

/** All that readers have said in a repository, read once and applied to any number of texts. */
export class StoredReadings {
  /** Differs once a reading has been stored, since a store is replaced by a rename in its folder. */
  readonly version: number | undefined
  readonly #ofTruth: Reading[]
  readonly #ofUse: Map<string, ScoreReading>
  readonly #readFiles: Set<string>
  readonly #quotes = new Map<Reading, Promise<Quote[] | undefined>>()
  #watch?: ProofWatch

  constructor(
    private readonly workspace: Workspace,
    private readonly worktree: RecordingSnapshot,
  ) {
    this.version = stampOf(workspace.sharedStateDir)
    this.#ofTruth = storedReadings(workspace)
    this.#ofUse = storedScoreReadings(workspace.sharedStateDir)
    this.#readFiles = new Set(this.#ofTruth.map(reading => reading.file))
  }

  get isCurrent(): boolean {
    return stampOf(this.workspace.sharedStateDir) === this.version
  }

  /** `claims` gives those of the files as they are written. It is called only if a reading may depend on them. */
  async judgementsOf(files: MemoryFile[], claims: () => Promise<CheckedClaim[]>): Promise<ScoreJudgements> {
    const isRead = files.some(file => this.#readFiles.has(file.path))
    if (!isRead && this.#ofUse.size === 0) return { assessed: new Map(), revisions: new Map() }
    const read = isRead ? await matchReadings(this.#ofTruth, { files, claims: await claims() }, one => this.#quotesOf(one)) : new Map()
    return scoreJudgementsOf(files, this.#ofUse, standingAmong(read))
  }

  #quotesOf(reading: Reading): Promise<Quote[] | undefined> {
    const watch = (this.#watch ??= new ProofWatch(this.workspace, this.worktree.fork(), PROOFS_CACHE))
    return cached(this.#quotes, reading, () => watch.standing(reading.proof))
  }
}
