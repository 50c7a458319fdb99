import type { CheckedClaim } from '../../model/claim.js'
import { relationOf } from '../../markdown/similarity.js'
import { statementOf } from '../../markdown/statement.js'
import { termsOf } from '../../markdown/terms.js'
import { isEmptyProof } from '../../reader/proof/check.js'
import type { Context } from './directed.js'
import type { Reading } from './reading/store.js'
import type { Entry } from './types.js'

const ASSERTS = /\b(?:we|I|it|is|are|was|were|has|have|uses?|now|not|no|never|always|only|longer)\b|n['’]t\b|\d/i
const CLAUSE_BREAK = /[,;.]\s|\s(?:and|but|because|so|[—–])\s/
/** "The connection pool" in "the connection pool is in `src/db.ts`". */
const MAX_LABEL_TERMS = 2

/**
 * Why memd cannot vouch for an entry in which a directed audit found no fault; undefined if it can. That takes the
 * user's statement saying the same, the repository confirming all that the entry says, or a reader finding it true.
 */
export function doubtAbout(entry: Entry, claims: CheckedClaim[], context: Context, reading?: Reading): string | undefined {
  if (reading?.verdict === 'unknown') return `the reader could not settle it${reading.why && `: ${reading.why}`}`
  const open = claims.find(({ verdict }) => verdict !== 'CONFIRMED')
  const isStatement = context.change !== undefined || ASSERTS.test(context.text)
  // A bare topic bears nothing out.
  if (reading?.verdict === 'true' && (isStatement || !isEmptyProof(reading.proof))) return undefined
  if (isStatement && isSaidBy(context, entry) && !claims.some(({ verdict }) => verdict === 'STALE' || verdict === 'CONTRADICTED'))
    return undefined
  if (open) return `the repository does not confirm ${open.anchor}`
  if (claims.length === 0) return 'nothing in it could be checked against a repository or your statement'
  const anchors = claims.map(claim => claim.anchor).join(', ')
  if (!saysOnly(entry, claims)) return `the repository confirms ${anchors}, but the entry says more`
  return isStatement && !isInStep(context, entry) ? `the repository confirms ${anchors}, but your statement may bear on it` : undefined
}

function isSaidBy({ statement, change }: Context, { statement: own }: Entry): boolean {
  const next = termsOf(change?.next ?? '')
  const namesOnlyNext = own.terms.size > 0 && own.rejected.size === 0 && [...own.terms].every(term => next.has(term))
  // A duplicate may have a word or two of its own, and the user has not vouched for those.
  return namesOnlyNext || (relationOf(statement, own) === 'same' && [...own.terms].every(term => statement.terms.has(term)))
}

/** That a file exists does not prove what the entry says of it, so each clause may have only a short label before its anchors. */
function saysOnly({ text }: Entry, claims: CheckedClaim[]): boolean {
  const confirmed = termsOf(claims.map(({ anchor }) => `${anchor} \`${anchor}\``).join(' '))
  return text.split(CLAUSE_BREAK).every(clause => {
    const { tokens, exact, rejected } = statementOf(clause)
    const firstAnchor = tokens.findIndex(({ term }) => confirmed.has(term) && exact.has(term))
    const isLabel = (term: string, at: number): boolean => at < firstAnchor && !exact.has(term) && !rejected.has(term)
    const others = tokens.flatMap(({ term, kind }, at) => (term === '' || confirmed.has(term) ? [] : [{ term, kind, at }]))
    // The name of a setting is part of the claim on its value.
    const isSubject = (kind: string): boolean => kind === 'name' && claims.some(({ type }) => type === 'FACT')
    return others.length <= MAX_LABEL_TERMS && others.every(({ term, kind, at }) => isLabel(term, at) || isSubject(kind))
  })
}

/** The statement brings in nothing that the entry lacks, and denies nothing that it has. */
function isInStep({ keywords, change, statement }: Context, { text, statement: own }: Entry): boolean {
  const terms = new Set([...own.terms, ...termsOf(text.replace(/[`_./-]/g, ' '))])
  const has = (wanted: Set<string>): boolean => [...wanted].every(term => terms.has(term))
  if (change) return change.next !== undefined && has(termsOf(change.next)) && !has(termsOf(change.old))
  return statement.rejected.size === 0 && has(keywords)
}
