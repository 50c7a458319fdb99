import { loadConfig } from '../../config/load.js'
import { expandHome } from '../../config/paths.js'
import { type CacheSummary, type RepoScores, writeScoreCache } from '../audits/score/cache.js'
import { summarize } from '../audits/score/grades.js'
import { queueOf, userQueue } from '../queue/queue.js'
import { operationInProgress } from '../repo/git/worktrees.js'
import { messageOf } from '../support/errors.js'
import { stoppable } from '../support/stoppable.js'
import type { Coverage } from '../verify/coverage.js'
import type { Workspace } from '../verify/workspace.js'
import type { Host } from './host.js'
import { auditPersonalMemory } from './personal.js'
import { type NightlyReview, reviewNightly } from './reader/nightly.js'
import { keepDailyRecord, refresh, storedSummary } from './refresh.js'
import { recordRollup, type RollupFailure } from './rollup-log.js'
import { scoreWorkspace } from './score.js'
import { watchedRoots } from './watch-list.js'
import { watchedWorkspace } from './watch.js'

export interface RolledUpRepo {
  root: string
  health: number | null
  coverage: Coverage | null
  /** The average over its own files. */
  score: number | null
  queued: number
}

export interface Rollup {
  repos: RolledUpRepo[]
  /** Left as they were, with their earlier scores, because a rebase, merge or bisect is under way. */
  paused: string[]
  reviews: NightlyReview[]
  personal: { queued: number }
  /** Null if the cache could not be written. */
  cache: { file: string; summary: CacheSummary } | null
  failures: RollupFailure[]
}

/** The nightly job. It only queues, and a step that fails does not stop the others. `stop` ends a reader that is at work. */
export async function rollup(host: Host, { stop }: { stop?: AbortSignal } = {}): Promise<Rollup> {
  const { paths } = host
  const failures: RollupFailure[] = []
  const attempt = <T>(subject: string, step: () => Promise<T>): Promise<T | undefined> =>
    step().catch((error: unknown) => void failures.push({ subject, message: messageOf(error) }))

  const done: { workspace: Workspace; scores: RepoScores }[] = []
  const paused: string[] = []
  for (const root of watchedRoots(paths)) {
    await attempt(root, async () => {
      const workspace = await watchedWorkspace(host, root)
      if (operationInProgress(workspace.location)) return void paused.push(root)
      await keepDailyRecord(workspace, await refresh(workspace))
      done.push({ workspace, scores: await scoreWorkspace(workspace) })
    })
  }
  await attempt('personal memory', () =>
    auditPersonalMemory(
      host,
      done.map(each => each.workspace),
    ),
  )

  const { config } = await loadConfig(paths)
  const file = expandHome(config.cachePath, paths)
  // A repository that cannot be read tonight keeps no scores: they would feed the reward for as long as it stays listed.
  const summary = await attempt('score cache', () =>
    writeScoreCache(
      file,
      done.map(each => each.scores),
      paused,
      host.now(),
    ),
  )
  // Last, so that a slow reader does not hold up the cache.
  const roots = { ready: done.map(each => each.workspace.root), paused }
  const review = (signal: AbortSignal): ReturnType<typeof reviewNightly> => reviewNightly(host, config.reader, roots, signal)
  const reviewed = await (stop ? review(stop) : stoppable(review))
  failures.push(...reviewed.failures)
  await recordRollup(paths, host.now(), failures)
  return {
    repos: done.map(({ workspace, scores }) => describe(workspace, scores)),
    paused,
    reviews: reviewed.reviews,
    personal: { queued: userQueue(paths).pending().length },
    cache: summary ? { file, summary } : null,
    failures,
  }
}

function describe(workspace: Workspace, { files }: RepoScores): RolledUpRepo {
  const { paths, root } = workspace
  const score = summarize(files.filter(file => file.kind !== 'global')).avgScore
  const { health = null, coverage = null } = storedSummary(paths, root) ?? {}
  return { root, health, coverage, score, queued: queueOf(workspace).pending().length }
}
