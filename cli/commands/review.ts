import type { Run } from '../command.js'
import { assertFinished, consult } from '../consult.js'
import { renderReview } from '../render/review.js'
import { print, printJson } from '../render/terminal.js'

export const run: Run = async (context, files, options) => {
  const params = { cwd: context.cwd, files, all: Boolean(options.all) }
  const consultation = await consult(context, { job: 'statements', params }, options)
  if (!consultation) return 0
  const report = await context.api.call('reviewReport', params)
  if (options.format === 'json') printJson({ ...report, run: consultation })
  else print(...renderReview(report, consultation))
  assertFinished(consultation)
  return report.findings.some(({ rule }) => rule === 'FALSE') ? 1 : 0
}
