import { relationOf } from '../../markdown/similarity.js'
import { type Statement, statementOf } from '../../markdown/statement.js'
import { sharedTerms, termOf, termsOf } from '../../markdown/terms.js'
import { wordsIn } from '../../markdown/vocabulary.js'

/** A sentence as a whole, and those of its clauses that lay something down. */
export interface Rule {
  whole: Statement
  clauses: Clause[]
}

interface Clause {
  statement: Statement
  affirmed: string[]
  /** What it forbids. */
  rejected: string[]
  /** What it says to use. */
  chosen?: string
}

const CLAUSE_BREAK = /;\s|\s[—–]\s|(?=\b(?:because|since|otherwise|so that)\b)|, (?=(?:but|and|so) )/i
const GIVES_A_REASON = /^\W*(?:because|since|otherwise|so|if|unless)\b/i
// "In views, never ..." forbids something in views only.
const OPENING_SCOPE = /^(\W*(?:in|for|on|when|inside|within) [^,]{1,40}),/i
// "Does not" and "without" tell how things are, and forbid nothing.
const FORBIDS =
  /\b(?:never|avoid|(?:do|must|should)(?: not|n['’]t)|instead of|rather than|no longer|stop|forbidden|banned|prohibited)\b|(?:^\W*|, )(?:not|no)\b|\bprefer\b.* over /i
const LABEL = /^\W*[\p{L} -]{1,30}(?::\*\*|\*\*:|:) /u
const EMPHASIS = termsOf('directly ever anywhere anymore yourself strictly please')
const CHOOSES = /^(?:use|prefer|run|call)$/i
const OPENING_WORDS = 4
const MOST = 0.5
/** Each line holds choices of which a project makes one. */
const RIVAL_SETS = [
  'tabs spaces',
  'single double',
  'npm pnpm yarn bun',
  'pip uv poetry pipenv',
  'jest vitest mocha',
  'pytest unittest',
  'rspec minitest',
  'rebase merge squash',
  'camelcase snake_case pascalcase',
  'singular plural',
].map(line => new Set(wordsIn(line).map(termOf)))

export function ruleOf(sentence: string): Rule {
  const clauses = sentence
    .replace(LABEL, label => (FORBIDS.test(label) ? label.replace(':', '') : ''))
    .replace(OPENING_SCOPE, '$1')
    .split(CLAUSE_BREAK)
    .filter(clause => !GIVES_A_REASON.test(clause))
  return { whole: statementOf(sentence), clauses: clauses.map(clauseOf) }
}

/** Whether following one rule would break the other. It finds more than `relationOf`, and is fit for a warning, not for a deletion. */
export function areOpposed(a: Rule, b: Rule): boolean {
  if (sharedTerms(a.whole.terms, b.whole.terms).length === 0 && !(a.clauses[0]?.chosen && b.clauses[0]?.chosen)) return false
  if (relationOf(a.whole, b.whole) === 'opposite') return true
  return a.clauses.some(one => b.clauses.some(other => forbids(one, other, b) || forbids(other, one, a) || chooseRivals(one, other)))
}

function clauseOf(text: string): Clause {
  const statement = statementOf(text)
  const { tokens, rejected } = statement
  const terms = [...statement.terms].filter(term => !EMPHASIS.has(term))
  const verb = tokens.slice(0, OPENING_WORDS).findIndex(({ word }) => CHOOSES.test(word))
  return {
    statement,
    affirmed: terms.filter(term => !rejected.has(term)),
    rejected: FORBIDS.test(text) ? terms.filter(term => rejected.has(term)) : [],
    chosen: verb < 0 ? undefined : tokens.slice(verb + 1).find(({ term }) => term)?.term,
  }
}

function forbids(ban: Clause, { affirmed, chosen }: Clause, { whole }: Rule): boolean {
  const isBannedByBoth = ban.rejected.some(term => whole.rejected.has(term))
  const shared = ban.rejected.filter(term => affirmed.includes(term))
  if (isBannedByBoth || shared.length === 0) return false
  if (shared.length > 1) {
    const [ofBan, ofOther] = [
      shared.length / ban.rejected.length,
      affirmed.filter(term => ban.statement.terms.has(term)).length / affirmed.length,
    ]
    return ofBan === 1 ? ofOther >= MOST || shared.includes(chosen ?? '') : ofOther === 1 && ofBan >= MOST
  }
  if (ban.rejected.length > 1) return false
  // One word is a mere mention, unless it is the very thing to use, or both speak of the same task.
  const isSameTask = affirmed.some(term => ban.affirmed.includes(term))
  if (chosen === shared[0]) return isSameTask || ban.affirmed.length < 2 || affirmed.length < 2
  return isSameTask && affirmed.every(term => ban.statement.terms.has(term))
}

/** The same words but for one choice out of a set: "indent with tabs" and "indent with spaces". */
function chooseRivals(a: Clause, b: Clause): boolean {
  const [onlyA, onlyB] = [a.affirmed.filter(term => !b.affirmed.includes(term)), b.affirmed.filter(term => !a.affirmed.includes(term))]
  const [ofA = '', ofB = ''] = [onlyA[0], onlyB[0]]
  if (onlyA.length !== 1 || onlyB.length !== 1) return false
  const isQuantity = ({ statement: { tokens } }: Clause, term: string): boolean =>
    tokens.some((token, at) => token.term === term && token.kind === 'number' && !tokens[at - 1]?.term)
  return RIVAL_SETS.some(set => set.has(ofA) && set.has(ofB)) || (a.affirmed.length > 2 && isQuantity(a, ofA) && isQuantity(b, ofB))
}
