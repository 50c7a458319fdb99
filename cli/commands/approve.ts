import type { Choice } from '../../daemon/api/approve.js'
import type { JobRequest } from '../../daemon/api/reader/jobs.js'
import { MemdError } from '../../daemon/support/errors.js'
import type { Options, Run } from '../command.js'
import { asksForReader, assertFinished, consult } from '../consult.js'
import { withProgress } from '../render/progress.js'
import { renderConsultation, renderUnworded } from '../render/reader.js'
import { interactive, print, printJson } from '../render/terminal.js'
import { printApproval, review } from '../approval.js'

export const run: Run = async (context, ids, options) => {
  const { api, cwd } = context
  const [all, stamps, isJson] = [Boolean(options.all), options.stamp !== false, options.format === 'json']
  const choices = choicesOf(ids, options)
  const request: JobRequest = { job: 'statements', params: { cwd, reasons: ['suspect', 'contradicted'] } }
  const consultation = asksForReader(options) ? await consult(context, request, options) : undefined
  if (asksForReader(options) && !consultation) return 0
  if (consultation && !isJson) print(...renderConsultation(consultation), '')
  assertFinished(consultation)

  if (choices.length === 0 && !all && interactive && !isJson) {
    const listing = await withProgress('Verifying', api.call('queue', { cwd, check: true, stamps }))
    if (listing.fixes.length === 0) print('Nothing is queued.')
    if (!consultation) print(...renderUnworded(listing))
    const approval = await review(context, listing, { stamps })
    printApproval(approval, approval.skipped)
    return approval.refused.length > 0 ? 1 : 0
  }

  const approval = await withProgress('Verifying', api.call('approve', { cwd, choices, all, stamps }))
  if (isJson) printJson({ ...approval, run: consultation })
  else {
    const { remaining } = approval
    if (choices.length === 0 && !all) print(`SKIPPED (no explicit approval): ${remaining}`)
    printApproval(
      approval,
      remaining,
      all && remaining > 0 ? `${remaining} left to decide one by one: run \`memd approve\`, or name their ids.` : undefined,
    )
  }
  return approval.refused.length > 0 ? 1 : 0
}

function choicesOf(ids: string[], { choose, text }: Options): Choice[] {
  if (choose === undefined && text === undefined) return ids.map(id => ({ id }))
  const [id] = ids
  if (id === undefined || ids.length > 1 || (choose !== undefined && text !== undefined))
    throw new MemdError('give one id with either --choose or --text')
  if (typeof text === 'string') return [{ id, wording: { text } }]
  if (!/^[1-9]\d*$/.test(String(choose))) throw new MemdError('--choose takes the number of an option, as memd queue shows it')
  return [{ id, option: Number(choose) - 1 }]
}
