import type { Modality } from '../model/claim.js'
import type { Block, Section, Span } from '../model/document.js'
import { unique } from '../support/collections.js'
import { EXCEPTIONS } from '../markdown/cues.js'
import type { Draft, ParsedFile, Sentence } from '../markdown/types.js'

const MAX_WORDS = 120
const REACH = 1000
const BLOCKS_BEFORE = 4
const SAID_OF_FILES = new Set<Modality>(['generated', 'template', 'example'])

/** For an anchor that is no file. "Format with `x`" and "create one with `x`" need `x`, though the same words would make a path an example. */
export function draftAt<Detail>(
  parsed: ParsedFile,
  { start, end }: Span,
  block: Block,
  sentence: Sentence | undefined,
  detail: Detail,
): Draft<Detail> {
  const own = parsed.modalityOf({ start, end }, block, sentence)
  const isAboutFiles = SAID_OF_FILES.has(own) && !EXCEPTIONS.supposes.pattern.test(sentence?.words.slice(0, REACH) ?? '')
  const modality = isAboutFiles ? parsed.modalityOf({ start, end }, block) : own
  return { start, end, block, sentence, modality: modality === 'generated' ? 'requires-present' : modality, detail }
}

/** The words, in lower case, of what introduces a place: its line or item, the comment above it, its headings and the text just before. */
export function surroundingsOf(span: Span, block: Block): string[] {
  const before = block.text.slice(Math.max(0, span.start - block.start - REACH), span.start - block.start)
  const after = block.text.slice(span.end - block.start, span.end - block.start + REACH)
  const own = block.kind === 'fence' ? [before.match(/^[ \t]*#.*/gm)?.at(-1), /^.*?\s#(.*)/.exec(after)?.[1]] : [before, after]
  const texts = [...own, block.parent?.text, block.leadIn?.text, ...titlesOf(block.section), ...blocksBefore(block).map(contextIn)]
  const text = texts.map(one => one?.slice(0, REACH)).join(' ')
  return unique(text.toLowerCase().match(/[@\w][\w@/.-]*\w/g) ?? []).slice(0, MAX_WORDS)
}

function titlesOf(section: Section | undefined): string[] {
  return section ? [section.title, ...titlesOf(section.parent)] : []
}

function blocksBefore(block: Block): Block[] {
  const at = Math.max(0, block.section.blocks.indexOf(block))
  return block.section.blocks.slice(Math.max(0, at - BLOCKS_BEFORE), at)
}

/** The items of a list each stand for themselves; a paragraph or a `cd` holds for what follows. */
function contextIn({ kind, text }: Block): string | undefined {
  if (kind === 'paragraph') return text
  return kind === 'fence' ? text.match(/\bcd \S+/g)?.join(' ') : undefined
}
