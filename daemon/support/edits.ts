import type { Span } from '../model/document.js'
import type { Replacement } from '../model/finding.js'

/** The operation that puts `text` in place of `span` in `source`, the present content of `file`. */
export function replaceSpan(file: string, source: string, { start, end }: Span, text: string): Replacement {
  const lines = contextOf(source, { start, end })
  return {
    kind: 'replace',
    file,
    start,
    expected: source.slice(start, end),
    text,
    before: source.slice(lines.start, start),
    after: source.slice(end, lines.end),
  }
}

/** An insertion between lines has no line of its own to be known by, so the nearest text on each side stands in. */
function contextOf(source: string, span: Span): Span {
  let { start, end } = span
  if (start === end && (start === 0 || isLineEnd(source[start - 1]))) {
    while (isLineEnd(source[start - 1])) start--
    while (isLineEnd(source[end])) end++
  }
  return linesAround(source, { start, end })
}

/** The span widened to whole lines, without the last line end. */
export function linesAround(source: string, span: Span): Span {
  let { start, end } = span
  while (start > 0 && !isLineEnd(source[start - 1])) start--
  while (end < source.length && !isLineEnd(source[end])) end++
  return { start, end }
}

/** The span widened to whole lines with the last line end, which is what removing it takes out. */
export function wholeLines(source: string, span: Span): Span {
  const { start, end } = linesAround(source, span)
  return { start, end: Math.min(source.length, end + (source.startsWith('\r\n', end) ? 2 : 1)) }
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end
}

export function isLineEnd(char: string | undefined): boolean {
  return char === '\n' || char === '\r'
}
