import type { Document, Span } from '../../model/document.js'
import { linesAround, wholeLines } from '../../support/edits.js'
import { lineEndOf } from '../../support/text.js'
import type { Rewrite } from './rewrite.js'

/** The edit that makes the span read `wanted`. It leaves out the lines that stay, so that it starts where the mistake is. */
export function editOf(document: Document, span: Span, wanted: string): Rewrite {
  const source = document.text
  if (wanted.trim() === '') return { ...removalOf(document, span), text: '' }
  const line = linesAround(source, span)
  const [before, after] = [source.slice(line.start, span.start).trimStart(), source.slice(span.end, line.end).trimEnd()]
  let text = wanted.replace(/\r?\n/g, lineEndOf(source)).trimEnd()
  // Readers often give the whole line, with its list marker and the sentences beside it.
  if (source.slice(line.start, span.start) !== '' && text.trimStart().startsWith(before)) text = text.trimStart().slice(before.length)
  if (after !== '' && text.endsWith(after)) text = text.slice(0, -after.length)

  const linesOf = (some: string): string[] => some.split(/(?<=\n|\r(?!\n))/)
  const [old, lines] = [linesOf(source.slice(span.start, span.end)), linesOf(text)]
  let { start, end } = span
  for (; old.length > 1 && lines.length > 0 && old[0] === lines[0]; lines.shift()) start += old.shift()?.length ?? 0
  for (; old.length > 1 && lines.length > 0 && old.at(-1) === lines.at(-1); lines.pop()) end -= old.pop()?.length ?? 0
  return { start, end, text: lines.join('') }
}

/** Text that is all of its lines, item, row or fence takes the markup along, and leaves no doubled blank line. */
function removalOf({ text, blocks }: Document, span: Span): Span {
  const isEmpty = (rest: string): boolean => rest.replace(/<!--.*?-->|[\s|]/g, '') === ''
  const isAllOf = ({ start, end }: Span): boolean =>
    start <= span.start && span.end <= end && isEmpty(text.slice(start, span.start) + text.slice(span.end, end))
  const block = blocks.findLast(one => one.start <= span.start)
  const isWholeBlock = block && isAllOf({ start: block.start, end: block.kind === 'fence' ? block.end : block.outer.end })
  if (isWholeBlock || isAllOf(linesAround(text, span))) {
    const { start, end } = wholeLines(text, isWholeBlock ? block.outer : span)
    const followsBlank = /(?:^|\n\r?\n|\r\r)$/.test(text.slice(Math.max(0, start - 4), start))
    return { start, end: end + ((followsBlank && /^(?:\r\n|\r|\n)/.exec(text.slice(end, end + 2))?.[0].length) || 0) }
  }
  const following = /^[ \t]+(?=\S)/.exec(text.slice(span.end))?.[0] ?? ''
  const start = following === '' && block && span.start > block.start ? text.slice(0, span.start).trimEnd().length : span.start
  return { start, end: span.end + following.length }
}
