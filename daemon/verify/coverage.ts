import { GAP, holdsUncheckedTerm, partsOutside } from '../fixes/vouching.js'
import { hasGrammar, wordsOf } from '../markdown/words.js'
import type { CheckedClaim, ClaimType } from '../model/claim.js'
import type { Document } from '../model/document.js'
import type { ReadSpan } from '../model/verification.js'
import { sum } from '../support/collections.js'
import { type Statement, statementsOf } from './statements.js'

/** Of the statements that are no opinion: how many memd checked whole, how many a reader did, and how many neither. */
export interface Coverage {
  statements: number
  checked: number
  read: number
  unread: number
}

/** Enough to label a thing ("Database queries are in …"), and too few to say what it does. */
const MOST_LABEL_WORDS = 2
/** These claims say only that a thing exists. The others check a relation, which takes a verb to state. */
const NAMING_TYPES = new Set<ClaimType>(['PATH', 'SCRIPT', 'SYMBOL'])
/** A rule or a condition, which the existence of what it names does not bear out. */
const RULE = /\b(?:never|not|no|always|only|must|before|after|if|when|unless)\b|n['’]t\b/i
/** Nor does finding a name once bear out that it is everywhere. */
const UNIVERSAL = /\b(?:every|each)\b/i
const CAPTION = /^[\s`*_)\]/]*(?:[:=–—|#(→]|-\s)/
const FENCE_COMMENT = /(?:^|\s)(?:#|\/\/|←|<-)/
/** Most articles and prepositions are this short, in any language with a Latin or Cyrillic script. */
const PARTICLE = /^[\p{sc=Latin}\p{sc=Cyrillic}]{1,2}$/u

/** `claims` and `read` are those of this document. It reads the document's blocks, so callers go through `CoverageCache`. */
export function coverageOf(document: Document, claims: CheckedClaim[], read: ReadSpan[] = []): Coverage {
  const verdicts = new Map(read.map(({ start, verdict }) => [start, verdict]))
  const counted = coveredStatements(document, claims).filter(({ start, hasClaims }) => hasClaims || verdicts.get(start) !== 'opinion')
  const checked = counted.filter(({ isChecked }) => isChecked).length
  const byReader = counted.filter(({ start, isChecked }) => !isChecked && (verdicts.get(start) ?? 'opinion') !== 'opinion').length
  return { statements: counted.length, checked, read: byReader, unread: counted.length - checked - byReader }
}

/** The statements that count, and whether memd has checked each whole. */
export function coveredStatements(document: Document, claims: CheckedClaim[]): { start: number; hasClaims: boolean; isChecked: boolean }[] {
  const ahead = claims.toSorted((a, b) => b.start - a.start)
  return statementsOf(document).flatMap(statement => {
    const own: CheckedClaim[] = []
    for (let claim = ahead.at(-1); claim && claim.start < statement.end; claim = ahead.at(-1)) {
      // A claim about a whole list vouches for none of its items' words.
      if (statement.start <= claim.start && claim.end <= statement.end) own.push(claim)
      ahead.pop()
    }
    const hasClaims = own.length > 0
    return statement.asserts || hasClaims
      ? [{ start: statement.start, hasClaims, isChecked: isCheckedWhole(statement, own, document.text) }]
      : []
  })
}

export function totalCoverage(parts: Coverage[]): Coverage {
  const total = (key: keyof Coverage): number => sum(parts.map(part => part[key]))
  return { statements: total('statements'), checked: total('checked'), read: total('read'), unread: total('unread') }
}

export function isDecided({ verdict }: CheckedClaim): boolean {
  return verdict === 'CONFIRMED' || verdict === 'CONTRADICTED'
}

export function isCheckedWhole(statement: Statement, claims: CheckedClaim[], text: string): boolean {
  const [first] = claims
  if (!first || !claims.every(isDecided)) return false
  const parts = partsOutside(text, statement, claims)
  // "Tests: `npm test`" only repeats what was checked.
  const named = new Set(claims.flatMap(claim => wordsOf(claim.anchor).map(singular)))
  const countWords = (rest: string): number =>
    wordsOf(rest).filter(word => !PARTICLE.test(word) && !hasGrammar(word) && !named.has(singular(word))).length
  const isLabel = (rest: string): boolean =>
    !holdsUncheckedTerm(rest) &&
    countWords(rest) <= MOST_LABEL_WORDS &&
    !(UNIVERSAL.test(rest) && claims.every(claim => NAMING_TYPES.has(claim.type))) &&
    (!RULE.test(rest) || claims.some(claim => claim.modality === 'requires-absent'))

  const rest = parts.join(GAP)
  if (statement.kind === 'fence') return rest.split(/[\r\n]+/).every(line => isCheckedCode(line, isLabel))
  // What follows a name that opens the sentence is said of it, however briefly: "`src/db.ts` is deprecated".
  const [before = '', after = ''] = parts
  const isSubject = statement.kind !== 'heading' && NAMING_TYPES.has(first.type) && countWords(before) === 0 && !CAPTION.test(after)
  return isLabel(rest) && (!isSubject || countWords(rest) === 0)
}

/** Every word of code must belong to a claim, and a comment may label it. */
function isCheckedCode(line: string, isLabel: (rest: string) => boolean): boolean {
  const commentAt = FENCE_COMMENT.exec(line)
  const [code, comment] = commentAt ? [line.slice(0, commentAt.index), line.slice(commentAt.index + commentAt[0].length)] : [line, '']
  return wordsOf(code).length === 0 && isLabel(comment)
}

function singular(word: string): string {
  return word.replace(/s$/, '')
}
