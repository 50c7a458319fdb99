import type { Document, Span } from '../model/document.js'
import { cached } from '../support/collections.js'
import { matchesIn } from '../support/text.js'
import { sentencesOf } from './sentences.js'

/** The span bounds the target, without its `@`. */
export interface Import extends Span {
  target: string
  /** The bracket or mark right before the `@`, and the punctuation right after the target. Not every agent reads past them. */
  opener: string
  closer: string
}

const AT_WORD = /(?<=^|[\s(*_])@((?:\\ |[^\s`])+)|(?<=\[)@([^\s`\]]+\.\w+)(?=[\]\s]|$)/g
/** Spares parsing a file whose only `@` stand in addresses, or open a code span or a string. */
const MAYBE_AT_WORD = /(?<![a-z\d'"]|(?:^|[\s(])`)@/i
const found = new WeakMap<Document, Import[]>()

/** Every `@word` in prose. Whether it is a file, a package or a person is for the repository to say. */
export function importsIn(document: Document): Import[] {
  return cached(found, document, () => (MAYBE_AT_WORD.test(document.text) ? findImports(document) : []))
}

function findImports(document: Document): Import[] {
  return sentencesOf(document).flatMap(sentence =>
    matchesIn(sentence.words, AT_WORD)
      .map(match => {
        const word = (match[1] ?? match[2] ?? '').slice(0, 1000)
        const written = word.replace(/[.,;:!?)*_"']+$/, '')
        const start = sentence.start + match.index + 1
        const opener = sentence.words.charAt(match.index - 1).trim()
        return { start, end: start + written.length, target: written.replaceAll('\\ ', ' '), opener, closer: word.slice(written.length) }
      })
      .filter(({ target }) => /^[\p{L}\p{N}.~/_]/u.test(target)),
  )
}
