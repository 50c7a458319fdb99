import { isDeepStrictEqual } from 'node:util'
import type { Config } from '../../../config/defaults.js'
import { scoreFiles } from '../../audits/score/index.js'
import { asIfRead, FileOverlay } from '../../engine/file-overlay.js'
import type { RecordingSnapshot } from '../../engine/snapshot.js'
import { isEmpty, worktreeChanges } from '../../engine/worktree-changes.js'
import type { MemoryFile } from '../../model/source.js'
import { sourcesIn, surveyOf } from '../../sources/discover.js'
import type { Sources } from '../../sources/types.js'
import { MemdError } from '../../support/errors.js'
import { Recent } from '../../support/recent.js'
import type { Workspace } from '../../verify/workspace.js'
import { keyOf } from '../reward/file-key.js'
import { isRewarded, neutralSources, repositoryReward, type RewardInput } from '../reward/reward.js'
import { StoredReadings } from '../reward/stored-readings.js'
import { personalScoring } from '../scored-files.js'
import { gradeCandidate } from './grade.js'
import type { CandidateReport } from './report.js'
import { defaultPathAmong, NoTarget, targetOf } from './target.js'

export interface Candidate {
  text: string
  /** From the repository's root, or absolute. By default the root's memory file in use. */
  path?: string
}

const MOST_OVERLAYS = 64
/** After this much text, whatever it did not use is forgotten. */
const BYTES_PER_GENERATION = 2 << 20
/** What a short text counts as. */
const LEAST_BYTES = 8 << 10

/** Scores texts as if each were written into one state of the work tree, and keeps all that does not depend on the text. */
export class CandidateScorer {
  readonly #overlays = new Recent<string, Promise<FileOverlay>>(MOST_OVERLAYS)
  readonly #usedOverlays = new Set<FileOverlay>()
  #storedReadings?: StoredReadings
  #bytes = 0
  #last: Promise<unknown> = Promise.resolve()

  private constructor(
    private readonly workspace: Workspace,
    private readonly worktree: RecordingSnapshot,
    private readonly config: Config,
    /** Holding the files keeps their text parsed. */
    private readonly sources: Sources,
  ) {}

  /** For the work tree as it is now. That is the `last` scorer, with all it has kept, if nothing has changed since. */
  static async open(workspace: Workspace, last?: CandidateScorer): Promise<CandidateScorer> {
    const [worktree, { config }] = await Promise.all([workspace.snapshot(), workspace.config()])
    worktree.preload()
    const scorer = new CandidateScorer(workspace, worktree, config, await neutralSources(workspace, worktree.fork()))
    return last && last.#isLike(scorer) ? last : scorer
  }

  #isLike({ workspace, worktree, config, sources }: CandidateScorer): boolean {
    const changes = this.worktree.status && worktree.status && worktreeChanges(this.worktree.status, worktree.status)
    if (workspace !== this.workspace || this.worktree.failure || !changes || !isEmpty(changes)) return false
    // Git says nothing of an edit to an ignored memory file, or to the user's settings.
    const loaded = ({ files, problems }: Sources): unknown => [keyOf(files), problems]
    return isDeepStrictEqual([config, loaded(sources)], [this.config, loaded(this.sources)])
  }

  /** Calls may overlap. They are answered one after another, in order. */
  score(candidate: Candidate): Promise<CandidateReport> {
    const report = this.#last.then(() => this.#score(candidate))
    this.#last = report.then(
      () => {},
      () => {},
    )
    return report
  }

  async #score(candidate: Candidate): Promise<CandidateReport> {
    const text = asIfRead(candidate.text)
    const target = targetOf(this.workspace, candidate.path ?? defaultPathAmong(this.sources.files))
    this.#makeRoomFor(text)
    const report = await (target.isGlobal ? this.#scoreGlobal(text) : this.#scoreAt(target.path, text))
    // Not before the first, which may be the only one.
    this.workspace.repository.expectManyNames()
    return report
  }

  get #readings(): StoredReadings {
    if (!this.#storedReadings?.isCurrent) this.#storedReadings = new StoredReadings(this.workspace, this.worktree)
    return this.#storedReadings
  }

  async #scoreAt(path: string, text: string): Promise<CandidateReport> {
    const { workspace, config } = this
    const overlay = await this.#overlays.obtain(path, () => FileOverlay.on(this.worktree, path))
    this.#usedOverlays.add(overlay)
    const snapshot = overlay.with(text)
    const sources = await neutralSources(workspace, snapshot)
    const unread = sources.problems.find(({ file, skipped }) => skipped && file === path)
    if (unread) throw new MemdError(`the text is ${unread.message}`)
    const own = sources.files.find(file => file.path === path)
    if (!own || !isRewarded(own)) throw new NoTarget(`no agent loads ${path}; give a path such as CLAUDE.md, or see memd inventory`)

    const input: RewardInput = { workspace, snapshot, readings: this.#readings, candidate: path }
    const configured = await this.#configuredFiles(snapshot, sources, path)
    const inConfig = configured.find(file => file.path === path)
    const [file, reward] = await Promise.all([
      inConfig ? gradeCandidate(inConfig, configured, config, input) : gradeCandidate(own, sources.files, config, input),
      repositoryReward(input, sources),
    ])
    return { path, file, ...reward }
  }

  /** The global file is no part of the reward, which stays the repository's. */
  async #scoreGlobal(text: string): Promise<CandidateReport> {
    const { workspace } = this
    const scoring = await personalScoring(workspace, [], text)
    const [file] = (await scoreFiles(scoring)).files
    if (!file) throw new MemdError(`the text is ${scoring.problems.find(({ skipped }) => skipped)?.message ?? 'not scored'}`)
    const reward = await repositoryReward({ workspace, snapshot: this.worktree.fork(), readings: this.#readings }, this.sources)
    return { path: file.path, file, ...reward }
  }

  /** The files that `memd score` would see, which unlike the reward heeds the config and the other files' `audit-skip`. */
  async #configuredFiles(snapshot: RecordingSnapshot, neutral: Sources, path: string): Promise<MemoryFile[]> {
    const { config, workspace } = this
    const maySkip = neutral.files.some(file => file.path !== path && file.document.frontmatter?.data['audit-skip'] !== undefined)
    if (!maySkip && config.ignore.length === 0 && config.sources.length === 0) return neutral.files
    const survey = await snapshot.memo('configured survey', own => surveyOf(own, config, workspace.paths))
    return (await sourcesIn(survey, snapshot, config, other => other === path)).files
  }

  #makeRoomFor(text: string): void {
    this.#bytes += Math.max(text.length, LEAST_BYTES)
    if (this.#bytes < BYTES_PER_GENERATION) return
    this.#bytes = 0
    for (const overlay of this.#usedOverlays) overlay.age()
    this.#usedOverlays.clear()
    this.worktree.age()
    this.workspace.repository.saveCaches()
  }
}
