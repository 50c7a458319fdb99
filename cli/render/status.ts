import { displayPath, type Paths } from '../../config/paths.js'
import type { RolledUpRepo } from '../../daemon/api/rollup.js'
import type { DaemonStatus, RepoStatus, Status } from '../../daemon/api/status.js'
import { sum } from '../../daemon/support/collections.js'
import { localDay } from '../../daemon/support/dates.js'
import { plural } from '../../daemon/support/text.js'
import type { HookHealth } from '../../hooks/git/diagnose.js'
import { ago } from './ago.js'
import { coverageCell } from './coverage.js'
import { SUSPECT_MEANING } from './findings.js'
import { marked } from './setup.js'
import { type Column, table } from './table.js'

type WithHooks<T> = T & { hooks: HookHealth }

/** The API's status, with what only the caller's own process can find out. */
export interface FullStatus extends Status {
  daemon: DaemonStatus & { responsive?: boolean }
  repos: WithHooks<RepoStatus>[]
  here: WithHooks<NonNullable<Status['here']>> | null
}

const HOOK_WORDS = { ok: 'ok', absent: 'none', broken: 'broken', 'no-git': 'no git' }

export function statusLines({ daemon, repos, here, personal, rollup, problems }: FullStatus, paths: Paths, isFull = false): string[] {
  const isCurrent = daemon.running && daemon.responsive !== false
  const columns = { Hooks: (repo: WithHooks<RepoStatus>): string => (repo.problem ? '-' : HOOK_WORDS[repo.hooks.state]) }
  const age = { Checked: (repo: RepoStatus): string => (repo.checkedAt ? ago(repo.checkedAt) : 'never') }
  const queued = personal.queued + (repos.find(repo => repo.root === here?.root)?.queued ?? 0)
  const elsewhere = sum(repos.filter(repo => repo.root !== here?.root).map(repo => repo.queued))
  const advice = [
    ...repos.flatMap(repo =>
      remarksOn(repo, isFull).flatMap(([outcome, text]) => marked(outcome, `${displayPath(repo.root, undefined, paths)}: ${text}`)),
    ),
    ...problems.flatMap(({ file, message }) => marked('bad', `${file}: ${message}`)),
    ...rollup.failures
      .filter(({ subject }) => !repos.some(repo => repo.root === subject && repo.problem))
      .flatMap(({ subject, message }) => marked('warn', `The last rollup left out ${subject}: ${message}`)),
    ...(here?.watched === false && here.hooks.problem ? marked('bad', here.hooks.problem) : []),
    ...(repos.length === 0 ? marked('warn', 'Nothing is watched yet; run memd init in a repository.') : []),
    ...(repos.length > 0 && here?.watched === false && here.hooks.state !== 'no-git'
      ? marked('warn', 'This repository is not watched; run memd init.')
      : []),
    ...(isFull ? [] : countedAdvice(repos)),
    ...(personal.queued > 0 ? marked('warn', `${plural(personal.queued, 'finding')} on your own memory.`) : []),
    ...(personal.elsewhere > 0
      ? marked('warn', `${plural(personal.elsewhere, 'finding')} on your memory of other projects; run memd queue there.`)
      : []),
    ...(queued > 0 ? marked('warn', `Run memd approve to review ${plural(queued, 'queued fix', 'queued fixes')}.`) : []),
    ...(elsewhere > 0
      ? marked(
          'warn',
          `Run memd approve --all-repos for ${plural(elsewhere, 'fix', 'fixes')} in ${queued > 0 ? 'other' : 'watched'} repositories.`,
        )
      : []),
  ]
  const summary = [
    ...daemonLine(daemon),
    `  Rollup: last ${rollup.lastAt ? localTime(rollup.lastAt) : 'never'}, next ${rollup.nextAt ? localTime(rollup.nextAt) : 'when the daemon runs'}`,
  ]
  const listing = repos.length > 0 ? repoTable(repos, paths, isCurrent ? columns : { ...columns, ...age }) : []
  return [summary, listing, advice].filter(lines => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines))
}

export function repoTable<Repo extends RolledUpRepo>(
  repos: Repo[],
  paths: Paths,
  further: Record<string, (repo: Repo) => string> = {},
): string[] {
  const numbers = ['Health', 'Coverage', 'Score', 'Queued'].map((title): Column => ({ title, align: 'right' }))
  const rowOf = (repo: Repo): (string | number)[] => [
    displayPath(repo.root, undefined, paths),
    repo.health ?? 'n/a',
    coverageCell(repo.coverage),
    repo.score === null ? 'n/a' : Math.round(repo.score),
    repo.queued,
    ...Object.values(further).map(cell => cell(repo)),
  ]
  return table(['Repository', ...numbers, ...Object.keys(further)], repos.map(rowOf))
}

function daemonLine({ running, pid, responsive, problem }: FullStatus['daemon']): string[] {
  if (!running) return marked('warn', 'The daemon is not running; memd daemon start starts it.')
  if (responsive === false) return marked('bad', `The daemon (pid ${pid}) does not answer; memd daemon start replaces it.`)
  return problem
    ? marked('warn', `The daemon is running (pid ${pid}), but ${problem}.`)
    : marked('ok', `The daemon is running (pid ${pid}).`)
}

/** A first day has advice on dozens of files, which would push the table off the screen. */
function countedAdvice(repos: RepoStatus[]): string[] {
  const total = (count: (repo: RepoStatus) => number): number => sum(repos.map(count))
  const [long, untouched, unchecked] = (['overCap', 'untouched', 'unchecked'] as const).map(key => total(repo => repo.advice[key]))
  const suspects = total(repo => repo.suspects)
  const parts = [
    ...(long ? [`${plural(long, 'memory file')} over the line cap`] : []),
    ...(untouched ? [`${plural(untouched, 'memory file')} untouched for 30 days`] : []),
  ]
  return [
    ...(unchecked ? marked('warn', `Health leaves out ${plural(unchecked, 'file')}; memd verify says why.`) : []),
    ...(parts.length > 0 ? marked('warn', `${parts.join(', ')}; memd status --full lists them.`) : []),
    ...(suspects > 0 ? marked('warn', `${suspectsText(suspects)}.`) : []),
  ]
}

function suspectsText(count: number): string {
  return `${plural(count, 'suspect')} in the queue (${SUSPECT_MEANING})`
}

function remarksOn(
  { problem, paused, watch, hooks, notes, suspects }: WithHooks<RepoStatus>,
  withAdvice: boolean,
): ['bad' | 'warn', string][] {
  if (problem) return [['bad', problem]]
  const warnings = [
    ...(paused ? [`paused until the ${paused} is over`] : []),
    ...(watch?.mode === 'degraded'
      ? [`degraded: no file watches are left (raise fs.inotify.max_user_watches); looking every ${watch.reconcileSeconds} s`]
      : []),
    ...(withAdvice ? [...notes, ...(suspects > 0 ? [suspectsText(suspects)] : [])] : []),
  ].map((text): ['warn', string] => ['warn', text])
  return hooks.problem ? [['bad', hooks.problem], ...warnings] : warnings
}

function localTime(iso: string): string {
  const time = new Date(iso)
  return `${localDay(time)} ${time.toTimeString().slice(0, 5)}`
}
