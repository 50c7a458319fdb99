import type { Modality } from '../model/claim.js'
import type { Block, Span } from '../model/document.js'
import { STATUS } from './cues.js'
import { holds } from './inlines.js'

/** In a table, a cell that gives a status speaks for what the row is about: its first cell. */
export function statusModality(span: Span, row: Block): Modality | undefined {
  const [subject, ...others] = row.cells ?? []
  if (!subject || !holds(subject, span.start)) return undefined
  const cells = others.map(({ start, end }) =>
    row.text
      .slice(start - row.start, end - row.start)
      .slice(0, 200)
      .replace(/[*_]/g, '')
      .toLowerCase(),
  )
  return cells.some(cell => STATUS.past.pattern.test(cell)) ? 'past' : undefined
}
