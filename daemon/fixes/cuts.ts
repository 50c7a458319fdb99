import type { CheckedClaim } from '../model/claim.js'
import type { Block, Span } from '../model/document.js'
import { groupBy } from '../support/collections.js'
import { linesAround, overlaps } from '../support/edits.js'
import type { Page } from './page.js'
import { hasChildren, linesToRemove, standsAlone } from './removal.js'
import { withoutStamp } from './stamps.js'

/* What goes when the user asks to remove a claim's line. Unlike a queued removal, the text may say other things too. */

interface Piece extends Span {
  claim: CheckedClaim
  /** Set for a sentence, whose block stays. Any other piece is whole lines. */
  within?: Block
}

/** White space, and the markers of a quotation on the lines that it goes on to. */
const GAP = /^[ \t]*(?:[\r\n][\s>]*)?/
const CAPTION = /^[*_`]*\s*(?:[:(–—]|-\s)/
const BRACKETS = ['()', '[]', '{}']

/**
 * The span to take out for each claim. They do not overlap, so one is empty where another claim's span has its text.
 * A claim is left out where the removal would break what stays, or the line is about safety.
 */
export function cutsOf(claims: CheckedClaim[], page: Page): Map<CheckedClaim, Span> {
  const pieces = [...groupBy(page.isProse ? claims : [], claim => page.blockOf(claim))]
    .flatMap(([block, own]) => (block ? piecesIn(block, own, page) : []))
    .sort((a, b) => a.start - b.start)
  const cuts = new Map<CheckedClaim, Span>()
  let done = 0
  for (const run of runsOf(pieces, page)) {
    const whole = { start: run[0].start, end: Math.max(...run.map(piece => piece.end)) }
    const { start, end } = run[0].within ? withGap(whole, run[0].within, page) : linesToRemove(whole, page)
    done = Math.max(done, start)
    for (const [index, piece] of run.entries()) {
      const isRepeat = piece.start === run[index - 1]?.start
      const until = isRepeat ? done : (run.find(other => other.start > piece.start)?.start ?? end)
      cuts.set(piece.claim, { start: done, end: until })
      done = until
    }
  }
  return cuts
}

/** The claim's item opens with its name and goes on to describe it, so without the thing there is nothing left to say. */
export function isEntryFor(claim: CheckedClaim, page: Page): boolean {
  const block = page.blockOf(claim)
  if (block?.kind !== 'item') return false
  const text = block.text.replace(/^[*_`]+/, '')
  const isOneSentence = withoutStamp(block.text).trim() === page.slice(claim.sentence).trim()
  return isOneSentence && text.startsWith(claim.anchor) && CAPTION.test(text.slice(claim.anchor.length))
}

function piecesIn(block: Block, claims: CheckedClaim[], page: Page): Piece[] {
  const pieces = claims
    .flatMap(claim => pieceOf(claim, block, page) ?? [])
    .filter(piece => !page.claims.some(other => other.safety && overlaps(other, piece)))
    .sort((a, b) => a.start - b.start)
  const kept = [...pieces, { start: block.end }].map(({ start }, at) =>
    page.slice({ start: pieces[at - 1]?.end ?? block.start, end: start }),
  )
  const isEmptied = block.kind === 'row' || withoutStamp(kept.join(' ')).replace(/[\s>]/g, '') === ''
  if (!isEmptied) return pieces
  const lines = linesAround(page.document.text, block.outer)
  // The first line of a fence may also carry the marker of the item that holds it.
  const sharesLine = /[^\s>|]/.test(page.slice({ start: lines.start, end: block.outer.start }))
  return !sharesLine && (block.kind === 'fence' || standsAlone(block, page)) ? pieces.map(({ claim }) => ({ ...lines, claim })) : []
}

function pieceOf(claim: CheckedClaim, block: Block, page: Page): Piece | undefined {
  if (block.kind === 'row') return { start: block.start, end: block.end, claim }
  if (block.kind === 'fence') return isWholeLine(claim.line, block, page) ? { ...page.document.lineSpan(claim.line), claim } : undefined
  if (block.kind !== 'item' && block.kind !== 'paragraph') return undefined
  const sentence = { start: Math.max(claim.sentence.start, block.start), end: Math.min(claim.sentence.end, block.end) }
  const text = page.slice(sentence)
  const holdsClaim = sentence.start <= claim.start && claim.end <= sentence.end
  const splitsMarkup = text.split('**').length % 2 === 0 || !isBalanced(text)
  const isAll = text.trim() === block.text.trim()
  return holdsClaim && (isAll || (!splitsMarkup && !text.trimEnd().endsWith(':'))) ? { ...sentence, claim, within: block } : undefined
}

/** A line of code that opens a bracket, or goes on in the next one, is only part of something. */
function isWholeLine(line: number, block: Block, page: Page): boolean {
  const continues = (at: number): boolean => /(?:\\|&&|\|)\s*$/.test(page.line(at))
  return !continues(line) && !continues(line - 1) && !hasChildren(line, block, page) && isBalanced(page.line(line))
}

function isBalanced(text: string): boolean {
  return BRACKETS.every(([open = '', close = '']) => text.split(open).length === text.split(close).length)
}

/** Neighbours go as one, so that the space around them is tidied once. */
function runsOf(pieces: Piece[], page: Page): [Piece, ...Piece[]][] {
  const runs: [Piece, ...Piece[]][] = []
  for (const piece of pieces) {
    const last = runs.at(-1)?.at(-1)
    if (last && last.within === piece.within && /^[\s>]*$/.test(page.slice({ start: last.end, end: piece.start }))) runs.at(-1)?.push(piece)
    else runs.push([piece])
  }
  return runs
}

/** Sentences take the space that follows them, and the last of a block the space before it. */
function withGap({ start, end }: Span, block: Block, page: Page): Span {
  const after = page.slice({ start: end, end: block.end })
  if (after.trim() !== '') return { start, end: end + (GAP.exec(after)?.[0].length ?? 0) }
  const before = page.slice({ start: block.start, end: start })
  const lastLine = Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r'))
  const startsLine = lastLine >= 0 && /^[\s>]*$/.test(before.slice(lastLine))
  return { start: block.start + before.slice(0, startsLine ? lastLine : undefined).trimEnd().length, end }
}
