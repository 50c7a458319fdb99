import type { Document, Span } from '../model/document.js'
import { cached } from '../support/collections.js'
import { sentencesOf } from './sentences.js'

/** The span bounds the target, without its `@`. */
export interface Import extends Span {
  target: string
}

const AT_WORD = /(?<=^|[\s(*_])@((?:\\ |[^\s`])+)/g
/** Spares parsing a file whose only `@` stand in addresses, or open a code span or a string. */
const MAYBE_AT_WORD = /(?<![a-z\d'"]|(?:^|[\s(])`)@/i
const found = new WeakMap<Document, Import[]>()

/** Every `@word` in prose. Whether it is a file, a package or a person is for the repository to say. */
export function importsIn(document: Document): Import[] {
  return cached(found, document, () => (MAYBE_AT_WORD.test(document.text) ? findImports(document) : []))
}

function findImports(document: Document): Import[] {
  return sentencesOf(document).flatMap(sentence =>
    Array.from(sentence.words.matchAll(AT_WORD), match => {
      const written = (match[1] ?? '').slice(0, 1000).replace(/[.,;:!?)*_"']+$/, '')
      const start = sentence.start + match.index + 1
      return { start, end: start + written.length, target: written.replaceAll('\\ ', ' ') }
    }).filter(({ target }) => /^[\p{L}\p{N}.~/_]/u.test(target)),
  )
}
