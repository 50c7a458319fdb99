import { givesReason, isConstraint, isDirective } from '../../prose/signals.js'
import type { Rule } from '../types.js'

const WARNING =
  /\b(?:silent\w*|breaks?|breaking|fails?|corrupt\w*|leaks?|deadlocks?|races?|gotchas?|pitfalls?|warning|in sync|affects?|downstream|not)\b/i

export const structureOnly: Rule = {
  id: 'structure-only',
  group: 'CodeDir',
  severity: 'INFO',
  appliesTo: audited => audited.isCodeDirectory,
  check({ statements }) {
    const warns = statements.some(
      statement => isConstraint(statement) || WARNING.test(statement.prose) || (isDirective(statement) && givesReason(statement)),
    )
    return warns || statements.length === 0 ? [] : [{ line: 1, reason: 'only structure: no warning of a silent failure or a wide impact' }]
  },
}
