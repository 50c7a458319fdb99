import { parseDocument } from '../../markdown/document.js'
import type { Document, Span } from '../../model/document.js'
import { isLeadIn } from '../../markdown/words.js'
import { holdersIn, type Passage, passagesOf } from './passages.js'

export interface Remainder {
  /** What the document lacks; '' if it has everything. */
  rest: string
  /** The document's passages that stand for what was left out. */
  holders: Passage[]
  /** The source of their blocks. */
  holds: string[]
}

/** Leaves out of `text` what `document` already says in the same words, as far as the rest still reads without it. */
export function remainderOf(text: string, document: Document): Remainder {
  const own = parseDocument(text)
  const passages = passagesOf(own)
  const holders = holdersIn(document, passages)
  const leaving = (rest: string, left: Passage[]): Remainder => {
    const kept = left.flatMap(passage => holders.get(passage) ?? [])
    return { rest, holders: kept, holds: kept.map(({ block: { outer } }) => document.text.slice(outer.start, outer.end)) }
  }
  if (holders.size > 0 && holders.size === passages.length) return leaving('', passages)

  const parents = new Set(own.blocks.map(block => block.parent))
  const standsAlone = ({ block, isSentence, start, end }: Passage): boolean => {
    const isBullet = block.kind === 'item' && /[-*+]/.test(text.charAt(block.outer.start)) && !block.leadIn && !parents.has(block)
    const isPlain = !block.parent && block.section.depth === 0 && !isLeadIn(block.text) && !text.slice(start, end).includes('<!--')
    return isSentence && isPlain && (block.kind === 'paragraph' || isBullet)
  }
  const cut = passages.filter(passage => holders.has(passage) && standsAlone(passage))
  return leaving(cut.reduceRight(without, text).replace(/^\n+/, '').trimEnd(), cut)
}

/** A line that is left with only its marker goes too. */
function without(text: string, { start, end }: Span): string {
  const [before, after] = [text.slice(0, start), text.slice(end).replace(/^[ \t]+/, '')]
  const above = before.replace(/[^\n]*$/, '')
  if (!/^(?:\n|$)/.test(after)) return before + after
  if (!/^[-*+>]? *$/.test(before.slice(above.length))) return before.trimEnd() + after
  return above + after.replace(above.endsWith('\n\n') ? /^\n+/ : /^\n/, '')
}
