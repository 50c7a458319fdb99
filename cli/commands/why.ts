import type { Explanation } from '../../daemon/api/verify.js'
import type { Evidence, Modality } from '../../daemon/model/claim.js'
import { localDay } from '../../daemon/support/dates.js'
import { linesAmong } from '../../daemon/support/places.js'
import type { Run } from '../command.js'
import { evidenceText, furtherLines, place, SUSPECT_MEANING } from '../render/findings.js'
import { withProgress } from '../render/progress.js'
import { print, printJson, style, visible } from '../render/terminal.js'
import { screenWidth, truncate, wrap } from '../render/wrap.js'

const MAX_LINES = 10
const LABEL_WIDTH = 10
const READINGS: Record<Modality, string> = {
  'requires-present': 'says that it is there',
  'requires-absent': 'says that it must not be there',
  past: 'speaks of the past',
  avoided: 'says to avoid it',
  generated: 'names generated output',
  template: 'is a template',
  example: 'is an example',
  external: 'names something outside this repository',
}

export const run: Run = async ({ api, cwd }, [id = ''], { format }) => {
  const explanation = await withProgress('Verifying', api.call('why', { cwd, id }))
  if (format === 'json') printJson(explanation)
  else print(...render(explanation))
  if ('fix' in explanation) return 'members' in explanation.fix ? 1 : 0
  return explanation.claim.verdict === 'CONTRADICTED' && !explanation.claim.dismissed ? 1 : 0
}

function render(explanation: Explanation): string[] {
  if ('fix' in explanation) {
    const { fix } = explanation
    const { id, origin, rule, reason, evidence, options } = fix
    const head = [
      `${style.bold(place(fix) + furtherLines(fix))}  ${id}  ${origin} ${visible(rule)}`,
      ...labelled('Finding', reason).slice(0, 4),
      ...('members' in fix ? [oneLine('Lines', linesAmong(fix.members).join(', '))] : []),
    ]
    return withEvidence(head, evidence, [oneLine('Fix', options.map(option => option.title).join(', or ') || 'your own wording')])
  }
  const { claim, others } = explanation
  const head = [
    `${style.bold(place(claim))}  ${claim.id}  ${claim.type} ${style.bold(claim.verdict)}${claim.suspect ? ', suspect' : ''}${claim.dismissed ? ', dismissed' : ''}`,
    oneLine('Line', claim.lineText.trim()),
    oneLine('Claim', `\`${claim.anchor}\`: the line ${READINGS[claim.modality]}`),
    ...(claim.suspect ? [oneLine('Suspect', `${SUSPECT_MEANING}; it sets no exit code`)] : []),
  ]
  const foot = [
    ...others.slice(0, 1).map(other => oneLine('Conflict', `${other.file}:${other.line} says \`${other.anchor}\` (${other.verdict})`)),
    ...(claim.fix ? [oneLine('Fix', `${claim.fix.id}: ${claim.fix.titles.join(', or ') || 'your own wording'}`)] : []),
    ...(claim.group ? [oneLine('Rename', `${claim.group} covers every line that it broke`)] : []),
    ...(claim.expires
      ? [oneLine('Checked', `${localDay(new Date(claim.checkedAt))}; again by ${claim.expires}, or when what it read changes`)]
      : []),
  ]
  return withEvidence(head, claim.evidence, foot)
}

/** The evidence gets the lines that are left. */
function withEvidence(head: string[], evidence: Evidence[], foot: string[]): string[] {
  const room = MAX_LINES - head.length - foot.length
  const lines = evidence.flatMap((one, index) => labelled(index === 0 ? 'Evidence' : '', evidenceText(one)))
  return [
    ...head,
    ...(lines.length > room ? [...lines.slice(0, room - 1), oneLine('', 'and more, which --format json shows')] : lines),
    ...foot,
  ]
}

function labelled(label: string, text: string): string[] {
  return wrap(visible(text), style.dim(label.padEnd(LABEL_WIDTH)))
}

function oneLine(label: string, text: string): string {
  return style.dim(label.padEnd(LABEL_WIDTH)) + truncate(visible(text), screenWidth() - LABEL_WIDTH)
}
