import path from 'node:path'
import { pathToFileURL } from 'node:url'
import type { RepositoryPage } from '../../daemon/api/page/types.js'
import { MemdError } from '../../daemon/support/errors.js'
import type { Options, Run } from '../command.js'
import { renderPage } from '../page/document.js'
import { assertReplaceable, savePage } from '../page/save.js'
import { headlineOf, historyCaveats } from '../page/wording.js'
import { coverageText } from '../render/coverage.js'
import { marks } from '../render/marks.js'
import { withProgress } from '../render/progress.js'
import { print, printJson, visible } from '../render/terminal.js'
import { wrap } from '../render/wrap.js'

const DEFAULT_REPLAY_SECONDS = 30

export const run: Run = async ({ api, cwd }, _args, options) => {
  const { out, all, format } = options
  if (out === '-' && format === 'json') throw new MemdError('--out - and --format json both need stdout; leave one out')
  const named = typeof out === 'string' && out !== '-' ? path.resolve(cwd, out) : undefined
  if (named) assertReplaceable(named)
  const params = { cwd, all: Boolean(all), replaySeconds: replaySecondsOf(options) }
  const { defaultFile, ...page } = await withProgress('Verifying, and replaying past commits', api.call('reportPage', params))

  const file = named ?? (out === '-' || format === 'json' ? undefined : defaultFile)
  if (file) savePage(file, renderPage(page))
  if (format === 'json') printJson({ ...page, file })
  else if (!file) print(renderPage(page))
  else print(...(page.repository ? summaryOf(page.repository) : []), `Wrote ${named ? visible(file) : pathToFileURL(file).href}`)
  return 0
}

function replaySecondsOf({ replay }: Options): number {
  if (replay === undefined) return DEFAULT_REPLAY_SECONDS
  if (!/^\d+(\.\d+)?$/.test(String(replay))) throw new MemdError('--replay takes a number of seconds, such as 60')
  return Number(replay)
}

function summaryOf(repository: RepositoryPage): string[] {
  const { files, health, coverage, history } = repository
  if (files.length === 0) return wrap(`${headlineOf(repository)}.`, '')
  return [
    ...wrap(`${headlineOf(repository)}; health ${health ?? 'n/a'}; ${coverageText(coverage)}.`, ''),
    ...historyCaveats(history).flatMap(caveat => wrap(visible(caveat), `${marks.warn} `)),
  ]
}
