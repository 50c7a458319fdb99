import { unique } from '../../support/collections.js'
import { covers } from '../../markdown/similarity.js'
import { statementOf } from '../../markdown/statement.js'
import { literalWordsOf } from '../../markdown/terms.js'

/* Compares texts word for word. That a text means the same is only a guess, and nothing is deleted on a guess. */

const SENTENCE_BREAK = /(?<=[.!?][*_)"']*)\s+|\n\s*(?:\n|(?=[-*+] |\d+[.)] |#))/
const CLAUSE_BREAK = /;\s|\s[—–]\s/

/** The words of `part` that `text` does not have anywhere. */
export function wordsMissing(text: string, part: string): string[] {
  const present = new Set(literalWordsOf(text))
  return unique(literalWordsOf(part).filter(word => !present.has(word)))
}

/** Whether each clause of `part` is a sentence of `text` with some words left out, none of them a negation. */
export function restates(text: string, part: string): boolean {
  if (wordsMissing(text, part).length > 0 || !codeIn(part).every(code => text.includes(code))) return false
  const sentences = text.split(SENTENCE_BREAK).map(statementOf)
  return part
    .split(SENTENCE_BREAK)
    .flatMap(sentence => sentence.split(CLAUSE_BREAK))
    .map(statementOf)
    .every(clause => sentences.some(sentence => covers(sentence, clause, 'words')))
}

function codeIn(text: string): string[] {
  return Array.from(text.matchAll(/`([^`\n]+)`/g), ([, code = '']) => code)
}
