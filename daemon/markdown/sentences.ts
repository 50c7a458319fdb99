import type { Block, Document, Span } from '../model/document.js'
import { cached } from '../support/collections.js'
import { SENTENCE } from './cues.js'
import { holds, trimmed } from './inlines.js'
import type { Sentence } from './types.js'

const ofBlock = new WeakMap<Block, Sentence[]>()

/** The sentences of all paragraphs, list items and table cells. */
export function sentencesOf(document: Document): Sentence[] {
  return document.blocks.flatMap(block => (block.kind === 'heading' ? [] : sentencesIn(block)))
}

export function sentencesIn(block: Block): Sentence[] {
  return cached(ofBlock, block, () => (['fence', 'html', 'rule'].includes(block.kind) ? [] : split(block)))
}

function split(block: Block): Sentence[] {
  const local = ({ start, end }: Span): Span => ({ start: start - block.start, end: end - block.start })
  const flat = block.text.replace(/[\r\n][ \t>]*/g, match => ' '.repeat(match.length))
  const text = blank(flat, block.inlines.filter(inline => inline.kind === 'comment').map(local))
  const hidden = block.inlines.map(inline =>
    local(inline.kind === 'link' ? { start: inline.label?.end ?? inline.start, end: inline.end } : inline),
  )
  const words = blank(
    text,
    hidden.sort((a, b) => a.start - b.start),
  )

  return (block.cells ?? [block]).map(local).flatMap(part => {
    const stops = Array.from(
      words.slice(part.start, part.end).matchAll(SENTENCE.end.pattern),
      match => part.start + match.index + match[0].length,
    )
    // A full stop directly before a code span or link target belongs to no sentence end.
    const cuts = [part.start, ...stops.filter(stop => /\s/.test(text.charAt(stop))), part.end]
    return cuts.slice(1).flatMap((cut, index): Sentence[] => {
      const { start, end } = trimmed(text, { start: cuts[index] ?? 0, end: cut })
      if (start === end) return []
      const span = { start: block.start + start, end: block.start + end }
      const inlines = block.inlines.filter(inline => inline.kind !== 'comment' && holds(span, inline.start))
      return [{ ...span, text: text.slice(start, end), words: words.slice(start, end), inlines, block }]
    })
  })
}

/** `spans` are in order. */
function blank(text: string, spans: Span[]): string {
  let result = ''
  for (const { start, end } of spans) {
    if (end > result.length) result = (result + text.slice(result.length, start)).padEnd(end)
  }
  return result + text.slice(result.length)
}
