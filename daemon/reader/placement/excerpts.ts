import type { Document } from '../../model/document.js'
import { clip } from '../../support/text.js'
import { batched } from '../batches.js'
import { type Asked, numbered } from '../task.js'

/* What bounds the size of a task, in characters. */

const MAX_ASKED = 12_000
const MAX_FILE = 40_000
const MAX_LINE = 20_000

/** In order, with at most `most` in each. */
export function inBatches<T extends Asked>(asked: T[], most: number): T[][] {
  return batched(asked, { items: most, characters: MAX_ASKED }, ({ text }) => text.length)
}

/** The whole file with line numbers; of one that is too long, the lines that are asked about and as many of the nearest as fit. */
export function shownAround(document: Document, asked: Asked[]): string {
  const distanceOf = (line: number): number => Math.min(...asked.map(one => Math.max(0, one.line - line, line - one.endLine)))
  return shown(document, MAX_FILE, distanceOf)
}

/** The start of the file with line numbers. */
export function shownUpTo(document: Document, characters = MAX_FILE): string {
  return shown(document, characters, line => line)
}

function shown(document: Document, characters: number, rankOf: (line: number) => number): string {
  const lines = numbered(document.text)
    .split('\n')
    .map((text, index) => ({ text: clip(text, MAX_LINE), rank: rankOf(index + 1) }))
  let left = characters
  const kept = new Set(lines.toSorted((a, b) => a.rank - b.rank).filter(({ text }) => (left -= text.length + 1) >= 0))
  return lines
    .flatMap((line, index) => {
      const previous = lines[index - 1]
      return kept.has(line) ? [line.text] : !previous || kept.has(previous) ? ['…'] : []
    })
    .join('\n')
}
