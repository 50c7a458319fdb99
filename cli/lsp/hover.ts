import { type Hover, MarkupKind } from 'vscode-languageserver'
import type { CheckedFile } from '../../daemon/api/editor/checker.js'
import { type Explanation, explanationsAt } from '../../daemon/api/editor/explanations.js'
import { codeFence } from '../../daemon/support/markdown.js'
import { isSuspect } from '../../daemon/verify/suspects.js'
import { SUSPECT_MEANING } from '../render/findings.js'
import type { Positions } from './positions.js'
import { plainLine } from './text.js'

/** All text from files and commits stands in a fence, where no renderer makes a link, an image or a tag of it. */
export async function hoverAt(checked: CheckedFile, offset: number, positions: Positions, kind: MarkupKind): Promise<Hover | null> {
  const explanations = await explanationsAt(checked, offset)
  const [first] = explanations
  if (!first) return null
  const parts = explanations.map(explanation => {
    const [heading, body] = [headingOf(explanation), linesOf(explanation).map(plainLine).join('\n')]
    if (kind === MarkupKind.PlainText) return `${heading}\n${body}`.trimEnd()
    return body ? `**${heading}**\n${codeFence(body, 'text')}` : `**${heading}**`
  })
  return { contents: { kind, value: parts.join('\n\n') }, range: positions.ofSpan(first) }
}

/** Holds no text of the repository's. */
function headingOf(explanation: Explanation): string {
  if ('reading' in explanation) {
    const { verdict } = explanation.reading
    return verdict === 'unknown'
      ? 'The reader could not settle this'
      : `The reader finds this ${verdict === 'opinion' ? 'an opinion' : verdict}`
  }
  const { claim, isDismissed } = explanation
  const verdict = isSuspect(claim) ? `Suspect (${SUSPECT_MEANING})` : claim.verdict
  return [verdict, claim.type, claim.id, ...(isDismissed ? ['dismissed'] : [])].join(' · ')
}

function linesOf(explanation: Explanation): string[] {
  const { evidence, commits } = explanation
  const grounds = [
    ...evidence.map(({ text, direct }) => (direct ? text : `${text} (inferred)`)),
    ...commits.map(({ sha, summary }) => `${sha.slice(0, 7)} ${summary}`),
  ]
  if ('reading' in explanation) return [explanation.reading.why, ...grounds].filter(Boolean)
  const { correction, candidates = [] } = explanation.claim
  if (correction?.proven) return [...grounds, `now: ${correction.replacement}`]
  const options = new Set([...(correction ? [correction.replacement] : []), ...candidates])
  return options.size > 0 ? [...grounds, `perhaps now: ${[...options].join(', ')}`] : grounds
}
