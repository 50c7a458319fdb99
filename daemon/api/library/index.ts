import { RUBRIC_VERSION } from '../../audits/score/grades.js'
import { candidateOf } from '../candidates/batch.js'
import { candidateScoreOf } from '../candidates/report.js'
import { NamedFiles } from '../named-files.js'
import { verifyWithReadings } from '../refresh.js'
import { measureWorkspace, summaryOf } from '../score.js'
import { reportOn } from '../verify.js'
import { openedAt } from './opened.js'
import type { CandidateOptions, CandidateScore, RepositoryOptions, RepositoryScore, VerifyOptions, VerifyResult } from './types.js'

export type * from './types.js'

/** Checks the claims in the repository's memory files, as `memd verify` does, but queues and stores nothing. */
export async function verify(options: VerifyOptions = {}): Promise<VerifyResult> {
  const opened = openedAt(options)
  const workspace = await opened.workspace()
  const named = new NamedFiles(workspace, opened.cwd, options.files ?? [])
  const snapshot = await workspace.snapshot()
  const { verification } = await verifyWithReadings(workspace, snapshot)
  const report = await reportOn(workspace, verification, snapshot, { named, since: options.since })
  const { root, health, coverage, files, conflicts, notes, problems, history } = report
  // These tell of the queue, which was not brought up to date.
  const claims = report.claims.map(({ fix: _fix, edits: _edits, group: _group, ...claim }) => claim)
  return detached({ root, health, coverage, files, claims, conflicts, notes, problems, history })
}

/** Scores a text as if it were written into the work tree. Nothing is written. */
export function score(options: CandidateOptions): Promise<CandidateScore>
/** Scores the repository as it is, as `memd score` does, but writes no cache and queues no diff. */
export function score(options?: RepositoryOptions): Promise<RepositoryScore>
export async function score(options: Partial<CandidateOptions> = {}): Promise<CandidateScore | RepositoryScore> {
  const opened = openedAt(options)
  // A rollout that gave no text must not get the reward of the file that is there.
  if ('text' in options || 'path' in options) {
    const candidate = candidateOf(options)
    return detached(candidateScoreOf(await (await opened.scorer()).score(candidate)))
  }
  const scores = await measureWorkspace(await opened.workspace())
  const { reward, commit, files, problems } = scores
  return detached({ reward, commit, rubric: RUBRIC_VERSION, files, summary: summaryOf(scores), problems })
}

/** As the command line would print it. A result shares objects with memd's caches, which the caller must be free to change. */
function detached<T>(result: T): T {
  return JSON.parse(JSON.stringify(result)) as T
}
