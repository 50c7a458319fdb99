import type { Statement } from './statement.js'
import { literalWordsOf, sharedTerms, stemOf, termOf } from './terms.js'
import { CONTRASTS, OPPOSITES, QUALIFIERS } from './vocabulary.js'

export type Relation = 'same' | 'opposite' | 'different'

const OPPOSITE_PAIRS = new Set(OPPOSITES.map(pair => pair.map(termOf).sort().join(' ')))
const NARROWING = new Set(QUALIFIERS.map(termOf))
const ALTERNATIVES = CONTRASTS.map(line => line.map(words => words.map(stemOf)))
const ARTICLE = /^(?:the|an?|\W)$/i
const PREPOSITION = /^(?:on|in|at|for|from|with|via|by|per|during|under)$/i
const VALUE_FOLLOWS = /^(?:is|are|to|at|of|after|every|port|:)$/i

/** In whatever words. Errs towards `different`: a missed duplicate costs a few tokens, a false one costs a fact. */
export function relationOf(a: Statement, b: Statement): Relation {
  const shared = sharedTerms(a.terms, b.terms)
  if (shared.length === 0) return 'different'
  const [onlyA, onlyB] = [without(a.terms, b.terms), without(b.terms, a.terms)]
  const reversals = [differsInSign(a, b), differsInOrder(a, b)].filter(Boolean).length

  const [leftA, leftB] = [onlyA[0], onlyB[0]]
  if (leftA && leftB && onlyA.length === 1 && onlyB.length === 1 && reversals === 0 && shared.length > 1) {
    if (OPPOSITE_PAIRS.has([leftA, leftB].sort().join(' ')) || (isValueIn(a, leftA) && isValueIn(b, leftB))) return 'opposite'
  }
  if (!isRewording(a, b, shared.length, onlyA, onlyB)) return 'different'
  if (reversals > 0) return reversals === 1 ? 'opposite' : 'different'
  return swapsRoles(a, b) || exchangesFiller(a, b) ? 'different' : 'same'
}

/**
 * Whether `part` is `whole` with some words left out, none of them a negation. It trusts no synonym and no change of order,
 * so a deletion may rest on it. By `stems`, grammar and word endings may differ too.
 */
export function covers(whole: Statement, part: Statement, by: 'words' | 'stems'): boolean {
  return isSubsequence(part[by], whole[by]) && agreeInSign(whole, part)
}

/** Neither rejects what the other affirms. */
export function agreeInSign(a: Statement, b: Statement): boolean {
  return sharedTerms(a.terms, b.terms).every(term => a.rejected.has(term) === b.rejected.has(term))
}

/** Equal for sentences that differ only in articles, punctuation and the case of their prose. */
export function wordingKey(sentence: string): string {
  // `-d` is not `-D`.
  const flags = sentence.match(/(?<![\w-])--?[A-Za-z][\w-]*/g) ?? []
  return [...literalWordsOf(sentence), ...flags].join(' ')
}

function isSubsequence(part: string[], whole: string[]): boolean {
  let at = 0
  for (const word of whole) if (word === part[at]) at++
  return at === part.length
}

function without(terms: Set<string>, others: Set<string>): string[] {
  return [...terms].filter(term => !others.has(term))
}

/** Little is left over on either side, and nothing that could carry a fact of its own. */
function isRewording(a: Statement, b: Statement, shared: number, onlyA: string[], onlyB: string[]): boolean {
  const leftOver = [...onlyA, ...onlyB]
  if (leftOver.length === 0) return true
  if (leftOver.length * 3 > shared || leftOver.some(term => isTelling(term, a) || isTelling(term, b))) return false
  return !differsInOnePlace(a, b) && !substitutes(a, b, onlyA, onlyB)
}

/** A name, a number, a qualifier, or the object of a preposition: "on Linux", "with jitter". */
function isTelling(term: string, { tokens, exact }: Statement): boolean {
  const words = tokens.filter(({ word }) => !ARTICLE.test(word))
  return (
    NARROWING.has(term) || exact.has(term) || words.some((token, at) => token.term === term && PREPOSITION.test(words[at - 1]?.word ?? ''))
  )
}

