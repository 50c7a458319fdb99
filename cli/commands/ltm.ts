import type { LtmFinding, LtmParams, LtmReport } from '../../daemon/api/ltm.js'
import { plural } from '../../daemon/support/text.js'
import { applyChoices } from '../apply-choices.js'
import type { Context, ExitCode, Run } from '../command.js'
import { asksForReader, assertFinished, consult } from '../consult.js'
import { triage } from '../ltm-triage.js'
import { renderProblems } from '../render/findings.js'
import { conclusionOf, renderLtmPage, renderUnjudged } from '../render/ltm.js'
import { withProgress } from '../render/progress.js'
import { renderConsultation } from '../render/reader.js'
import { interactive, print, printJson, style } from '../render/terminal.js'
import { renderUnread } from '../render/unread.js'
import { printApproval } from '../approval.js'

const NO_FILES = '~/.claude/memory holds no long-term memory for this repository.'
const HOW_TO_APPLY = 'Run `memd approve ID`, or `memd ltm` on a terminal.'

export const run: Run = async (context, words, options) => {
  const { all, keepDate, format } = options
  const params = { cwd: context.cwd, context: words.join(' ').trim() || undefined, all: Boolean(all), keepDate: Boolean(keepDate) }
  const consultation = asksForReader(options) ? await consult(context, { job: 'ltm', params }, options) : undefined
  if (asksForReader(options) && !consultation) return 0
  const report = await withProgress('Auditing', context.api.call('ltm', params))
  const { findings, files, problems } = report
  let open = findings
  if (format === 'json') printJson({ ...report, unread: consultation && report.unread, run: consultation })
  else {
    print(...(consultation ? renderConsultation(consultation) : []), ...renderProblems(problems))
    print(...renderUnjudged(report), ...renderUnread(report.unread, 'entry', 'entries'))
    if (interactive && files.length + problems.length === 0) print(style.dim(NO_FILES))
    if (findings.length === 0) print(conclusionOf(report))
    else if (interactive) open = await act(context, params, report)
    else print(...renderLtmPage(report, findings), `${plural(findings.length, 'finding')} queued, and nothing changed. ${HOW_TO_APPLY}`)
  }
  assertFinished(consultation)
  return exitCodeFor(open)
}

/** A duplicate or a superseded workaround is clutter, and says nothing false. */
function exitCodeFor(open: LtmFinding[]): ExitCode {
  return open.some(({ category }) => category !== 'duplicate' && category !== 'superseded') ? 1 : 0
}

/** Carries out the user's decisions as one approval, and returns the findings that are still open. */
async function act(context: Context, params: LtmParams, report: LtmReport): Promise<LtmFinding[]> {
  const { api, cwd } = context
  const objectionTo = async ({ id, entry, text }: LtmFinding, own: string): Promise<string | undefined> => {
    const wording = { was: entry, text: entry.slice(0, entry.length - text.length) + own }
    return (await api.call('checkWording', { cwd, id, wording })).objection
  }
  const decisions = [...(await triage(report, objectionTo))]
  const dismissed = decisions.flatMap(([{ id }, decision]) => (decision === 'dismiss' ? [id] : []))
  if (dismissed.length > 0) await api.call('dismiss', { cwd, ids: dismissed })

  const wordings = Object.fromEntries(
    decisions.flatMap(([{ finding }, decision]) => (decision !== 'dismiss' && 'wording' in decision ? [[finding, decision.wording]] : [])),
  )
  const { findings } = Object.keys(wordings).length > 0 ? await api.call('ltm', { ...params, wordings }) : report
  const idOf = (one: LtmFinding): string => findings.find(({ finding }) => finding === one.finding)?.id ?? one.id
  const choices = decisions.flatMap(([finding, decision]) =>
    decision === 'dismiss' ? [] : [{ id: idOf(finding), option: 'option' in decision ? decision.option : 0 }],
  )
  const approval = await applyChoices(context, choices)

  const settled = new Set([...dismissed, ...approval.applied.map(({ id }) => id)])
  const open = report.findings.filter(finding => !settled.has(idOf(finding)) && !settled.has(finding.id))
  printApproval(approval, open.length)
  return open
}
