import path from 'node:path'
import { displayPath } from '../../../config/paths.js'
import { messageOf } from '../../support/errors.js'
import type { Host } from '../host.js'
import { watchedWorkspace } from '../watch.js'
import { watchedRoots } from '../watch-list.js'
import { check, repositoryPage, summaryOf } from './repository.js'
import type { ReportPage, RepositoryPage, RepositorySummary, WatchedRepository } from './types.js'

export interface ReportPageParams {
  cwd: string
  /** Adds every watched repository. */
  all?: boolean
  /** How long past commits may be replayed, for all repositories together. */
  replaySeconds: number
}

export async function reportPage(host: Host, { cwd, all, replaySeconds }: ReportPageParams): Promise<ReportPage> {
  const workspace = await host.workspace(cwd)
  const roots = all ? watchedRoots(host.paths) : []
  // Asked for all from the home folder, nobody means every file below it.
  const hasOwn = !all || workspace.location.gitDir !== undefined
  const others = roots.filter(root => !hasOwn || root !== workspace.root)

  let [leftMs, turns] = [replaySeconds * 1000, others.length + Number(hasOwn)]
  /** Each has an equal share of the time that is left. */
  const inTurn = async <T>(work: (limitMs: number) => Promise<T>): Promise<T> => {
    const [limitMs, startedAt] = [leftMs / turns--, performance.now()]
    const result = await work(limitMs)
    leftMs -= Math.min(limitMs, performance.now() - startedAt)
    return result
  }

  const checked = hasOwn ? await check(workspace) : undefined
  const repository = checked ? await inTurn(limitMs => repositoryPage(checked, limitMs)) : null
  const watched: WatchedRepository[] = []
  for (const root of roots) {
    try {
      if (repository && root === workspace.root) watched.push(withoutDetail(repository))
      else {
        const other = await check(await watchedWorkspace(host, root))
        watched.push(await inTurn(limitMs => summaryOf(other, limitMs)))
      }
    } catch (error) {
      watched.push({ name: path.basename(root), root: displayPath(root, undefined, host.paths), problem: messageOf(error) })
    }
    host.forget(known => known === root)
  }
  const defaultFile = path.join(hasOwn ? workspace.stateDir : host.paths.stateDir, 'report.html')
  return { madeAt: host.now().toISOString(), repository, watched: all ? watched : undefined, defaultFile }
}

function withoutDetail(page: RepositoryPage): RepositorySummary {
  const { name, root, health, coverage, contradicted, open, skipped, alwaysLoaded, history } = page
  return { name, root, health, coverage, contradicted, open, skipped, alwaysLoaded, history }
}
