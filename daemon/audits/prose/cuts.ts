import { holds } from '../../markdown/inlines.js'
import type { Block, Document, Span } from '../../model/document.js'
import type { Replacement } from '../../model/finding.js'
import { groupBy } from '../../support/collections.js'
import { replaceSpan, wholeLines } from '../../support/edits.js'
import { SAFETY } from '../../verify/candidates.js'
import type { Statement } from './statements.js'
import { isLeadIn } from '../../markdown/words.js'

const LONGEST_LABEL = 5

/** Such a line is never offered for deletion. */
export function isSafety({ text, claims, block }: Statement): boolean {
  return SAFETY.test(text) || SAFETY.test(block.section.title) || claims.some(claim => claim.safety)
}

/**
 * The paragraphs and list items that can go without taking anything else along: `unwanted` holds for each of their
 * statements, and all that hangs on them goes too.
 */
export function removableBlocks(statements: Statement[], unwanted: (statement: Statement) => boolean): Block[] {
  const hangers = hangersOf(statements[0]?.file.document.blocks ?? [])
  const going = new Set<Block>()
  for (const [block, own] of [...groupBy(statements, statement => statement.block)].reverse()) {
    const isFree = (hangers.get(block) ?? []).every(hanger => going.has(hanger))
    if (isFree && (block.kind === 'item' || block.kind === 'paragraph') && own.every(unwanted)) going.add(block)
  }
  return [...going].reverse()
}

/** What to take out so that the blocks are gone and leave no bare lead-in, empty section or double gap. Sorted, and never touching. */
export function spansWithout(document: Document, blocks: Block[]): Span[] {
  const going = new Set(blocks)
  for (const [leadIn, hangers] of hangersOf(document.blocks)) {
    if (leadIn?.kind === 'paragraph' && leadIn.text.split(/\s+/).length <= LONGEST_LABEL && hangers.every(block => going.has(block)))
      going.add(leadIn)
  }
  for (const section of new Set(blocks.map(block => block.section))) {
    const [heading, ...rest] = document.blocks.filter(block => holds(section, block.start))
    if (heading && section.depth > 1 && rest.every(block => going.has(block))) going.add(heading)
  }
  return closeGaps(
    document.text,
    [...going].map(block => wholeLines(document.text, block.outer)),
  )
}

/** For each list item what it holds, and for each paragraph that ends in a colon what it introduces. */
function hangersOf(blocks: Block[]): Map<Block | undefined, Block[]> {
  return groupBy(blocks, block => (block.leadIn && isLeadIn(block.leadIn.text) ? block.leadIn : block.parent))
}

/** Joins spans of whole lines that only blank lines part, and widens each by the blank lines that it would leave over. */
export function closeGaps(text: string, spans: Span[]): Span[] {
  const merged: Span[] = []
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (last && text.slice(last.end, span.start).trim() === '') last.end = Math.max(last.end, span.end)
    else merged.push({ ...span })
  }
  return merged.map(({ start, end }) => {
    const lastText = text.slice(0, start).trimEnd().length
    const gapStart = lastText === 0 ? 0 : wholeLines(text, { start: lastText, end: lastText }).end
    const gapAfter = /^(?:[ \t]*(?:\r\n|\r|\n))*/.exec(text.slice(end))?.[0].length ?? 0
    if (end + gapAfter === text.length) return { start: gapStart, end: text.length }
    return { start, end: start === 0 || gapStart < start ? end + gapAfter : end }
  })
}

/** For a fix's `requires`: the statement, as it stands in the file at that absolute path. */
export function standing(absolutePath: string, statement: Statement): Replacement {
  const { text } = statement.file.document
  return replaceSpan(absolutePath, text, statement, text.slice(statement.start, statement.end))
}
