import type { ReportedGroup } from '../../daemon/api/report.js'
import { gather, unique } from '../../daemon/support/collections.js'
import { codeFence, tableCell } from '../../daemon/support/markdown.js'
import { plural } from '../../daemon/support/text.js'
import { print } from '../render/terminal.js'
import { fittingStart } from './fitting.js'
import type { PrintReport } from './index.js'
import { furtherEvidenceOf, historyNoteOf, offerOf, placeOf, type Remark, remarksOf, verdictOf } from './remarks.js'

/** GitHub shows nothing at all of a step's summary that is larger than 1 MiB. The rest is for the heading and the closing lines. */
const MAX_FINDINGS_BYTES = (1 << 20) - 2000

/** For a job summary or a pull request comment. */
export const printReport: PrintReport = (report, options) => {
  const remarks = remarksOf(report, options)
  const note = historyNoteOf(report)
  const groups = new Map(report.groups.map(group => [group.id, group]))
  const rows = gather(remarks, remark => remark.claim?.group).map(same => rowOf(same, groups.get(same[0].claim?.group ?? '')))
  const parts = [...rows, ...report.groups.flatMap(group => foldedDiff(group) || [])]
  const shown = fittingStart(parts, start => Buffer.byteLength(start.join('\n\n')) <= MAX_FINDINGS_BYTES)
  const table = ['| Level | Where | Rule | Finding | Fix |', '|---|---|---|---|---|', ...shown.slice(0, rows.length)]
  const leftOut = shown.length < rows.length ? plural(rows.length - shown.length, 'more row') : plural(parts.length - shown.length, 'diff')
  const sections = [
    `## memd: ${verdictOf(report, remarks)}`,
    remarks.length > 0 && table.join('\n'),
    ...shown.slice(rows.length),
    shown.length < parts.length && `${leftOut} did not fit GitHub's limit for a summary; \`memd verify --full\` shows everything.`,
    remarks.some(offerOf) && 'Run `memd approve` in a checkout to review and apply the fixes.',
    note && `> ${note}`,
  ]
  print(sections.filter(Boolean).join('\n\n'))
}

function rowOf(remarks: [Remark, ...Remark[]], group: ReportedGroup | undefined): string {
  const [remark] = remarks
  const { level, rule, message } = remark
  const places = unique(remarks.map(placeOf).map(code))
  const offer = group ? `${group.title} (${group.id})` : offerOf(remark)
  const finding = [message, ...furtherEvidenceOf(remark)].map(prose).join('<br>')
  return `| ${[level, places.join('<br>'), rule, finding, prose(offer ?? 'none')].join(' | ')} |`
}

function foldedDiff({ id, diff }: ReportedGroup): string | undefined {
  return diff && `<details><summary>The diff of ${id}</summary>\n\n${codeFence(diff.replaceAll('\r', ''), 'diff')}\n\n</details>`
}

/** A tag rather than backticks, inside which parsers disagree on what an escaped pipe means. */
function code(text: string): string {
  return `<code>${tableCell(text)}</code>`
}

/** What is quoted is set as code, and so is what GitHub would turn into a mention or a reference. */
function prose(text: string): string {
  return text
    .split(/(`[^`]+`|(?<!\w)[@#][\w/-]+)/)
    .map((part, index) => (index % 2 === 0 ? tableCell(part) : code(part.replaceAll('`', ''))))
    .join('')
}
