import fs from 'node:fs'
import type { ReaderConfig } from '../../../config/defaults.js'
import { expandHome } from '../../../config/paths.js'
import type { Usage } from '../../reader/adapters/types.js'
import { chooseReader, runTasks } from '../../reader/run.js'
import { MemdError, messageOf } from '../../support/errors.js'
import type { Host } from '../host.js'
import type { RollupFailure } from '../rollup-log.js'
import { statements } from './statements.js'

export interface NightlyReview {
  root: string
  sent: number
  kept: number
  dropped: number
  usage: Usage
}

/** Reviews the repositories that the user's own config names, each within the limit of one run. `ready` are those that are watched and at rest. */
export async function reviewNightly(
  host: Host,
  config: ReaderConfig,
  { ready, paused }: { ready: string[]; paused: string[] },
  signal: AbortSignal,
): Promise<{ reviews: NightlyReview[]; failures: RollupFailure[] }> {
  const reviews: NightlyReview[] = []
  const failures: RollupFailure[] = []
  for (const named of new Set(config.nightly.map(folder => expandHome(folder, host.paths)))) {
    try {
      const root = fs.existsSync(named) ? fs.realpathSync(named) : named
      if (paused.includes(root) || signal.aborted) continue
      if (!ready.includes(root))
        throw new MemdError('reader.nightly names it, but it is not the root of a watched repository; run memd init there')
      const reader = chooseReader(undefined, config)
      if (!reader) throw new MemdError('reader.nightly is set, but neither reader.name nor reader.command')
      const params = { cwd: root, mostTasks: config.limit }
      const accept = (answers: unknown[]): ReturnType<typeof statements.accept> => statements.accept(host, params, answers)
      const { sent, kept, dropped, usage, failure } = await runTasks(await statements.tasks(host, params), reader, {
        ...config,
        signal,
        accept,
      })
      reviews.push({ root, sent, kept: kept.length, dropped: dropped.length, usage })
      if (failure !== undefined) throw new MemdError(failure)
    } catch (error) {
      failures.push({ subject: `the review of ${named}`, message: messageOf(error) })
    }
  }
  return { reviews, failures }
}
