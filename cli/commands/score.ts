import { displayPath } from '../../config/paths.js'
import type { Run } from '../command.js'
import { withProgress } from '../render/progress.js'
import { renderScores } from '../render/score.js'
import { print, printJson } from '../render/terminal.js'

export const run: Run = async ({ api, cwd, paths }, _args, options) => {
  const report = await withProgress('Scoring', api.call('score', { cwd }))
  if (options.format === 'json') printJson(report)
  else print(...renderScores({ ...report, cache: displayPath(report.cache, undefined, paths) }, Boolean(options.full)))
  return 0
}
