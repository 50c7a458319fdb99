import { displayPath } from '../../config/paths.js'
import type { Run } from '../command.js'
import { scoreCandidates } from '../candidates.js'
import { asksForReader, assertFinished, consult } from '../consult.js'
import { filesHeld, holdTo, minimumOf } from '../fail-under.js'
import { withProgress } from '../render/progress.js'
import { renderConsultation } from '../render/reader.js'
import { renderScores, renderThreshold } from '../render/score.js'
import { print, printJson } from '../render/terminal.js'

export const run: Run = async (context, args, options) => {
  if (args.length > 0 || options.batch || options.as !== undefined) return scoreCandidates(context, args, options)
  const { api, cwd, paths } = context
  const minimum = minimumOf(options)
  const consultation = asksForReader(options) ? await consult(context, { job: 'score', params: { cwd } }, options) : undefined
  if (asksForReader(options) && !consultation) return 0
  const report = await withProgress('Scoring', api.call('score', { cwd }))
  const failUnder = minimum === undefined ? undefined : holdTo(minimum, filesHeld(report))
  if (options.format === 'json') printJson({ ...report, unjudged: undefined, run: consultation, failUnder })
  else {
    if (consultation) print(...renderConsultation(consultation), '')
    print(...renderScores({ ...report, cache: displayPath(report.cache, undefined, paths) }, Boolean(options.full)))
    if (failUnder) print('', ...renderThreshold(failUnder))
  }
  assertFinished(consultation)
  return failUnder?.failed.length ? 1 : 0
}