/** Who repeats a sentence but for one part means that part. */
function differsInOnePlace(a: Statement, b: Statement): boolean {
  const [first = [], second = []] = [a, b].map(({ tokens }) =>
    tokens.filter(({ word }) => !ARTICLE.test(word)).map(({ word, term }) => term || word.toLowerCase()),
  )
  const shortest = Math.min(first.length, second.length)
  let [head, tail] = [0, 0]
  while (head < shortest && first[head] === second[head]) head++
  while (head + tail < shortest && first.at(-1 - tail) === second.at(-1 - tail)) tail++
  return !first.slice(head, first.length - tail).some(term => b.terms.has(term))
}

function exchangesFiller(a: Statement, b: Statement): boolean {
  const [inA, inB] = [a, b].map(({ tokens }) => new Set(tokens.map(({ word }) => stemOf(word))))
  return ALTERNATIVES.some(alternatives => {
    const [ofA = [], ofB = []] = [inA, inB].map(stems => alternatives.filter(words => words.some(word => stems?.has(word))))
    return ofA.length > 0 && ofB.length > 0 && !ofA.some(words => ofB.includes(words))
  })
}

/** Each has a word of its own in the same place: "logs go to disk" and "traces go to disk". */
function substitutes(a: Statement, b: Statement, onlyA: string[], onlyB: string[]): boolean {
  const placesOf = ({ tokens }: Statement, own: string[]): Set<string> => {
    const terms = tokens.flatMap(({ term }) => term || [])
    return new Set(terms.flatMap((term, at) => (own.includes(term) ? [`${terms[at - 1] ?? ''}<`, `>${terms[at + 1] ?? ''}`] : [])))
  }
  return sharedTerms(placesOf(a, onlyA), placesOf(b, onlyB)).length > 0
}

function differsInSign(a: Statement, b: Statement): boolean {
  const rejectedOnlyBy = (one: Statement, other: Statement): string[] =>
    sharedTerms(one.rejected, other.terms).filter(term => !other.rejected.has(term))
  const [byA, byB] = [rejectedOnlyBy(a, b).length, rejectedOnlyBy(b, a).length]
  // Where both reject something, a comma may only have cut one clause shorter than the other.
  return sharedTerms(a.rejected, b.rejected).length > 0 ? byA > 0 && byB > 0 : byA + byB > 0
}

function differsInOrder({ order: a }: Statement, { order: b }: Statement): boolean {
  if (!a || !b) return false
  const count = (x: Set<string>, y: Set<string>): number => sharedTerms(x, y).length
  return (
    count(a[0], b[1]) > 0 &&
    count(a[1], b[0]) > 0 &&
    count(a[0], b[1]) + count(a[1], b[0]) >= Math.min(count(a[0], b[0]), count(a[1], b[1])) * 2
  )
}

/** The same sentence with two of its words exchanged: "the API calls the worker" and "the worker calls the API". */
function swapsRoles(a: Statement, b: Statement): boolean {
  const frameOf = ({ tokens }: Statement): string =>
    tokens
      .map(({ word, term }) => (term ? '*' : word.toLowerCase().replace(/^(?:the|an?|\.)$/, '')))
      .join('')
      .replace(/\*+/g, '*')
  const sequenceOf = ({ tokens }: Statement, other: Statement): string =>
    tokens
      .filter(({ term }) => other.terms.has(term))
      .map(({ term }) => term)
      .join(' ')
  return frameOf(a) === frameOf(b) && sequenceOf(a, b) !== sequenceOf(b, a)
}

/** A number given as a setting ("is 30"), as against one that names something ("phase 2"). */
function isValueIn({ tokens }: Statement, term: string): boolean {
  return tokens.some((token, at) => token.term === term && token.kind === 'number' && VALUE_FOLLOWS.test(tokens[at - 1]?.word ?? ''))
}
