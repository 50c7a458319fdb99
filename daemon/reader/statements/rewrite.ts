import { overlaps } from '../../support/edits.js'
import type { Document, Span } from '../../model/document.js'
import { lineEndOf } from '../../support/text.js'
import { editOf } from '../proposal/edit.js'
import type { Rewrite } from '../proposal/rewrite.js'

/** Text near a statement that must change with it, such as a count above a list, or a heading that would be left empty. */
export interface FollowUp {
  text: string
  rewrite: string
}

const MOST_LINES_AWAY = 40

/** The statement's own edit, then those of its follow-ups. Undefined if the text of one is not near it, or two overlap. */
export function editsOf(document: Document, statement: Span, rewrite: string, also: FollowUp[] = []): [Rewrite, ...Rewrite[]] | undefined {
  const spans = [statement]
  const further: Rewrite[] = []
  for (const followUp of also) {
    const span = nearest(document, statement, followUp.text, spans)
    if (!span) return undefined
    spans.push(span)
    further.push(editOf(document, span, followUp.rewrite))
  }
  const edits: [Rewrite, ...Rewrite[]] = [editOf(document, statement, rewrite), ...further]
  return edits.some((edit, index) => edits.slice(index + 1).some(other => overlaps(edit, other))) ? undefined : edits
}

/** The same change as one edit, for checking the text as it would be. */
export function joined(source: string, edits: Rewrite[]): Rewrite {
  const inOrder = edits.toSorted((a, b) => a.start - b.start)
  const text = inOrder.map((edit, index) => source.slice(inOrder[index - 1]?.end ?? edit.start, edit.start) + edit.text).join('')
  return { start: inOrder[0]?.start ?? 0, end: inOrder.at(-1)?.end ?? 0, text }
}

function nearest(document: Document, statement: Span, text: string, taken: Span[]): Span | undefined {
  const wanted = text.trim().replace(/\r?\n/g, lineEndOf(document.text))
  if (wanted === '') return undefined
  const distance = ({ start, end }: Span): number =>
    Math.max(document.lineOf(start) - document.lineOf(statement.end), document.lineOf(statement.start) - document.lineOf(end))
  const found: Span[] = []
  for (let start = document.text.indexOf(wanted); start >= 0; start = document.text.indexOf(wanted, start + wanted.length))
    found.push({ start, end: start + wanted.length })
  return found
    .filter(span => distance(span) <= MOST_LINES_AWAY && !taken.some(other => overlaps(span, other)))
    .sort((a, b) => distance(a) - distance(b))[0]
}
