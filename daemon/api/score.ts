import path from 'node:path'
import { isRuleOn } from '../../config/defaults.js'
import { displayPath, expandHome } from '../../config/paths.js'
import { type RepoScores, writeScoreCache } from '../audits/score/cache.js'
import { gradeOf, summarize } from '../audits/score/grades.js'
import { scoreFiles } from '../audits/score/index.js'
import { withImports } from '../audits/score/subjects.js'
import type { FileScore, Grade, ScoreSummary } from '../audits/score/types.js'
import type { Problem } from '../model/problem.js'
import { queueOf, userQueue } from '../queue/queue.js'
import { mainRootOf } from '../repo/git/worktrees.js'
import { findUserSources } from '../sources/user.js'
import type { Workspace } from '../verify/workspace.js'
import type { Host } from './host.js'
import { watchedRoots } from './watch-list.js'
import { listedRootOf } from './watch.js'

export interface WorkspaceScores extends RepoScores {
  /** `fix` is the id of the queued diff, if there is one. */
  files: (FileScore & { fix?: { id: string; title: string } })[]
  problems: Problem[]
}

export interface ScoreReport extends WorkspaceScores {
  summary: ScoreSummary & { grade: Grade | null }
  cache: string
  /** False in a linked worktree. */
  cacheWritten: boolean
}

/** Scores the repository's files and the user's global one, and queues their diffs. The cache is left to the caller. */
export async function scoreWorkspace(workspace: Workspace): Promise<WorkspaceScores> {
  const { root, paths, location } = workspace
  const [snapshot, { config }, user] = await Promise.all([workspace.snapshot(), workspace.config(), findUserSources(paths)])
  const { files, claims, problems } = await workspace.verify({ snapshot })
  const common = { now: workspace.now(), absolutePath: (file: { path: string }) => path.resolve(root, expandHome(file.path, paths)) }

  const globalPath = displayPath(path.join(paths.claudeDir, 'CLAUDE.md'), undefined, paths)
  const inRepository = new Set(files.map(common.absolutePath))
  const global = user.files.find(file => [file.path, ...file.aliases].includes(globalPath) && !inRepository.has(common.absolutePath(file)))
  const own = await scoreFiles({ ...common, files, claims, snapshot })
  const personal = await scoreFiles({ ...common, files: global ? withImports(global, user.files) : [], claims: [] })
  workspace.repository.saveCaches()

  const queued = [
    ...(await queueOf(workspace).replace('score', isRuleOn(config, 'score') ? own.improvements : [])),
    ...(await userQueue(paths).replace('score', isRuleOn(config, 'score') ? personal.improvements : [])),
  ]
  const fixes = new Map(queued.map(({ id, finding }) => [finding.file, { id, title: finding.fixes[0]?.title ?? '' }]))
  return {
    repo: mainRootOf(location),
    files: [...own.files, ...personal.files].map(file => ({ ...file, fix: fixes.get(file.path) })),
    problems: [...problems, ...user.problems],
  }
}

export async function score(host: Host, { cwd }: { cwd: string }): Promise<ScoreReport> {
  const workspace = await host.workspace(cwd)
  const scores = await scoreWorkspace(workspace)
  const cache = expandHome((await workspace.config()).config.cachePath, host.paths)
  // A linked worktree holds somebody's experiment, which must not stand for the repository.
  const cacheWritten = ((await listedRootOf(host.paths, cwd)) ?? scores.repo) === workspace.root
  if (cacheWritten) await writeScoreCache(cache, [{ ...scores, repo: workspace.root }], watchedRoots(host.paths), host.now())
  const summary = summarize(scores.files)
  return { ...scores, summary: { ...summary, grade: summary.avgScore === null ? null : gradeOf(summary.avgScore) }, cache, cacheWritten }
}
