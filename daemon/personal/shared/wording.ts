import { unique } from '../../support/collections.js'
import { statementOf } from './statement.js'
import { sharedTerms } from './terms.js'

/* Compares texts word for word. That a text means the same is only a guess, and nothing is deleted on a guess. */

// Signs count too: "< 5" is not "> 5".
const WORD = /[\p{L}\p{N}\p{M}]+(?:[./][\p{L}\p{N}\p{M}]+)*|(?!`)[\p{S}%]/gu
const ARTICLE = /^(?:a|an|the)$/
const SENTENCE_BREAK = /(?<=[.!?][*_)"']*)\s+|\n\s*(?:\n|(?=[-*+] |\d+[.)] |#))/
const CLAUSE_BREAK = /;\s|\s[—–]\s/

/** In order, in lower case, and without articles. */
export function wordsOf(text: string): string[] {
  return (text.toLowerCase().match(WORD) ?? []).filter(word => !ARTICLE.test(word))
}

/** The words of `part` that `text` does not have anywhere. */
export function wordsMissing(text: string, part: string): string[] {
  const present = new Set(wordsOf(text))
  return unique(wordsOf(part).filter(word => !present.has(word)))
}

/** Whether each clause of `part` is a sentence of `text` with some words left out, none of them a negation. */
export function restates(text: string, part: string): boolean {
  if (wordsMissing(text, part).length > 0 || !codeIn(part).every(code => text.includes(code))) return false
  const sentences = text.split(SENTENCE_BREAK)
  return part
    .split(SENTENCE_BREAK)
    .flatMap(sentence => sentence.split(CLAUSE_BREAK))
    .every(clause => sentences.some(sentence => isSubsequence(wordsOf(clause), wordsOf(sentence)) && agree(clause, sentence)))
}

/** Equal for sentences that differ only in articles, punctuation and the case of their prose. */
export function wordingKey(sentence: string): string {
  // `-d` is not `-D`.
  const flags = sentence.match(/(?<![\w-])--?[A-Za-z][\w-]*/g) ?? []
  return [...wordsOf(sentence), ...flags].join(' ')
}

function codeIn(text: string): string[] {
  return Array.from(text.matchAll(/`([^`\n]+)`/g), ([, code = '']) => code)
}

function isSubsequence(words: string[], within: string[]): boolean {
  let at = 0
  for (const word of within) if (word === words[at]) at++
  return at === words.length
}

function agree(clause: string, sentence: string): boolean {
  const [a, b] = [statementOf(clause), statementOf(sentence)]
  return sharedTerms(a.terms, b.terms).every(term => a.rejected.has(term) === b.rejected.has(term))
}
