import { givesReason, isConstraint, isDirective, refersBack } from '../../prose/signals.js'
import { readsAsProse } from '../../../markdown/words.js'
import { stepFor } from '../awards.js'
import type { Criterion, Weighed } from '../types.js'

export const patterns: Criterion = {
  name: 'patterns',
  max: 15,
  assess({ statements }) {
    // A rule may be terse where the next sentence explains it.
    const isReasoned = (statement: Weighed, at: number): boolean =>
      (statement.content.length >= 2 && givesReason(statement)) || explains(statements[at + 1], statement)
    const reasoned = statements.filter(
      (statement, at) => statement.grounding !== 'none' && isDirective(statement) && isReasoned(statement, at),
    )
    const bare = statements.filter(
      statement => statement.grounding === 'anchored' && statement.content.length >= 2 && isConstraint(statement),
    )
    const anchored = reasoned.filter(statement => statement.grounding === 'anchored')
    return {
      awards: [
        ...stepFor([...new Set([...reasoned, ...bare])], 1, 'a constraint of this project'),
        ...stepFor(anchored, 1, 'a constraint on real code, with its reason'),
        ...stepFor(anchored.length >= 2 ? reasoned : [], 3, 'three constraints with reasons, two of them on real code'),
      ],
      advice: bare.length > reasoned.length ? 'constraints lack reasons' : 'few constraints with reasons',
    }
  },
}

function explains(next: Weighed | undefined, rule: Weighed): boolean {
  if (!next || next.repeated || next.isRejected || next.block.section !== rule.block.section || !readsAsProse(next.prose)) return false
  const namesNothingUnproven = next.grounding !== 'none' || (next.code.length === 0 && next.claims.length === 0)
  return namesNothingUnproven && refersBack(next) && givesReason(next)
}
