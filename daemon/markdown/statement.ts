import { unique } from '../support/collections.js'
import { literalWordsOf, stemOf, type Token, tokensOf } from './terms.js'
import { GRAMMAR } from './vocabulary.js'

/** What a sentence or a short note says, in the forms in which it is compared. */
export interface Statement {
  tokens: Token[]
  /** Every word as it stands. */
  words: string[]
  /** What survives trimming: the distinct stems but for grammar, in order. */
  stems: string[]
  /** What survives a rewording: no filler, and one term for all synonyms. */
  terms: Set<string>
  /** Numbers, code and proper names. */
  exact: Set<string>
  /** Terms that stand only in a negative clause, or after "instead of". */
  rejected: Set<string>
  /** The two sides of "a before b", "b after a", "from a to b" or "a than b". */
  order?: [Set<string>, Set<string>]
}

const PLAINER: [RegExp, string][] = [
  [/\b(?:fails?|breaks?|crash(?:es)?|(?:does not|doesn't|won't) work)( [^,;.]{0,40}?| )\b(?:without|unless)\b/gi, '$1needs'],
  [/(\b(?:needs?|requires?) [^;]{1,60}? (?:or|otherwise) [^,;]{0,40}?)\b(?:fails?|breaks?|crash(?:es)?)\b/gi, '$1'],
  [/\b(?:in(?=compatible|secure|valid\b)|un(?=safe|stable|supported|reliable|available|necessary|needed))/gi, 'not '],
  [/\bno longer\b|\bstop(?:ped)? (?=\w+ing\b)|\b(?:forbidden|banned|prohibited)\b/gi, ' not '],
  [/\bonly (?=(?:\w+ )?(?:after|before|when|once|if)\b)/gi, ''],
  [/\bimmutable\b/gi, 'never changed'],
  [/\bmiss(?:es|ed)?\b/gi, 'does not detect'],
  [/\btim(?:es?|ed|ing) out\b/gi, 'timeout'],
]
const GRAMMAR_WORDS = new Set(GRAMMAR)
const NEGATION = /^(?:not|never|no|avoid(?:s|ed|ing)?|nothing|none|nobody|neither)$/
const CONTRAST = /^(?:instead|rather|without|unless)$/
const CLAUSE_END = /^(?:[,;:.!?()—–]|but|because|since|so|otherwise)$/
const CONTRAST_END = /^(?:for|in|when|on|to|as|and|with)$/

export function statementOf(text: string): Statement {
  const tokens = tokensOf(PLAINER.reduce((plain, [pattern, words]) => plain.replace(pattern, words), text))
  const isProper = ({ word }: Token, at: number): boolean => /^\p{Lu}/u.test(word) && /[\p{L}\p{N}]/u.test(tokens[at - 1]?.word ?? '')
  return {
    tokens,
    words: literalWordsOf(text),
    stems: unique(tokens.filter(isContent).flatMap(({ word }) => word.split('/').map(stemOf))),
    terms: termSet(tokens),
    exact: termSet(tokens.filter((token, at) => token.kind !== 'word' || isProper(token, at))),
    rejected: rejectedIn(tokens),
    order: orderIn(tokens),
  }
}

function isContent({ word, term }: Token): boolean {
  return term !== '' || (/\p{L}/u.test(word) && !GRAMMAR_WORDS.has(word.toLowerCase()))
}

function termSet(tokens: Token[]): Set<string> {
  return new Set(tokens.flatMap(({ term }) => term || []))
}

function rejectedIn(tokens: Token[]): Set<string> {
  const words = tokens.map(({ word }) => word.toLowerCase())
  const hasPreference = words.some(word => /^(?:prefer|favou?r|cho+se|pick)/.test(word))
  const sides = { affirmed: [] as Token[], rejected: [] as Token[] }
  let clause: Token[] = []
  let [isNegative, isContrast] = [false, false]
  const close = (): void => {
    sides[isNegative ? 'rejected' : 'affirmed'].push(...clause)
    ;[clause, isNegative, isContrast] = [[], false, false]
  }
  for (const [at, token] of tokens.entries()) {
    const word = words[at] ?? ''
    const opensContrast = (CONTRAST.test(word) && /\p{L}/u.test(words[at + 1] ?? '')) || (word === 'over' && hasPreference)
    if (CLAUSE_END.test(word) || (isContrast && clause.length > 0 && CONTRAST_END.test(word))) close()
    else if (word === 'and' && NEGATION.test(words[at + 1] ?? '')) close()
    else if (isNegative && (word === 'without' || word === 'unless')) isNegative = false
    else if (opensContrast) {
      close()
      ;[isNegative, isContrast] = [true, true]
    } else if (NEGATION.test(word)) isNegative = !isNegative
    else if (token.term) clause.push(token)
  }
  close()
  const affirmed = termSet(sides.affirmed)
  return termSet(sides.rejected.filter(({ term }) => !affirmed.has(term)))
}

function orderIn(tokens: Token[]): Statement['order'] {
  const words = tokens.map(({ word }) => word.toLowerCase())
  const between = (start: number, end?: number): Set<string> => termSet(tokens.slice(start, end))
  const [from, to] = [words.indexOf('from'), words.indexOf('to')]
  if (from >= 0 && to >= 0) return from < to ? [between(from, to), between(to)] : [between(from), between(to, from)]

  const pivot = words.findIndex((word, at) => /^(?:before|after|then)$/.test(word) || (word === 'than' && words[at - 1] !== 'rather'))
  if (pivot < 0) return undefined
  const comma = words.indexOf(',')
  const opensSentence = between(0, pivot).size === 0 && comma > pivot
  const [main, other] = opensSentence ? [between(comma), between(pivot, comma)] : [between(0, pivot), between(pivot)]
  return words[pivot] === 'after' ? [other, main] : [main, other]
}
