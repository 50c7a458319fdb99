import { isDirective, isVague, saysWhen } from '../../prose/signals.js'
import { costFor, stepFor } from '../awards.js'
import { isGrounded } from '../grounding/index.js'
import type { Criterion } from '../types.js'

export const actionability: Criterion = {
  name: 'actionability',
  max: 15,
  assess({ statements }) {
    const rules = statements.filter(statement => isGrounded(statement) && isDirective(statement))
    const conditional = rules.filter(saysWhen)
    const concrete = rules.filter(rule => rule.grounding === 'anchored' || saysWhen(rule))
    const anchored = conditional.filter(rule => rule.grounding === 'anchored')
    const vague = statements.filter(isVague)
    return {
      awards: [
        ...stepFor(concrete, 1, 'a rule that can be followed as written'),
        ...(conditional.length >= 1
          ? stepFor(concrete, 2, 'two such rules, one of which says when it applies')
          : stepFor(rules, 4, 'four rules of this project')),
        ...stepFor(anchored.length >= 2 ? conditional : [], 3, 'three rules that say when they apply, two of them on real code'),
        ...costFor(vague, 1, 'vague advice'),
      ],
      advice: vague.length > 0 ? 'vague advice' : 'few rules that say when they apply',
    }
  },
}
