import type { CheckedClaim } from '../model/claim.js'
import type { Block, Inline, Span } from '../model/document.js'
import { overlaps } from '../support/edits.js'
import type { Page } from './page.js'

/* A name that is gone can often leave its sentence without new wording: it is one of several, or stands in an aside. */

const SEPARATOR = /^(?:,\s+|,?\s+(?:and|or)\s+|\s+[/+]\s+)$/
/** What follows the last name may be about that name alone. */
const OWN_REMARK = /^\s+\(/
const ASIDE = / \([^()\r\n]{1,120}\)/g

/** The span to take out for each claim that has one. Claims that go together share theirs, and no others overlap. */
export function dropsOf(claims: CheckedClaim[], page: Page): Map<CheckedClaim, Span> {
  const drops = new Map<CheckedClaim, Span>()
  for (const claim of page.isProse ? claims : []) {
    const block = page.blockOf(claim)
    if (!block || claim.safety || claim.place !== 'prose' || block.kind === 'heading') continue
    const span = fromList(claim, block, claims, page) ?? asideAround(claim, block, page)
    if (span) drops.set(claim, span)
  }
  const spans = [...drops.values()]
  const widest = (span: Span): Span => spans.reduce((wide, other) => (holds(other, wide) ? other : wide), span)
  return new Map([...drops].map(([claim, span]) => [claim, widest(span)]))
}

/** Only where the list keeps a name that is not in doubt, whichever of the others are dropped. */
function fromList(claim: CheckedClaim, block: Block, dropped: CheckedClaim[], page: Page): Span | undefined {
  const names = listAround(claim, block, page)
  const isDoubted = (name: Inline): boolean =>
    page.claims.some(other => overlaps(other, name) && (other.suspect === true || other.verdict === 'CONTRADICTED'))
  const at = names.findIndex(name => holds(name, claim))
  const [previous, own, next] = [names[at - 1], names[at], names[at + 1]]
  if (!own || names.every(isDoubted) || (!next && OWN_REMARK.test(page.slice({ start: own.end, end: block.end })))) return undefined
  const leads = names.slice(0, at).every(name => dropped.some(other => holds(name, other)))
  return leads ? next && { start: own.start, end: next.start } : previous && { start: previous.end, end: own.end }
}

function listAround(claim: CheckedClaim, block: Block, page: Page): Inline[] {
  const names = block.inlines.filter(one => one.kind !== 'comment' && !block.inlines.some(other => other !== one && holds(other, one)))
  let list: Inline[] = []
  for (const name of names) {
    const last = list.at(-1)
    if (last && !SEPARATOR.test(page.slice({ start: last.end, end: name.start }))) {
      if (last.end >= claim.end) break
      list = []
    }
    list.push(name)
  }
  return list
}

function asideAround(claim: CheckedClaim, block: Block, page: Page): Span | undefined {
  const asides = [...block.text.matchAll(ASIDE)].map(({ index, 0: text }) => ({
    start: block.start + index,
    end: block.start + index + text.length,
  }))
  const aside = asides.find(span => holds(span, claim))
  // Brackets within code are the code's own, and a cell's bar ends the text.
  const isProse = aside && block.inlines.every(one => !overlaps(one, aside) || holds(aside, one)) && !/\||\*\*/.test(page.slice(aside))
  return isProse ? aside : undefined
}

function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end
}
