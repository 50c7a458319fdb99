import type { Block, Document, Section, Span } from '../../model/document.js'
import { unique } from '../../support/collections.js'
import type { Draft, Reading, Sentence } from '../types.js'

const MAX_WORDS = 120

/** For an anchor that is no file: a command that generates something is not itself generated. */
export function draftAt<Detail>(
  reading: Reading,
  { start, end }: Span,
  block: Block,
  sentence: Sentence | undefined,
  detail: Detail,
): Draft<Detail> {
  const modality = reading.modalityOf({ start, end }, block, sentence)
  return { start, end, block, sentence, modality: modality === 'generated' ? 'requires-present' : modality, detail }
}

/** The words, in lower case, of what introduces a place: its own line or item, the comment above it, its lead-in, its headings and the text just before. */
export function surroundingsOf(document: Document, span: Span, block: Block): string[] {
  const texts = [
    block.kind === 'fence' ? commentsAround(document, span, block) : withoutSpan(block, span),
    block.parent?.text,
    block.leadIn?.text,
  ]
  for (let section: Section | undefined = block.section; section; section = section.parent) texts.push(section.title)
  const earlier = block.section.blocks.filter(other => other.end <= block.start)
  texts.push(
    ...earlier
      .slice(-4)
      .map(other =>
        other.kind === 'fence' ? other.text.match(/\bcd \S+/g)?.join(' ') : other.kind === 'paragraph' ? other.text : undefined,
      ),
  )
  const words = texts.flatMap(
    text =>
      text
        ?.slice(0, 2000)
        .toLowerCase()
        .match(/[@\w][\w@/.-]*\w/g) ?? [],
  )
  return unique(words).slice(0, MAX_WORDS)
}

function withoutSpan(block: Block, { start, end }: Span): string {
  return `${block.text.slice(0, start - block.start)} ${block.text.slice(end - block.start)}`
}

function commentsAround(document: Document, span: Span, block: Block): string {
  const above = block.text
    .slice(0, span.start - block.start)
    .match(/^[ \t]*#.*/gm)
    ?.at(-1)
  const beside = /\s#.*/.exec(document.text.slice(span.end, document.lineSpan(document.lineOf(span.end)).end))?.[0]
  return `${above ?? ''} ${beside ?? ''}`
}
