import { stemmer } from 'stemmer'
import { remembering } from '../support/remembering.js'
import { FILLER, GRAMMAR, SYNONYMS, UNSTEMMED } from './vocabulary.js'

export interface Token {
  /** As written. */
  word: string
  /** What it is compared by; '' for filler and punctuation. */
  term: string
  /** A number, or a name that no rewording would change. */
  kind: 'number' | 'name' | 'word'
}

const TOKEN = /[,;:.!?()—–](?=\s|$)|[(—]|-{0,2}[.~/$@]*[\p{L}\p{N}_](?:[\p{L}\p{N}_]|[./@:'=+-]+(?=[\p{L}\p{N}_]))*/gu
const NUMBER_WORDS = new Map(
  ['two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'].map((word, at) => [word, String(at + 2)]),
)

// Signs count too: "< 5" is not "> 5".
const LITERAL_WORD = /[\p{L}\p{N}\p{M}]+(?:[./][\p{L}\p{N}\p{M}]+)*|(?!`)[\p{S}%]/gu
const ARTICLE = /^(?:a|an|the)$/
/** Porter's algorithm leaves it on, and so would part "directly" from "direct". */
const ADVERB_ENDING = /(?<=...[dghkmnrtw])ly$/

// In capitals, which no stem has, because "product" is also the stem of "production".
const OWN_STEMS = new Map(UNSTEMMED.flatMap(forms => forms.map(form => [form, (forms[0] ?? form).toUpperCase()])))
const MEANING = new Map(SYNONYMS.flatMap(words => words.map(word => [stemOf(word), stemOf(words[0] ?? word)])))
const FILLER_STEMS = new Set([...GRAMMAR, ...FILLER].map(stemOf))

export function stemOf(word: string): string {
  const lower = word.toLowerCase()
  return OWN_STEMS.get(lower) ?? stemmer(lower.replace(ADVERB_ENDING, ''))
}

export function termOf(word: string): string {
  const root = stemOf(word)
  return MEANING.get(root) ?? (FILLER_STEMS.has(root) ? '' : root)
}

export function tokensOf(text: string): Token[] {
  const plain = text
    .replace(/<!--.*?-->/gs, ' ')
    .replace(/’/g, "'")
    .replace(/\bcan(?:no|')t\b/gi, 'can not')
    .replace(/\bwon't\b/gi, 'will not')
    .replace(/n't\b/gi, ' not')
    .replace(/'(?:s|re|ve|ll|d|m)\b/gi, '')
    .replace(/(?<=\b\d+)-?(?=[a-z]{1,7}\b)/gi, ' ')
  return plain.split('`').flatMap((part, at) => (part.match(TOKEN) ?? []).flatMap(word => read(word, at % 2 === 1)))
}

/** The distinct meaningful terms of a text. */
export function termsOf(text: string): Set<string> {
  return new Set(tokensOf(text).flatMap(({ term }) => term || []))
}

/** Nothing is stemmed or dropped but articles, so these can prove that a text is kept. In order, in lower case. */
export const literalWordsOf = remembering((text): string[] =>
  (text.toLowerCase().match(LITERAL_WORD) ?? []).filter(word => !ARTICLE.test(word)),
)

export function sharedTerms(a: ReadonlySet<string>, b: ReadonlySet<string>): string[] {
  return [...a].filter(term => b.has(term))
}

function read(word: string, isCode: boolean): Token[] {
  const lower = word.toLowerCase()
  const number = NUMBER_WORDS.get(lower) ?? /^v?(\d[\d.:-]*)$/.exec(lower)?.[1]
  if (number) return [{ word, term: number, kind: 'number' }]
  if (!/[\p{L}\p{N}]/u.test(word)) return [{ word, term: '', kind: 'word' }]
  // In code, `make` is no filler and `clear` is not `remove`.
  if (isCode) return [{ word, term: /^\p{L}+$/u.test(word) ? stemOf(lower) : lower, kind: 'name' }]
  if (/^\p{L}+(?:-\p{L}+)+$/u.test(word))
    return word
      .replace(/^(re|un)-/i, '$1')
      .split('-')
      .flatMap(part => read(part, false))
  if (/[^\p{L}]/u.test(word)) return [{ word, term: lower, kind: 'name' }]
  return [{ word, term: termOf(lower), kind: /.\p{Lu}/u.test(word) ? 'name' : 'word' }]
}
