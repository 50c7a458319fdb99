import { isContradicted } from '../../../model/claim.js'
import type { MemoryFile } from '../../../model/source.js'
import { DAY_MS, localDay } from '../../../support/dates.js'
import { plural } from '../../../support/text.js'
import { textAsOf } from '../../prose/earlier-text.js'
import { isProven } from '../../prose/statements.js'
import { contentOf } from '../../../markdown/words.js'
import { placeOf, STEP } from '../awards.js'
import { hasSubstance, inProportion, substanceOf } from '../substance.js'
import type { Award, Criterion, Subject, Weighed } from '../types.js'

const WINDOWS = [
  { days: 90, points: 15 },
  { days: 180, points: 10 },
  { days: 365, points: 5 },
]
const REVIEWED = /\blast[-_ ]reviewed\W{1,6}(\d{4}-\d\d-\d\d)\b/i

export const currency: Criterion = {
  name: 'currency',
  max: 15,
  async assess(subject) {
    const substance = substanceOf(subject)
    const dated = substance.share > 0 ? [review(subject), await change(subject)] : []
    const best = dated
      .flatMap(award => award ?? [])
      .toSorted((a, b) => b.points - a.points)
      .slice(0, 1)
      .flatMap(award => inProportion(award, substance))
    const [contradicted, { refuted }] = [subject.claims.filter(isContradicted), subject]
    const wrong = [...contradicted, ...refuted]
    if (wrong.length === 0) return { awards: best, advice: substance.share < 1 ? substance.lack : 'not changed or reviewed in 90 days' }
    const reason = [
      ...(contradicted.length > 0 ? [plural(contradicted.length, 'contradicted claim')] : []),
      ...(refuted.length > 0 ? [`${plural(refuted.length, 'statement')} that the reader found false`] : []),
    ].join(' and ')
    const cost = { points: -STEP * (wrong.length + 1), reason, lines: wrong.map(({ file, line }) => ({ file, line })) }
    return { awards: [...best, cost], advice: reason }
  },
}

function review({ file, now }: Subject): Award | undefined {
  const match = REVIEWED.exec(file.document.text)
  const day = match?.[1]
  if (!day || day > localDay(now) || !(Date.parse(localDay(now)) - Date.parse(day) <= 90 * DAY_MS)) return undefined
  return { points: 15, reason: `reviewed on ${day}`, lines: [{ file: file.path, line: file.document.lineOf(match.index) }] }
}

/** A change counts only if it brought more grounded statements than ungrounded ones, which no touch or reformatting does. */
async function change({ parts, statements, snapshot, now }: Subject): Promise<Award | undefined> {
  const history = await snapshot?.history()
  if (!snapshot || !history || history.depth === 'none') return undefined
  const known: MemoryFile[] = []
  for (const part of parts) if (snapshot.tracked(part.path) || !(await snapshot.ignored(part.path))) known.push(part)
  for (const { days, points } of WINDOWS) {
    const old = (await Promise.all(known.map(part => textAsOf(part, now.getTime() - days * DAY_MS, history)))).join('\n')
    const isNew = noveltyAgainst(old)
    const added = statements.filter(statement => known.includes(statement.file) && isNew(statement))
    const [fresh, guessed] = [added.filter(hasSubstance), added.filter(({ grounding }) => grounding === 'ungrounded')]
    if (fresh[0] && fresh.length > guessed.length)
      return { points, reason: `gained a statement within ${days} days`, lines: [placeOf(fresh[0])] }
  }
  return undefined
}

/** A statement is new if it names one more real thing, or brings two words that the old text lacks. */
function noveltyAgainst(old: string): (statement: Weighed) => boolean {
  const squeezed = (text: string): string => text.replace(/\s+/g, '')
  const [oldText, oldContent] = [squeezed(old), new Set(contentOf(old))]
  return ({ content, claims }) =>
    content.filter(word => !oldContent.has(word)).length >= 2 ||
    claims.some(claim => isProven(claim) && !oldText.includes(squeezed(claim.anchor)))
}
