import type { Sentence } from './types.js'

const PREFERENCE =
  /\b(prefer\w*|favou?r|avoid|try to|strive|aim (to|for)|ideally|consider|(where|when|whenever|if) possible|better|best)\b/i
const QUALITY =
  /\b(small|short|simple|clean|clear|readable|concise|focused|minimal|meaningful|descriptive|idiomatic|elegant|maintainable|consistent)\b/i
const ADVICE = /^\W*(keep|write|be|use|make|follow)\b|\bshould\b/i

/** Sentences of taste, such as "prefer small functions". One that names code may make a claim, so it is none. */
export function countOpinions(sentences: Sentence[]): number {
  return sentences.filter(
    ({ words, inlines }) => inlines.length === 0 && (PREFERENCE.test(words) || (ADVICE.test(words) && QUALITY.test(words))),
  ).length
}
