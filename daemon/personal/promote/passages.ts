import { generatedBlockAt } from '../../markdown/generated.js'
import { sentencesIn } from '../../markdown/sentences.js'
import type { Block, Document, Span } from '../../model/document.js'
import { cached } from '../../support/collections.js'
import { oneLine } from '../../support/text.js'
import { wordingKey } from '../../markdown/similarity.js'

/** A sentence, or a block that has none: a heading, a fence or HTML. */
export interface Passage extends Span {
  block: Block
  /** With the "never" of a heading or lead-in that stands over it. */
  text: string
  isSentence: boolean
  /** Equal for passages that say the same in the same words. */
  key: string
}

const BANS_WHAT_FOLLOWS =
  /^\W*(?:(?:things|what|patterns) to )?(?:never|do not|don['’]?ts?|avoid|what not to do|anti-?patterns?|forbidden)(?: (?:do )?(?:this|these|the following))?\W*$|\b(?:never|not|avoid)(?: do)?(?: any of)?(?: (?:this|these|the following))?\W*:\W*$/i
const NEGATIVE = /\b(?:never|not|no|avoid)\b|n['’]t\b/i

const known = new WeakMap<Document, Passage[]>()

export function passagesOf(document: Document): Passage[] {
  return cached(known, document, () => document.blocks.flatMap(passagesIn))
}

/** For each passage, the one in `document` that has the same words and will stay there. */
export function holdersIn(document: Document, passages: Passage[]): Map<Passage, Passage> {
  const lasting = passagesOf(document).filter(passage => !generatedBlockAt(document, passage))
  const byKey = new Map(lasting.toReversed().map(passage => [passage.key, passage]))
  return new Map(
    passages.flatMap(passage => {
      const holder = byKey.get(passage.key)
      return holder ? [[passage, holder] as const] : []
    }),
  )
}

function passagesIn(block: Block): Passage[] {
  const { kind, start, end } = block
  if (kind === 'rule') return []
  if (kind === 'heading' || kind === 'fence' || kind === 'html')
    return [{ start, end, block, text: block.text, isSentence: false, key: `${kind}:${oneLine(block.text)}` }]
  const isBanned = kind === 'item' && BANS_WHAT_FOLLOWS.test(block.leadIn?.text ?? block.section.title)
  const sentences = sentencesIn(block).map((sentence): Passage => {
    const text = isBanned && !NEGATIVE.test(sentence.text) ? `Never ${sentence.text}` : sentence.text
    return { start: sentence.start, end: sentence.end, block, text, isSentence: true, key: wordingKey(text) }
  })
  const comments = block.inlines
    .filter(inline => inline.kind === 'comment')
    .map((comment): Passage => ({ ...comment, block, text: comment.value, isSentence: false, key: `comment:${oneLine(comment.value)}` }))
  return [...sentences, ...comments].filter(({ key }) => key !== '')
}
