import { OPINION } from './cues.js'
import type { Sentence } from './types.js'

/** Sentences of taste, such as "prefer small functions". One that names code may make a claim, so it is none. */
export function countOpinions(sentences: Sentence[]): number {
  return sentences.filter(
    ({ words, inlines }) =>
      inlines.length === 0 &&
      (OPINION.preference.pattern.test(words) || (OPINION.advice.pattern.test(words) && OPINION.quality.pattern.test(words))),
  ).length
}
