import type { CheckedClaim } from '../model/claim.js'
import type { Span } from '../model/document.js'
import type { Page } from './page.js'

/* What a line says besides its claims. A stamp vouches for that too. */

const COMMENT = /<!--.*?-->/g
/** Stands where a claim was taken out. */
export const GAP = '\0'
/** A number, or a word shaped like a path, address, flag, variable or identifier. */
const NUMBER_OR_CODE = /\d|\S[/\\_@=]\S|\p{L}\.\p{L}{2}|\p{Ll}\p{Lu}|(?:^|[\s`])(?:--?|[.$@/])\p{L}|\p{L}\(/u
const CAPITAL_IN_MID_SENTENCE = /[\p{L},\0][`*_)\]]* +[`*_([]*\p{Lu}\p{L}/u

/** The parts of the lines that no claim covers. */
export function unclaimedParts(page: Page, first: number, last: number): string[] {
  const { document } = page
  const lines = { start: document.lineSpan(first).start, end: document.lineSpan(last).end }
  return partsOutside(document.text, lines, page.claimsOn(first, last))
}

/** The text of the span before, between and after the claims, without comments. */
export function partsOutside(text: string, span: Span, claims: CheckedClaim[]): string[] {
  const covered = claims.flatMap((claim): Span[] => [claim, ...(claim.echo ? [claim.echo] : [])]).sort((a, b) => a.start - b.start)
  const parts: string[] = []
  let done = span.start
  for (const { start, end } of covered) {
    if (start >= done) parts.push(text.slice(done, start))
    done = Math.max(done, end)
  }
  return [...parts, text.slice(done, span.end)].map(part => part.replace(COMMENT, ''))
}

/** Whether the lines hold a name, number or version that memd has not checked. */
export function hasUncheckedTerm(page: Page, first: number, last: number): boolean {
  return holdsUncheckedTerm(unclaimedParts(page, first, last).join(GAP))
}

/** The same for text that has a `GAP` in place of each claim. */
export function holdsUncheckedTerm(unclaimed: string): boolean {
  const rest = unclaimed.replace(/^[\s>]*(?:\d+[.)]|[-*+])\s(?:\[[ xX]\]\s)?/, '')
  const hasUnclaimedCode = (rest.match(/(`+).*?\1/gs) ?? []).some(code => !code.includes(GAP))
  const words = rest.replaceAll(GAP, ' ').replace(/\(\)/g, '')
  return hasUnclaimedCode || NUMBER_OR_CODE.test(words) || CAPITAL_IN_MID_SENTENCE.test(rest)
}

/** The lines of the claim's sentence, the last of which takes the stamp. */
export function linesOf({ start, end, sentence }: CheckedClaim, { document }: Page): [first: number, last: number] {
  return [document.lineOf(Math.min(start, sentence.start)), document.lineOf(Math.max(end, sentence.end) - 1)]
}
