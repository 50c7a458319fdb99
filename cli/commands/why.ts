import type { Explanation } from '../../daemon/api/verify.js'
import type { Evidence, Modality } from '../../daemon/model/claim.js'
import { localDay } from '../../daemon/support/dates.js'
import type { Run } from '../command.js'
import { evidenceText, place } from '../render/findings.js'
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
  return 'claim' in explanation && explanation.claim.verdict === 'CONTRADICTED' && !explanation.claim.dismissed ? 1 : 0
}

function render(explanation: Explanation): string[] {
  if ('fix' in explanation) {
    const { id, origin, rule, reason, evidence, options } = explanation.fix
    const head = [`${style.bold(place(explanation.fix))}  ${id}  ${origin} ${visible(rule)}`, ...labelled('Finding', reason).slice(0, 4)]
    return withEvidence(head, evidence, [oneLine('Fix', options.map(option => option.title).join(', or ') || 'your own wording')])
  }
  const { claim, others } = explanation
  const head = [
    `${style.bold(place(claim))}  ${claim.id}  ${claim.type} ${style.bold(claim.verdict)}${claim.dismissed ? ', dismissed' : ''}`,
    oneLine('Line', claim.lineText.trim()),
    oneLine('Claim', `\`${claim.anchor}\`: the line ${READINGS[claim.modality]}`),
  ]
  const foot = [
    ...others.slice(0, 1).map(other => oneLine('Conflict', `${other.file}:${other.line} says \`${other.anchor}\` (${other.verdict})`)),
    ...(claim.fix ? [oneLine('Fix', `${claim.fix.id}: ${claim.fix.titles.join(', or ') || 'your own wording'}`)] : []),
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
