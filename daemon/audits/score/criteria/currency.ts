import { isContradicted } from '../../../model/claim.js'
import type { MemoryFile } from '../../../model/source.js'
import type { History } from '../../../repo/types.js'
import { DAY_MS, localDay } from '../../../support/dates.js'
import { plural } from '../../../support/text.js'
import { isProven } from '../../prose/statements.js'
import { contentOf } from '../../../markdown/words.js'
import { placeOf, STEP } from '../awards.js'
import { hasSubstance, saysSomething } from '../substance.js'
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
    const dated = saysSomething(subject) ? [review(subject), await change(subject)] : []
    const best = dated
      .flatMap(award => award ?? [])
      .toSorted((a, b) => b.points - a.points)
      .slice(0, 1)
    const [contradicted, { refuted }] = [subject.claims.filter(isContradicted), subject]
    const wrong = [...contradicted, ...refuted]
    if (wrong.length === 0) return { awards: best, advice: 'not changed or reviewed in 90 days' }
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

/** A change counts only if it left a statement of substance that was not there before, which no touch or reformatting does. */
async function change({ parts, statements, snapshot, now }: Subject): Promise<Award | undefined> {
  const history = await snapshot?.history()
  if (!snapshot || !history || history.depth === 'none') return undefined
  const known: MemoryFile[] = []
  for (const part of parts) if (snapshot.tracked(part.path) || !(await snapshot.ignored(part.path))) known.push(part)
  for (const { days, points } of WINDOWS) {
    const old = (await Promise.all(known.map(part => textAsOf(part, now.getTime() - days * DAY_MS, history)))).join('\n')
    const isNew = noveltyAgainst(old)
    const fresh = statements.find(statement => known.includes(statement.file) && hasSubstance(statement) && isNew(statement))
    if (fresh) return { points, reason: `gained a statement within ${days} days`, lines: [placeOf(fresh)] }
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

/** The file's text at that time, under whatever name it had; '' if it was written later. */
async function textAsOf({ path }: Pick<MemoryFile, 'path'>, time: number, history: History, before = Infinity): Promise<string> {
  const changes = history.changesTo(path).filter(({ commit, kind }) => commit < before && kind !== 'deleted')
  const last = changes.findLast(({ commit }) => history.commitAt(commit).time <= time)
  const added = changes.find(({ kind }) => kind === 'added')?.commit
  if (last) return (await history.at(last.commit).read(path)) ?? ''
  if (!added) return history.commitAt(0).time <= time ? ((await history.at(0).read(path)) ?? '') : ''
  const sources = history.changesIn(added).filter(other => other.kind !== 'added' && /(?:CLAUDE|AGENTS|GEMINI)\.md$/.test(other.path))
  return (await Promise.all(sources.map(source => textAsOf(source, time, history, added)))).join('\n')
}
