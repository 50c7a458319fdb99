import { isInRepository } from '../../config/paths.js'
import { gather } from '../../daemon/support/collections.js'
import { clip } from '../../daemon/support/text.js'
import { print, visible } from '../render/terminal.js'
import type { PrintReport } from './index.js'
import { furtherEvidenceOf, historyNoteOf, offerOf, placeOf, type Remark, remarksOf, verdictOf } from './remarks.js'

const COMMANDS = { error: 'error', warning: 'warning', note: 'notice' }
const LEVELS = ['error', 'warning', 'note'] as const

/* GitHub's runner drops a step's further annotations of a level, and the end of a longer message, without a word. */
const MOST_PER_LEVEL = 10
const MAX_MESSAGE_LENGTH = 4096
const MAX_FIX_LENGTH = 1000

/** Workflow commands, which GitHub Actions turns into annotations. */
export const printReport: PrintReport = (report, options) => {
  const remarks = remarksOf(report, options)
  const note = historyNoteOf(report)
  for (const level of LEVELS) {
    const own = remarks.filter(remark => remark.level === level)
    const notes = level === 'warning' && note ? [`::warning title=memd::${note}`] : []
    for (const line of [...linesOf(level, own, MOST_PER_LEVEL - notes.length), ...notes]) print(line)
  }
  print(`memd: ${verdictOf(report, remarks)}`)
}

/** Where they do not all fit, the last annotation counts the rest, which go to the log. */
function linesOf(level: Remark['level'], remarks: Remark[], room: number): string[] {
  if (remarks.length <= room) return remarks.map(annotationOf)
  // One rename can break dozens of lines, and must not hide the other causes.
  const causes = gather(remarks, remark => remark.claim?.group)
  const shown = new Set([...causes.map(([first]) => first), ...causes.flatMap(same => same.slice(1))].slice(0, room - 1))
  const rest = remarks.filter(remark => !shown.has(remark))
  const count = `${rest.length} more did not fit GitHub's limit of ${MOST_PER_LEVEL} annotations, and are in this step's log:`
  return [
    ...remarks.filter(remark => shown.has(remark)).map(annotationOf),
    `::${COMMANDS[level]} title=memd::${dataOf([count, rest.map(placeOf).join(', ')])}`,
    ...rest.map(logLineOf),
  ]
}

function annotationOf(remark: Remark): string {
  const { rule, level, file, place, message } = remark
  const region = place && 'column' in place ? place : undefined
  // GitHub takes columns only within one line, and counts the last one in.
  const extent =
    region && (region.endLine === region.line ? { col: region.column, endColumn: region.endColumn - 1 } : { endLine: region.endLine })
  const isPlaced = isInRepository(file)
  const properties = Object.entries({ ...(isPlaced && { file, line: place?.line, ...extent }), title: `memd ${rule}` }).flatMap(
    ([name, value]) => (value === undefined ? [] : [`${name}=${escapeProperty(String(value))}`]),
  )
  const lines = [isPlaced ? message : `${placeOf(remark)} ${message}`, ...furtherEvidenceOf(remark)]
  return `::${COMMANDS[level]} ${properties.join(',')}::${dataOf(lines, offerOf(remark))}`
}

/** The runner takes `##[` for the start of a command anywhere in a line that is not one already. */
function logLineOf(remark: Remark): string {
  const offer = offerOf(remark)
  return visible(`memd ${remark.level}: ${placeOf(remark)} ${remark.message}${offer ? `; fix: ${offer}` : ''}`).replaceAll('##[', '##\\[')
}

/** `visible` leaves no line end, so foreign text can start no command of its own. The evidence is cut before the fix is. */
function dataOf(lines: string[], offer?: string): string {
  const fix = offer ? `\nFix: ${clip(visible(offer), MAX_FIX_LENGTH)}` : ''
  const message = clip(lines.map(visible).join('\n'), MAX_MESSAGE_LENGTH - fix.length) + fix
  return message.replace(/[%\n]/g, encodeURIComponent)
}

/** The runner decodes these again, so a file is found whatever its name. */
function escapeProperty(text: string): string {
  return visible(text.replace(/[%:,\r\n]/g, encodeURIComponent))
}
