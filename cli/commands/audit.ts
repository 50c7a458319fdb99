import type { Approval } from '../../daemon/api/approve.js'
import type { AuditReport, ReportedFinding } from '../../daemon/api/audit.js'
import { unique } from '../../daemon/support/collections.js'
import { MemdError } from '../../daemon/support/errors.js'
import { plural } from '../../daemon/support/text.js'
import type { Context, Run } from '../command.js'
import { asksForReader, assertFinished, consult } from '../consult.js'
import { renderAudit, renderAuditList, renderDecisions, renderUnjudged } from '../render/audit.js'
import { renderFix } from '../render/findings.js'
import { withProgress } from '../render/progress.js'
import { confirm } from '../render/prompt.js'
import { renderConsultation } from '../render/reader.js'
import { interactive, print, printJson } from '../render/terminal.js'
import { reviewIds } from '../approval.js'

const KEYWORDS = ['list', 'density', 'fast']

export const run: Run = async (context, args, options) => {
  const { api, cwd } = context
  const isJson = options.format === 'json'
  const targets = args
    .filter(arg => !KEYWORDS.includes(arg))
    .flatMap(arg => (/^[\d,]+$/.test(arg) ? arg.split(',').filter(Boolean) : [arg]))
  if (args.includes('list')) {
    if (targets.length > 0) throw new MemdError('`memd audit list` takes no files; run it alone, then pick by number')
    if (asksForReader(options)) throw new MemdError('`memd audit list` has nothing for a reader; name the files to audit')
    const list = await withProgress('Listing', api.call('auditList', { cwd }))
    if (isJson) printJson(list)
    else print(...renderAuditList(list))
    return 0
  }

  const params = { cwd, targets, density: Boolean(options.density) || args.includes('density') }
  const consultation = asksForReader(options) ? await consult(context, { job: 'audit', params }, options) : undefined
  if (asksForReader(options) && !consultation) return 0
  const report = await withProgress('Auditing', api.call('audit', params))
  if (!isJson)
    print(
      ...renderAudit(report, targets.length > 0),
      ...(consultation ? ['', ...renderConsultation(consultation)] : []),
      ...renderUnjudged(report),
    )
  const isApproved = Boolean(options.yes ?? options.fast) || args.includes('fast')
  const approval = isApproved ? await applyDefaults(context, report) : interactive && !isJson ? await askAbout(context, report) : undefined
  if (isJson)
    printJson({ ...report, unjudged: undefined, applied: approval?.applied ?? [], refused: approval?.refused ?? [], run: consultation })
  else print(...renderDecisions(report, approval))
  assertFinished(consultation)
  return report.files.some(file => file.verdict === 'NON-COMPLIANT') ? 1 : 0
}

/**
 * Where two fixes touch the same text the first wins: AUTO fixes, then FAILs, or a move would carry a false line away uncorrected.
 * Copies go before all of them, since any edit to a copy or its original would hold up their removal.
 */
async function applyDefaults({ api, cwd }: Context, report: AuditReport): Promise<Approval | undefined> {
  const defaults = (severity: ReportedFinding['severity']): string[] =>
    idsOf(report, finding => !isAuto(finding) && finding.hasDefault && finding.severity === severity)
  const copies = idsOf(report, finding => finding.group === 'Cost' && finding.hasDefault)
  const ids = unique([...copies, ...idsOf(report, isAuto), ...defaults('FAIL'), ...defaults('JUDGMENT')])
  return ids.length > 0 ? withProgress('Applying', api.call('approve', { cwd, ids })) : undefined
}

async function askAbout(context: Context, report: AuditReport): Promise<Approval | undefined> {
  const [automatic, others] = [idsOf(report, isAuto), idsOf(report, finding => !isAuto(finding) && finding.fixes.length > 0)]
  if (automatic.length + others.length === 0) return undefined
  print('')
  const approved = automatic.length > 0 && (await confirmAll(context, automatic)) ? automatic : []
  return reviewIds(context, others, { approved })
}

async function confirmAll({ api, cwd }: Context, ids: string[]): Promise<boolean> {
  const { fixes } = await api.call('queue', { cwd, ids })
  print(...fixes.flatMap(fix => [...renderFix(fix), '']))
  return confirm(`Apply ${plural(ids.length, 'AUTO fix', 'AUTO fixes')}?`)
}

function isAuto({ bucket }: ReportedFinding): boolean {
  return bucket === 'AUTO'
}

function idsOf({ files }: AuditReport, wanted: (finding: ReportedFinding) => boolean): string[] {
  return files.flatMap(file => file.findings).flatMap(finding => (finding.id && wanted(finding) ? [finding.id] : []))
}
