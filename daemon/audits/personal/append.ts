import type { Document } from '../../model/document.js'
import type { Operation } from '../../model/finding.js'
import { replaceSpan } from '../../support/edits.js'
import { lineEndOf } from '../../support/text.js'

/** Adds `text` after the last line with content that ends by `limit`. `gap` sets it off by an empty line. */
export function appendAt(file: string, source: string, limit: number, text: string, gap: boolean): Operation {
  let end = limit
  while (end > 0 && /\s/.test(source.charAt(end - 1))) end--
  while (end > 0 && /[ \t]/.test(source.charAt(end))) end++
  const eol = lineEndOf(source)
  const lead = end === 0 ? '' : gap ? '\n\n' : '\n'
  const trail = end === 0 && source.trim() === source ? '\n' : ''
  return replaceSpan(file, source, { start: end, end }, `${lead}${text}${trail}`.replace(/\r\n|\r|\n/g, eol))
}

/** Whether a list item that is added at `limit` joins a list. */
export function endsWithList(document: Document, limit: number): boolean {
  const last = document.blocks.findLast(block => block.start < limit)
  return last?.kind === 'item' || last?.parent !== undefined
}
