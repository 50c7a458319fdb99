import { searchTermsOf } from '../../../markdown/search-terms.js'
import { readsAsProse } from '../../../markdown/words.js'
import { isProse } from '../../prose/statements.js'
import type { Grounding, Runnable } from '../types.js'
import { isIdle } from './ground.js'
import { ownTermsOf } from './support.js'

/** What a user's rules for all projects are about. */
const WORKING_TERMS = new Set(
  searchTermsOf(`answer reply ask question request explain summary language english emoji tone plan review confirm edit diff
  git commit branch push merge rebase pr message test lint linter format formatter type build ci deploy dependency package install version
  shell script terminal editor environment python node typescript docker database migration api log error warning secret credential
  comment documentation refactor retry debug indent`),
)
const LEAST_TERMS = 3

/** No code stands behind the user's own file. A statement there counts if it is about the work, and fully if it names a tool too. */
export function groundPersonal(statement: Runnable): Grounding {
  if (isIdle(statement)) return 'ungrounded'
  const terms = ownTermsOf(statement)
  if (!isProse(statement) || !readsAsProse(statement.prose) || terms.length + statement.code.length < LEAST_TERMS) return 'unclear'
  if (!terms.some(term => WORKING_TERMS.has(term))) return 'unclear'
  return statement.code.length > 0 ? 'anchored' : 'topical'
}
