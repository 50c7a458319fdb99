import { cached } from '../support/collections.js'
import { sharedCache } from '../support/recent.js'
import { stemOf, termOf } from './terms.js'
import { GRAMMAR } from './vocabulary.js'

/* The terms by which a memory file's words are looked up in code, comments and documents of any language. */

/** A word or an identifier. Without Unicode classes it is several times as fast, and `termsOfToken` sorts out the rest. */
export const TOKEN = /[\w\u00c0-\u1fff\u3040-\ud7ff]+(?:-[\w\u00c0-\u1fff]+)*/g

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}ー]+/u
const PART = new RegExp(`${UNSPACED.source}|\\p{Lu}?[\\p{Ll}\\p{M}]+|\\p{Lu}+(?!\\p{Ll})|[\\p{Lo}\\p{M}]+`, 'gu')
const GRAMMAR_WORDS = new Set(GRAMMAR)
/** The stemmer knows only English. Cutting a word short takes off the endings of most other languages. */
const LONGEST_STEM = { latin: 7, other: 5, hangul: 2 }
/** Anything longer that has spaces in its script is a hash or encoded data. */
const LONGEST_WORD = 60

const MOST_CACHED_STEMS = 20_000

const stems = sharedCache(new Map<string, string>())
const segmenters = new Map<string, Intl.Segmenter>()

/** All that the token can be found by: the stems of its parts, and for an identifier of several parts also the whole. */
export function termsOfToken(token: string): string[] {
  const whole = identifierTermOf(token)
  return [...wordsOfToken(token).map(word => stemFor(word)), ...(whole ? [whole] : [])]
}

export function searchTermsOf(text: string): string[] {
  return (text.match(TOKEN) ?? []).flatMap(termsOfToken)
}

/** The stems of the words that say something: no grammar, and nothing as general as "use" or "file". */
export function tellingTermsOf(text: string, isGrammar: (word: string) => boolean = () => false): string[] {
  const words = (text.replace(/n['’]t\b/g, ' not').match(TOKEN) ?? []).flatMap(wordsOfToken)
  return words.filter(word => termOf(word) !== '' && !isGrammar(word)).map(word => stemFor(word))
}

/** One term for `roundCents`, `round_cents` and `round-cents`; undefined for a plain word. */
export function identifierTermOf(token: string): string | undefined {
  const isCompound = token.length <= LONGEST_WORD && /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[^\W_][_-]+[^\W_]|[A-Za-z]\d/.test(token)
  return isCompound ? `=${token.toLowerCase().replace(/[_-]/g, '')}` : undefined
}

function wordsOfToken(token: string): string[] {
  if (token.length > LONGEST_WORD && !UNSPACED.test(token)) return []
  return (token.match(PART) ?? [])
    .flatMap(part => (UNSPACED.test(part) ? segmentsOf(part) : part.toLowerCase()))
    .filter(word => word.length > 1 && !GRAMMAR_WORDS.has(word))
}

function segmentsOf(run: string): string[] {
  const segments = cached(segmenters, 'word', () => new Intl.Segmenter('en', { granularity: 'word' })).segment(run)
  // Japanese writes its grammar in hiragana.
  return Array.from(segments, ({ segment }) => segment).filter(word => !/^\p{sc=Hiragana}+$/u.test(word))
}

function stemFor(word: string): string {
  if (stems.size > MOST_CACHED_STEMS) stems.clear()
  // A word is a slice that would keep its whole text in memory, hence the copy.
  return stems.get(word) ?? cached(stems, Buffer.from(word).toString(), () => Buffer.from(cutStemOf(word)).toString())
}

function cutStemOf(word: string): string {
  if (/^\p{sc=Hangul}/u.test(word)) return word.slice(0, LONGEST_STEM.hangul)
  if (!/^\p{sc=Latin}/u.test(word)) return word.slice(0, LONGEST_STEM.other)
  const plain = word.normalize('NFD').replace(/\p{M}/gu, '')
  return (termOf(plain) || stemOf(plain)).toLowerCase().slice(0, LONGEST_STEM.latin)
}
