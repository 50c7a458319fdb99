import { isRuleOn } from '../../config/defaults.js'
import { expandHome } from '../../config/paths.js'
import { type CacheSummary, type RepoScores, writeScoreCache } from '../audits/score/cache.js'
import { gradeOf, summarize } from '../audits/score/grades.js'
import { scoreFiles } from '../audits/score/index.js'
import type { FileScore, Grade } from '../audits/score/types.js'
import type { Finding } from '../model/finding.js'
import type { Problem } from '../model/problem.js'
import { queueOf, userQueue } from '../queue/queue.js'
import { useQuestionsOf } from '../reader/score/questions.js'
import { mainRootOf } from '../repo/git/worktrees.js'
import type { Workspace } from '../verify/workspace.js'
import type { Host } from './host.js'
import { repositoryReward } from './reward/reward.js'
import { StoredReadings } from './reward/stored-readings.js'
import { personalScoring, repositoryScoring } from './scored-files.js'
import { watchedRoots } from './watch-list.js'
import { listedRootOf } from './watch.js'

export interface WorkspaceScores extends RepoScores {
  /** `fix` is the id of the queued diff, if there is one. */
  files: (FileScore & { fix?: { id: string; title: string } })[]
  problems: Problem[]
  /** Of how many statements no reader has judged the use. */
  unjudged: number
}

export interface ScoreReport extends Omit<WorkspaceScores, 'commit' | 'reward'> {
  summary: CacheSummary & { reward: number; grade: Grade | null }
  cache: string
  /** False in a linked worktree. */
  cacheWritten: boolean
}

/** Scores the repository's files and the user's global one. It writes nothing, and leaves their diffs to the caller. */
export async function measureWorkspace(workspace: Workspace): Promise<WorkspaceScores & { diffs: Record<'own' | 'personal', Finding[]> }> {
  const [snapshot, { config }] = await Promise.all([workspace.snapshot(), workspace.config()])
  const verification = await workspace.verify({ snapshot })
  const scorings = [
    await repositoryScoring(workspace, snapshot, verification),
    await personalScoring(workspace, verification.files),
  ] as const
  const [own, personal] = [await scoreFiles(scorings[0]), await scoreFiles(scorings[1])]
  const readings = new StoredReadings(workspace, snapshot)
  const { reward, problems } = await repositoryReward({ workspace, snapshot: snapshot.fork(), readings, known: { verification, config } })
  workspace.repository.saveCaches()
  return {
    repo: mainRootOf(workspace.location),
    commit: snapshot.head ?? null,
    reward,
    files: [...own.files, ...personal.files],
    problems: [...scorings.flatMap(scoring => scoring.problems), ...problems],
    unjudged: scorings.flatMap(({ parts, stored }) => parts.flatMap(useQuestionsOf).filter(({ id }) => !stored.has(id))).length,
    diffs: isRuleOn(config, 'score') ? { own: own.improvements, personal: personal.improvements } : { own: [], personal: [] },
  }
}

/** Scores, and queues the diffs. The cache is left to the caller. */
export async function scoreWorkspace(workspace: Workspace): Promise<WorkspaceScores> {
  const { diffs, ...scores } = await measureWorkspace(workspace)
  const queued = [
    ...(await queueOf(workspace).replace('score', diffs.own)),
    ...(await userQueue(workspace.paths).replace('score', diffs.personal)),
  ]
  const fixes = new Map(queued.map(({ id, finding }) => [finding.file, { id, title: finding.fixes[0]?.title ?? '' }]))
  return { ...scores, files: scores.files.map(file => ({ ...file, fix: fixes.get(file.path) })) }
}

export function summaryOf({ files, reward }: Pick<RepoScores, 'files' | 'reward'>): ScoreReport['summary'] {
  const summary = summarize(files)
  return { ...summary, reward, grade: summary.avgScore === null ? null : gradeOf(summary.avgScore) }
}

export async function score(host: Host, { cwd }: { cwd: string }): Promise<ScoreReport> {
  const workspace = await host.workspace(cwd)
  const { commit, reward, ...scores } = await scoreWorkspace(workspace)
  const cache = expandHome((await workspace.config()).config.cachePath, host.paths)
  // A linked worktree holds somebody's experiment, which must not stand for the repository.
  const cacheWritten = ((await listedRootOf(host.paths, cwd)) ?? scores.repo) === workspace.root
  if (cacheWritten)
    await writeScoreCache(cache, [{ ...scores, commit, reward, repo: workspace.root }], watchedRoots(host.paths), host.now())
  return { ...scores, summary: summaryOf({ ...scores, reward }), cache, cacheWritten }
}
