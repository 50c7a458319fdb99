import type { LtmFinding, LtmReport } from '../../daemon/api/ltm.js'
import { groupBy } from '../../daemon/support/collections.js'
import { oneLine, plural } from '../../daemon/support/text.js'
import { table } from './table.js'
import { interactive, style, visible } from './terminal.js'
import { truncate, wrap } from './wrap.js'

const ENTRY_WIDTH = 60

/** The last line of an audit with no findings. It says that all is well only if nothing was left out. */
export function conclusionOf({ context, checked, verified, unjudged, files, problems }: LtmReport): string {
  const gaps = problems.length > 0 ? `; ${plural(problems.length, 'problem')} above kept the audit from being complete` : ''
  if (context === undefined) {
    const scope = `${checked} entries checked across ${files.length} files`
    return gaps ? `Incomplete -- ${scope} gave no finding${gaps}.` : `No findings -- ${scope}.`
  }
  if (checked === 0)
    return visible(
      gaps ? `Incomplete -- nothing that could be read is related to ${context}${gaps}.` : `No entries found related to: ${context}`,
    )
  const outcome =
    unjudged.length > 0 || gaps ? `${verified} confirmed, ${unjudged.length} could not be judged${gaps}` : 'all verified correct'
  return visible(`${checked} entries checked related to ${context} -- ${outcome}.`)
}

export function renderUnjudged({ unjudged }: LtmReport): string[] {
  const lines = unjudged.flatMap(({ file, line, text, why }) => [
    ...wrap(visible(`${file}:${line} ${oneLine(text)}`), '  - '),
    ...wrap(visible(why), '    ').map(style.dim),
  ])
  return lines.length > 0 ? [style.bold('Related, but memd cannot judge these; read them yourself'), ...lines, ''] : []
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
        finding.category + (finding.judgment ? ' (JUDGMENT)' : finding.reader ? ' (reader)' : ''),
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
