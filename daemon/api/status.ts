import { loadConfig } from '../../config/load.js'
import type { Paths } from '../../config/paths.js'
import { BUILD } from '../../config/version.js'
import { concernsProject } from '../personal/shared/ownership.js'
import type { Problem } from '../model/problem.js'
import { countSuspects, queueOf, userQueue } from '../queue/queue.js'
import { locate } from '../repo/git/locate.js'
import { assertSound, type GitOperation, operationInProgress } from '../repo/git/worktrees.js'
import { messageOf } from '../support/errors.js'
import type { Coverage } from '../verify/coverage.js'
import { type DaemonRecord, environmentOf, runningDaemon, type WatchState } from './daemon-record.js'
import type { Host } from './host.js'
import { refreshIfOwed } from './owed-refresh.js'
import { storedSummary } from './refresh.js'
import { nextRollupAfter, readRollupLog, type RollupFailure } from './rollup-log.js'
import { storedUpkeep, type Upkeep } from './upkeep.js'
import { type WatchedWorktree, watchedWorkspace, watchedWorktrees } from './watch.js'

export interface DaemonStatus {
  running: boolean
  pid: number | null
  startedAt?: string
  /** Why commands cannot use it, although it runs. */
  problem?: string
}

export interface RepoStatus extends WatchedWorktree, Upkeep {
  health: number | null
  coverage: Coverage | null
  queued: number
  /** How many of the queued fixes are for suspects. */
  suspects: number
  /** How many files the notes are about. `unchecked` are those that health leaves out. */
  advice: Upkeep['advice'] & { unchecked: number }
  /** ISO time of the check behind `health` and `queued`. */
  checkedAt: string | null
  /** Null without a daemon. */
  watch: Omit<WatchState, 'error'> | null
  paused: GitOperation | null
  problem: string | null
}

export interface Status {
  daemon: DaemonStatus
  repos: RepoStatus[]
  /** The worktree that holds the current folder. */
  here: { root: string; watched: boolean } | null
  /** Queued findings on the user's own memory: those that `memd queue` lists here, and those of other projects. */
  personal: { queued: number; elsewhere: number }
  /** `nextAt` is null without a daemon. */
  rollup: { lastAt: string | null; nextAt: string | null; failures: RollupFailure[] }
  problems: Problem[]
}

/** Reports stored state. */
export async function status(host: Host, { cwd }: { cwd: string }): Promise<Status> {
  const { paths } = host
  const daemon = runningDaemon(paths)
  const { config, problems } = await loadConfig(paths)
  const { lastAt = null, failures } = readRollupLog(paths)
  const location = await locate(cwd).catch(() => undefined)
  const root = location?.root
  const personal = userQueue(paths)
    .pending()
    .map(entry => entry.finding)
  const queued = (location ? personal.filter(concernsProject(paths, location)) : personal).length
  const repos = await Promise.all((await watchedWorktrees(paths)).map(worktree => repoStatus(host, worktree, daemon)))
  return {
    daemon: daemon
      ? { running: true, pid: daemon.pid, startedAt: daemon.startedAt, problem: problemOf(daemon, paths) }
      : { running: false, pid: null },
    repos,
    here: root === undefined ? null : { root, watched: repos.some(repo => repo.root === root) },
    personal: { queued, elsewhere: personal.length - queued },
    rollup: { lastAt, nextAt: daemon ? nextRollupAfter(host.now(), config.rollupTime).toISOString() : null, failures },
    problems,
  }
}

function problemOf({ build, environment, socketError }: DaemonRecord, paths: Paths): string | undefined {
  if (socketError) return `it has no socket (${socketError}), so commands do their own work`
  if (build !== BUILD) return 'it is another build of memd; memd daemon start or memd service install replaces it'
  return environment === environmentOf(paths)
    ? undefined
    : 'it was started with other folders, git settings or TZ, so commands do their own work'
}

async function repoStatus(host: Host, worktree: WatchedWorktree, daemon: DaemonRecord | undefined): Promise<RepoStatus> {
  const state = daemon?.worktrees[worktree.root]
  const watch = state ? { mode: state.mode, reconcileSeconds: state.reconcileSeconds } : null
  try {
    const workspace = await watchedWorkspace(host, worktree.root)
    await assertSound(workspace.location)
    await refreshIfOwed(workspace)
    const summary = storedSummary(host.paths, worktree.root)
    const { score, notes, advice } = storedUpkeep(workspace)
    const pending = queueOf(workspace).pending()
    const skipped = summary?.skipped.length ? [`health leaves out ${summary.skipped.join(', ')}; memd verify says why`] : []
    return {
      ...worktree,
      health: summary?.health ?? null,
      coverage: summary?.coverage ?? null,
      queued: pending.length,
      suspects: countSuspects(pending),
      checkedAt: summary?.checkedAt ?? null,
      score,
      notes: [...skipped, ...notes],
      advice: { ...advice, unchecked: summary?.skipped.length ?? 0 },
      watch,
      paused: operationInProgress(workspace.location) ?? null,
      problem: state?.error ?? null,
    }
  } catch (error) {
    const unknown = { health: null, coverage: null, queued: 0, suspects: 0, checkedAt: null, score: null }
    return {
      ...worktree,
      ...unknown,
      notes: [],
      advice: { overCap: 0, untouched: 0, unchecked: 0 },
      watch,
      paused: null,
      problem: messageOf(error),
    }
  }
}
