import { print, visible } from '../render/terminal.js'
import type { PrintReport } from './index.js'
import { furtherEvidenceOf, historyNoteOf, offerOf, type Remark, remarksOf, verdictOf } from './remarks.js'

const COMMANDS = { error: 'error', warning: 'warning', note: 'notice' }

/** Workflow commands, which GitHub Actions turns into annotations. */
export const printReport: PrintReport = (report, options) => {
  const remarks = remarksOf(report, options)
  const note = historyNoteOf(report)
  print(...remarks.map(annotationOf), ...(note ? [`::warning title=memd::${note}`] : []), `memd: ${verdictOf(report, remarks)}`)
}

function annotationOf(remark: Remark): string {
  const { rule, level, file, place, message } = remark
  const region = place && 'column' in place ? place : undefined
  // GitHub takes columns only within one line, and counts the last one in.
  const extent =
    region && (region.endLine === region.line ? { col: region.column, endColumn: region.endColumn - 1 } : { endLine: region.endLine })
  const properties = Object.entries({ file, line: place?.line, ...extent, title: `memd ${rule}` }).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}=${escapeProperty(String(value))}`],
  )
  const offer = offerOf(remark)
  const lines = [message, ...furtherEvidenceOf(remark), ...(offer ? [`Fix: ${offer}`] : [])]
  return `::${COMMANDS[level]} ${properties.join(',')}::${lines.map(escapeData).join('%0A')}`
}

/** `visible` leaves no line end, so foreign text can start no command of its own. */
function escapeData(text: string): string {
  return visible(text).replaceAll('%', '%25')
}

/** The runner decodes these again, so a file is found whatever its name. */
function escapeProperty(text: string): string {
  return visible(text.replace(/[%:,\r\n]/g, encodeURIComponent))
}
