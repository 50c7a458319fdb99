import { searchTermsOf, tellingTermsOf } from '../../../markdown/search-terms.js'
import type { WordIndex } from '../../../repo/word-index.js'
import { sum, unique } from '../../../support/collections.js'
import type { Statement } from '../../prose/statements.js'
import type { Support } from '../types.js'
import type { Evidence } from './evidence.js'

/*
 * Each word is weighed by a likelihood ratio. A writer who looks at the thing takes a share of the words from its text, and one who
 * does not takes them all from the repository at large. So a rare word that is there counts most, and a word that is not costs a little.
 */

/** The odds that such a writer takes a word from that text. */
const BORROWING = 0.2
const MOST_PER_WORD = 1.8
const COST_OF_WORD = 0.1
/** For a word that is nowhere in the repository. That is less strange where the file is not in English, as the code mostly is. */
const COST_OF_UNKNOWN = { english: 0.4, other: 0.2 }
/** A short text is taken to be longer by so many passages, as a word may be there by chance. */
const SMOOTHING = 8
/** No word counts as rarer than this. */
const LEAST_SHARE = 0.01

/** A repository of fewer passages than this says little about which words are rare. */
const SMALL_REPOSITORY = 300
/** They fit any subject. */
const VAGUE_TERMS = new Set(
  searchTermsOf('only some other several many various more most also main related etc eg ie see out off down new'),
)

export const NO_SUPPORT: Support = { strength: 0, subject: '', borne: new Map() }

export function ownTermsOf({ prose, language }: Pick<Statement, 'prose' | 'language'>): string[] {
  return unique(tellingTermsOf(prose, word => language?.grammar.has(word) ?? false)).filter(term => !VAGUE_TERMS.has(term))
}

export function shareOf(term: string, index: WordIndex): number {
  return (index.passagesWith(term).length + 1) / (index.size + SMALL_REPOSITORY)
}

/** `evidence` has the texts behind each of the statement's names. `terms` must be free of those in the names. */
export function wordValues(evidence: Evidence[][], terms: string[], { language }: Statement, index: WordIndex): Map<string, number> {
  const smoothing = 1 + (SMOOTHING * index.size) / (index.size + SMALL_REPOSITORY)
  const rateIn = (texts: Evidence[], term: string): number =>
    sum(texts.map(text => text.count(term) / (text.size + smoothing))) / texts.length
  return new Map(
    terms.map(term => {
      const rate = Math.max(...evidence.map(texts => rateIn(texts, term)))
      if (rate === 0 && index.passagesWith(term).length === 0) return [term, -COST_OF_UNKNOWN[language ? 'other' : 'english']]
      return [term, Math.min(MOST_PER_WORD, Math.log(1 + (BORROWING * rate) / (shareOf(term, index) + LEAST_SHARE))) - COST_OF_WORD]
    }),
  )
}

/** The terms that speak for a statement share out what is left once the others are paid for. */
export function sharedOut(values: Map<string, number>, total: number): Map<string, number> {
  const positive = [...values].filter(([, value]) => value > 0)
  const gross = sum(positive.map(([, value]) => value))
  return new Map(total > 0 ? positive.map(([term, value]) => [term, (value * total) / gross]) : [])
}
