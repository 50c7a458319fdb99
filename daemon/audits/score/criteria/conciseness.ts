import { groupBy } from '../../../support/collections.js'
import { isProse } from '../../prose/statements.js'
import { costFor, STEP } from '../awards.js'
import { lineCapOf, standardLines } from '../length.js'
import { inProportion, substanceOf } from '../substance.js'
import type { Criterion, Weighed } from '../types.js'

/** Each of these multiples of the cap that the file stays within earns one step. */
const ALLOWANCES = [2, 1.5, 1]
const LEAST_REPEATED_CONTENT = 4

export const conciseness: Criterion = {
  name: 'conciseness',
  max: 15,
  assess(subject) {
    const substance = substanceOf(subject)
    const [lines, cap] = [standardLines(subject.parts), lineCapOf(subject)]
    const points = STEP * ALLOWANCES.filter(allowance => lines <= cap * allowance).length
    const whole = subject.parts.map(part => ({ file: part.path, line: 1 }))
    return {
      awards: [
        ...inProportion({ points, reason: `${lines} lines against a cap of ${cap}`, lines: whole }, substance),
        ...costFor(repetitions(subject.statements), 1, 'repeated text'),
      ],
      advice: lines > cap ? `${lines} lines, over the cap of ${cap}` : substance.share < 1 ? substance.lack : 'repeated text',
    }
  },
}

/** The statements of sections that say nothing new, and single repeats once there are three. */
function repetitions(statements: Weighed[]): Weighed[] {
  const isRepeat = (statement: Weighed): boolean =>
    statement.repeated && isProse(statement) && statement.content.length >= LEAST_REPEATED_CONTENT
  const repeats = statements.filter(isRepeat)
  const sections = [...groupBy(statements, statement => statement.block.section).values()]
  // Two repeats mark a section whatever else it holds, so that padding it does not help.
  return repeats.length >= 3 ? repeats : sections.flatMap(own => (own.filter(isRepeat).length >= 2 ? own.filter(isRepeat) : []))
}
