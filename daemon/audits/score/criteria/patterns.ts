import { givesReason, isConstraint, isDirective, refersBack } from '../../prose/signals.js'
import { isProven } from '../../prose/statements.js'
import { stepFor } from '../awards.js'
import { isGrounded } from '../grounding/index.js'
import type { Criterion, Weighed } from '../types.js'

export const patterns: Criterion = {
  name: 'patterns',
  max: 15,
  assess({ statements }) {
    // A rule may be terse where the next sentence explains it.
    const isReasoned = (statement: Weighed, at: number): boolean =>
      (isGrounded(statement) && givesReason(statement)) || explains(statements[at + 1], statement)
    const reasoned = statements.filter((statement, at) => isDirective(statement) && isReasoned(statement, at))
    const bare = statements.filter(statement => isGrounded(statement) && isConstraint(statement))
    const anchored = reasoned.filter(
      statement => statement.grounding === 'anchored' || (statement.grounding === 'unclear' && statement.claims.some(isProven)),
    )
    return {
      awards: [
        ...stepFor([...new Set([...reasoned, ...bare])], 1, 'a constraint of this project'),
        ...stepFor(reasoned, 1, 'a constraint with its reason'),
        ...stepFor(anchored.length >= 2 ? reasoned : [], 3, 'three constraints with reasons, two of them on real code'),
      ],
      advice: bare.length > reasoned.length ? 'constraints lack reasons' : 'few constraints with reasons',
    }
  },
}

function explains(next: Weighed | undefined, rule: Weighed): boolean {
  if (!next || next.block.section !== rule.block.section || rule.repeated || next.repeated) return false
  const isBorneOut = [rule, next].some(isGrounded) && ![rule, next].some(({ grounding }) => grounding === 'ungrounded')
  return isBorneOut && refersBack(next) && givesReason(next)
}
