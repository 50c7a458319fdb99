import type { CheckedClaim } from '../model/claim.js'
import type { Block, Span } from '../model/document.js'
import type { Replacement } from '../model/finding.js'
import { isLineEnd, linesAround, wholeLines } from '../support/edits.js'
import type { Page } from './page.js'
import { withoutStamp } from './stamps.js'

const SECOND_SENTENCE = /[.!?;]\s+\S/
const SECOND_CLAUSE = /,|\b(and|but|or|then|because|unless|so)\b/i
const CAPTION = /^[\s*_`[\]()]*([:=–—#]|-\s|→)/
const MOST_OTHER_WORDS = 8

/** Takes out the item, if the claim is about something that is gone and the item says nothing else. */
export function removalOf(claim: CheckedClaim, page: Page): Replacement | undefined {
  const block = page.blockOf(claim)
  if (!claim.gone || claim.safety || !block || !page.isProse) return undefined
  const span = block.kind === 'fence' ? fenceLine(claim, block, page) : item(claim, block, page)
  return span && page.replace(linesToRemove(span, page), '')
}

/** The span's whole lines. It leaves no doubled blank line behind, and no final line end that the file did not have. */
export function linesToRemove(span: Span, page: Page): Span {
  const { text } = page.document
  let { start, end } = wholeLines(text, span)
  const isBlank = (offset: number): boolean => page.slice(linesAround(text, { start: offset, end: offset })).trim() === ''
  const previousLineEnd = (): number => start - (text.endsWith('\r\n', start) ? 2 : 1)
  if (end < text.length && isBlank(end) && (start === 0 || isBlank(previousLineEnd()))) end = wholeLines(text, { start: end, end }).end
  else if (end === text.length && start > 0) {
    if (isBlank(previousLineEnd())) start = linesAround(text, { start: previousLineEnd(), end }).start
    if (start > 0 && !isLineEnd(text.at(-1))) start = previousLineEnd()
  }
  return { start, end }
}

/** An item, paragraph or table row that nothing else hangs from. */
export function standsAlone(block: Block, page: Page): boolean {
  const isLeaf = page.slice({ start: block.end, end: block.outer.end }).replace(/[\s|]/g, '') === ''
  const isItem = block.kind === 'row' ? Boolean(block.header) : block.kind === 'item' || block.kind === 'paragraph'
  const leadsIn = page.document.blocks.some(other => other.leadIn === block) && block.text.trimEnd().endsWith(':')
  return isItem && isLeaf && !leadsIn
}

function item(claim: CheckedClaim, block: Block, page: Page): Span | undefined {
  if (!standsAlone(block, page) || !isAlone(claim, page.claimsOn(block.line, block.endLine))) return undefined

  const holds = (span: Span): boolean => span.start <= claim.start && claim.end <= span.end
  const subject = block.inlines.find(holds) ?? claim
  const isOutside = ({ start, end }: Span): boolean => end <= subject.start || start >= subject.end
  if (block.inlines.some(inline => inline.kind !== 'comment' && isOutside(inline))) return undefined
  const before = page.slice({ start: block.start, end: subject.start })
  const after = withoutStamp(page.slice({ start: subject.end, end: block.end }))
  if (SECOND_SENTENCE.test(`${before}x${after}`)) return undefined

  const describesIt = !/\w/.test(before) && (block.kind === 'row' || CAPTION.test(after))
  const rest = `${before} ${after}`
  const isBrief = !SECOND_CLAUSE.test(rest) && (rest.match(/[\p{L}\d][\p{L}\d'-]*/gu)?.length ?? 0) <= MOST_OTHER_WORDS
  return describesIt || isBrief ? block.outer : undefined
}

/** A tree entry with nothing beneath it, or a command that has its line to itself. */
function fenceLine(claim: CheckedClaim, block: Block, page: Page): Span | undefined {
  const line = page.line(claim.line)
  const isJoined = /&&|\|\||;|\s\|\s+\w|\\$/.test(line) || page.line(claim.line - 1).endsWith('\\')
  const span = page.document.lineSpan(claim.line)
  const isOnlyLine = line.trim() === block.text.trim()
  const isArgument = claim.type !== 'SCRIPT' && span.start + indentOf(line) < claim.start
  return isAlone(claim, page.claimsOn(claim.line)) && !isJoined && !hasChildren(claim.line, block, page) && !isOnlyLine && !isArgument
    ? span
    : undefined
}

/** For a line of a fence: the next one is indented further. */
export function hasChildren(line: number, block: Block, page: Page): boolean {
  return page.document.lineSpan(line).end < block.end && indentOf(page.line(line + 1)) > indentOf(page.line(line))
}

function indentOf(text: string): number {
  return text.search(/[\p{L}\d._@[]/u)
}

/** The package manager of a command is no statement of its own. */
function isAlone(claim: CheckedClaim, neighbours: CheckedClaim[]): boolean {
  const isPartOfIt = (other: CheckedClaim): boolean => other.anchor === claim.anchor || (claim.type === 'SCRIPT' && other.type === 'DEP')
  return neighbours.every(other => !other.safety && isPartOfIt(other))
}
