import { mostFollow } from '../claims/convention/index.js'
import type { CheckedClaim } from '../model/claim.js'
import type { Fix } from '../model/finding.js'
import { localDay } from '../support/dates.js'
import type { Page } from './page.js'
import { stampIn } from './stamps.js'

const MOST_FILES = 'most files do'
const HEDGED = new RegExp(`\\bas of \\d{4}|${MOST_FILES}`, 'i')

/** Softens a STALE claim that was confirmed before, so that the agent knows how far to trust it. */
export function downgradeOf(claim: CheckedClaim, page: Page): Fix | undefined {
  const lastConfirmed = claim.confirmedAt
    ? localDay(new Date(claim.confirmedAt))
    : /\d{4}-\d\d/.exec(stampIn(page.line(claim.line)) ?? '')?.[0]
  const sentence = page.slice(claim.sentence)
  if (!lastConfirmed || claim.place !== 'prose' || !page.isProse || HEDGED.test(sentence)) return undefined

  if (claim.type === 'CONVENTION' && mostFollow(claim)) {
    const at =
      claim.sentence.start +
      sentence
        .replace(/<!--.*-->\s*$/s, '')
        .trimEnd()
        .replace(/[.!:;]$/, '').length
    return { title: `add "(${MOST_FILES})"`, proven: false, operations: [page.replace({ start: at, end: at }, ` (${MOST_FILES})`)] }
  }

  const month = (claim.heldUntil ?? lastConfirmed).slice(0, 7)
  const start = claim.sentence.start + (/^\[[ xX]\] /.exec(sentence)?.[0].length ?? 0)
  const opening = page.slice({ start, end: claim.sentence.end })
  const startsWithName = page.claimsOn(page.document.lineOf(start)).some(other => other.start === start)
  const capital = startsWithName ? '' : (/^(A\b|[A-Z](?=[a-z]+\b))/.exec(opening)?.[0] ?? '')
  const lead = /^[a-z]/.test(opening) ? 'as of' : 'As of'
  const operation = page.replace({ start, end: start + capital.length }, `${lead} ${month}, ${capital.toLowerCase()}`)
  return { title: `date it "as of ${month}"`, proven: false, operations: [operation] }
}
