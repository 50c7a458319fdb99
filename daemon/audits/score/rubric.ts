import { isContradicted } from '../../model/claim.js'
import { sum } from '../../support/collections.js'
import { excerpt } from '../../markdown/words.js'
import { ANTI_PATTERNS } from './anti-patterns.js'
import { costFor, placeOf, STEP } from './awards.js'
import { actionability } from './criteria/actionability.js'
import { architecture } from './criteria/architecture.js'
import { commands } from './criteria/commands.js'
import { conciseness } from './criteria/conciseness.js'
import { currency } from './criteria/currency.js'
import { patterns } from './criteria/patterns.js'
import { gradeOf } from './grades.js'
import { lineCapOf, standardLines } from './length.js'
import type { Award, CriterionName, FileScore, Subject } from './types.js'

const CRITERIA = [commands, architecture, patterns, conciseness, currency, actionability]
/** The user's own file can earn nothing for these. */
const NEED_A_REPOSITORY: CriterionName[] = ['commands', 'architecture']

export async function applyRubric(subject: Subject): Promise<FileScore> {
  const shown = ANTI_PATTERNS.map(pattern => ({ pattern, statements: pattern.foundIn(subject.statements) }))
  const results = await Promise.all(
    CRITERIA.map(async criterion => {
      const { name, max } = criterion
      const assessed = await criterion.assess(subject)
      const costs = shown.flatMap(({ pattern, statements }) =>
        pattern.costs === name ? costFor(statements, pattern.limitFor(statements), pattern.label) : [],
      )
      const awards = neverBelowZero([...assessed.awards, ...costs])
      const points = sum(awards.map(award => award.points))
      return { name, max, awards, points, missing: max - points, advice: costs[0]?.reason ?? assessed.advice }
    }),
  )
  const byName = <T>(pick: (result: (typeof results)[number]) => T): Record<CriterionName, T> =>
    Object.fromEntries(results.map(result => [result.name, pick(result)])) as Record<CriterionName, T>

  const applicable = results.filter(result => subject.snapshot || appliesToGlobal(result.name, result.awards))
  const share = sum(applicable.map(result => result.points)) / sum(applicable.map(result => result.max))
  const score = STEP * Math.round((100 * share) / STEP)
  // A false line misleads, which is worse than any gap.
  const worst =
    subject.claims.some(isContradicted) || subject.refuted.length > 0
      ? results.find(result => result.name === 'currency')
      : applicable.toSorted((a, b) => b.missing - a.missing)[0]
  return {
    path: subject.file.path,
    kind: subject.kind,
    score,
    grade: gradeOf(score),
    criteria: byName(result => result.points),
    awards: byName(result => result.awards),
    antiPatterns: shown.flatMap(({ pattern, statements }) =>
      statements.map(each => ({ name: pattern.name, ...placeOf(each), text: excerpt(each.text) })),
    ),
    topIssue: worst?.missing ? worst.advice : null,
    lines: standardLines(subject.parts),
    lineCap: lineCapOf(subject),
  }
}

/** The user's own file has no history, so its currency is known only from a `last-reviewed:` date. */
function appliesToGlobal(name: CriterionName, awards: Award[]): boolean {
  return name === 'currency' ? awards.length > 0 : !NEED_A_REPOSITORY.includes(name)
}

function neverBelowZero(awards: Award[]): Award[] {
  let total = 0
  return awards.map(award => {
    const points = Math.max(0, total + award.points) - total
    total += points
    return { ...award, points }
  })
}
