import type { QueuedFix } from '../queue/view.js'
import { codeFence, tableCell } from '../support/markdown.js'
import { isAccused, suspectsLast } from '../verify/suspects.js'
import type { Report } from './report.js'

/** The text of `.stale-brain/audit-YYYY-MM-DD.md`. Other tools read it, so its shape is fixed. */
export function auditRecord(date: string, { health, coverage, counts, opinions, meter, claims }: Report, fixes: QueuedFix[]): string {
  const { confirmed, stale, contradicted, unverifiable, fresh } = counts
  const open = claims.filter(claim => !claim.dismissed)
  const findings = [...suspectsLast(open.filter(isAccused)), ...open.filter(claim => claim.verdict === 'STALE' && !claim.suspect)]
  const row = (cells: string[]): string => `| ${cells.map(tableCell).join(' | ')} |`
  return [
    '# stale-brain audit',
    `date: ${date}`,
    `health: ${health ?? 'n/a'}`,
    `claims: ${claims.length + opinions} confirmed: ${confirmed} stale: ${stale} contradicted: ${contradicted} unverifiable: ${unverifiable} skipped_fresh: ${fresh} skipped_opinion: ${opinions}`,
    `session_tax_est: ${meter.always}`,
    `misleading_est: ${meter.misleading}`,
    `statements: ${coverage.statements} checked: ${coverage.checked} read: ${coverage.read} unread: ${coverage.unread}`,
    '',
    '## findings',
    '| id | file:line | type | verdict | claim | evidence |',
    '|---|---|---|---|---|---|',
    ...findings.map(({ id, file, line, type, verdict, suspect, anchor, evidence }) =>
      row([id, `${file}:${line}`, type, verdict, anchor, (suspect ? 'suspect: ' : '') + evidence.map(one => one.text).join('; ')]),
    ),
    ...fixes.filter(fix => fix.diff).flatMap(fix => ['', `### ${fix.id} proposed-only`, codeFence(fix.diff.replaceAll('\r', ''), 'diff')]),
    '',
  ].join('\n')
}
