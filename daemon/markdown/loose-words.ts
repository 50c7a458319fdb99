import type { Block, Span } from '../model/document.js'
import { cached } from '../support/collections.js'
import { matchesIn } from '../support/text.js'
import { holds } from './inlines.js'
import { sentencesIn } from './sentences.js'
import type { ParsedFile, Sentence } from './types.js'

/** Without a block, it stands in the frontmatter. */
export interface LooseWord extends Span {
  text: string
  block?: Block
  sentence?: Sentence
}

interface Searchable {
  within: Span
  block?: Block
  source: string
}

const ADDRESS = /\b[a-z][\w+.-]{0,20}:\/\/[^\s)>"'`]*/g
/** Anything longer is encoded data. */
const OVERLONG = /\S{400,}/g
const searchable = new WeakMap<ParsedFile, Searchable[]>()
const hiddenMasks = new WeakMap<ParsedFile, Uint8Array>()

/** Every match of the pattern in the file, whatever markup it stands in, unless it overlaps one of the `taken` spans. */
export function wordsOutside(taken: Span[], parsed: ParsedFile, pattern: RegExp): LooseWord[] {
  const { text } = parsed.file.document
  const hidden = cached(hiddenMasks, parsed, () => marking(new Uint8Array(text.length), parsed.blocks.flatMap(hiddenIn)))
  const isTaken = taken.length > 0 ? marking(hidden.slice(), taken) : hidden

  const search = ({ within, block, source }: Searchable): LooseWord[] => {
    const sentences = block ? sentencesIn(block) : []
    let next = 0
    return matchesIn(source, pattern).flatMap(({ 0: word, index }) => {
      const [start, end] = [within.start + index, within.start + index + word.length]
      if (isTaken.subarray(start, end).includes(1)) return []
      while ((sentences[next]?.end ?? Infinity) <= start) next++
      const sentence = sentences[next]
      return [{ start, end, text: word, block, sentence: sentence && holds(sentence, start) ? sentence : undefined }]
    })
  }
  const words: LooseWord[] = []
  for (const part of cached(searchable, parsed, () => searchablesOf(parsed))) {
    if (part.source.search(pattern) >= 0) for (const word of search(part)) words.push(word)
  }
  return words
}

function searchablesOf({ file, blocks }: ParsedFile): Searchable[] {
  const { text, frontmatter } = file.document
  const of = (within: Span, block?: Block): Searchable => ({
    within,
    block,
    source: text.slice(within.start, within.end).replace(OVERLONG, blanked).replace(ADDRESS, blanked),
  })
  return [...(frontmatter ? [of(frontmatter)] : []), ...blocks.map(block => of(block, block))]
}

function marking(mask: Uint8Array, spans: Span[]): Uint8Array {
  for (const { start, end } of spans) mask.fill(1, start, end)
  return mask
}

/** Comments, the targets of links, and the labels of those that lead to another site. */
function hiddenIn({ inlines }: Block): Span[] {
  return inlines
    .filter(({ kind }) => kind !== 'code')
    .map(({ start, end, label, value }) => ({ start: label && !/^https?:/.test(value) ? label.end : start, end }))
}

function blanked(text: string): string {
  return ' '.repeat(text.length)
}
