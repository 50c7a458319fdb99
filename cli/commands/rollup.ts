import { displayPath } from '../../config/paths.js'
import { MemdError } from '../../daemon/support/errors.js'
import { plural } from '../../daemon/support/text.js'
import type { Run } from '../command.js'
import { withProgress } from '../render/progress.js'
import { usageParts } from '../render/reader.js'
import { say } from '../render/setup.js'
import { repoTable } from '../render/status.js'
import { print, printJson } from '../render/terminal.js'

export const run: Run = async ({ paths, api }, _args, { format }) => {
  const result = await withProgress('Rolling up', api.call('rollup', undefined))
  const { repos, paused, reviews, personal, cache, failures } = result
  const shown = (file: string): string => displayPath(file, undefined, paths)
  if (format === 'json') printJson(result)
  else {
    if (repos.length > 0) print(...repoTable(repos, paths), '')
    else if (paused.length + failures.length === 0) say('warn', 'No repository is watched; run memd init in one.')
    for (const root of paused) say('warn', `${shown(root)} keeps its earlier scores while git is in the middle of an operation.`)
    for (const review of reviews)
      say(
        'ok',
        `Reviewed ${shown(review.root)}: ${[`${plural(review.sent, 'task')} sent`, `${plural(review.kept, 'answer')} kept`, ...usageParts(review.usage)].join(', ')}.`,
      )
    for (const { subject, message } of failures) say('bad', `${subject}: ${message}`)
    if (personal.queued > 0) say('warn', `${plural(personal.queued, 'finding')} on your own memory; see memd queue.`)
    if (cache)
      say('ok', `Cache written: ${shown(cache.file)} (${plural(cache.summary.count, 'file')}, average ${cache.summary.avgScore ?? 'n/a'})`)
  }
  if (failures.length > 0)
    throw new MemdError(`the rollup left out ${failures.map(failure => failure.subject).join(', ')}; the rest is done`)
  return 0
}
