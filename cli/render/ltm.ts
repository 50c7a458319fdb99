import type { LtmFinding, LtmReport } from '../../daemon/api/ltm.js'
import { groupBy } from '../../daemon/support/collections.js'
import { oneLine, plural } from '../../daemon/support/text.js'
import { table } from './table.js'
import { interactive, style, visible } from './terminal.js'
import { truncate } from './wrap.js'

const ENTRY_WIDTH = 60

export function allClear({ context, checked, files }: LtmReport): string {
  if (context === undefined) return `No findings -- ${checked} entries checked across ${files.length} files.`
  return visible(
    checked === 0 ? `No entries found related to: ${context}` : `${checked} entries checked related to ${context} -- all verified correct.`,
  )
}

/** A table per file for one page of the report's findings. */
export function renderLtmPage({ context, findings }: LtmReport, page: LtmFinding[]): string[] {
  const numbers = new Map(findings.map((finding, at) => [finding, at + 1]))
  const inFile = groupBy(findings, finding => finding.file)
  // On a terminal the numbers do, and ids would only take room.
  const columns = [{ title: '#', align: 'right' as const }, 'Section', 'Entry', 'Category', 'Reasoning']
  const extra = [...(context === undefined ? [] : ['Suggested Correction']), ...(interactive ? [] : ['Id'])]
  return [...groupBy(page, finding => finding.file)].flatMap(([file, own]) => [
    `${style.bold(visible(file))} (${plural(inFile.get(file)?.length ?? 0, 'finding')})`,
    ...table(
      [...columns, ...extra],
      own.map(finding => [
        numbers.get(finding) ?? 0,
        finding.pinned && finding.section !== 'Pinned' ? `${finding.section} (pinned)` : finding.section,
        shortened(finding.text),
        finding.judgment ? `${finding.category} (JUDGMENT)` : finding.category,
        finding.other ? `${finding.reason}: "${shortened(finding.other.text)}"` : finding.reason,
        ...(context === undefined ? [] : [finding.correction ?? '(archive it)']),
        ...(interactive ? [] : [finding.id]),
      ]),
    ),
    '',
  ])
}

function shortened(entry: string): string {
  return truncate(oneLine(entry), ENTRY_WIDTH)
}
