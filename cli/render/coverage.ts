import type { Coverage } from '../../daemon/verify/coverage.js'
import { plural } from '../../daemon/support/text.js'

/** Follows health wherever that is shown, since health says nothing of the statements that were not checked. */
export function coverageText({ statements, checked, read }: Coverage): string {
  return `${checked} of ${plural(statements, 'statement')} checked${read > 0 ? `, ${read} more read` : ''}`
}

/** For a column. */
export function coverageCell(coverage: Coverage | null): string {
  return coverage ? `${coverage.checked}${coverage.read > 0 ? `+${coverage.read}` : ''}/${coverage.statements}` : 'n/a'
}
