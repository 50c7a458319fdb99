import { tableCell } from '../../daemon/support/markdown.js'
import { print } from '../render/terminal.js'
import type { PrintReport } from './index.js'
import { furtherEvidenceOf, historyNoteOf, offerOf, type Remark, remarksOf, verdictOf } from './remarks.js'

/** For a job summary or a pull request comment. */
export const printReport: PrintReport = (report, options) => {
  const remarks = remarksOf(report, options)
  const note = historyNoteOf(report)
  const table = ['| Level | Where | Rule | Finding | Fix |', '|---|---|---|---|---|', ...remarks.map(rowOf)]
  const sections = [
    `## memd: ${verdictOf(report, remarks)}`,
    remarks.length > 0 && table.join('\n'),
    remarks.some(offerOf) && 'Run `memd approve` in a checkout to review and apply the fixes.',
    note && `> ${note}`,
  ]
  print(sections.filter(Boolean).join('\n\n'))
}

function rowOf(remark: Remark): string {
  const { level, file, place, rule, message } = remark
  const finding = [message, ...furtherEvidenceOf(remark)].map(prose).join('<br>')
  return `| ${[level, code(place ? `${file}:${place.line}` : file), rule, finding, prose(offerOf(remark) ?? 'none')].join(' | ')} |`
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
