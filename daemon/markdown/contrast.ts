import type { Span } from '../model/document.js'
import type { Sentence } from './types.js'

const CONTRAST =
  /\b(?:not|no|nothing|none|never|instead|rather|unlike|vs|former\w*|previous\w*|earlier|was|were|had|used to|gone|(?:delet|remov|retir|renam|replac|mov|dropp|migrat)ed|breaks|broke)\b|n['’]t\b/gi
const WORDS_BEFORE = /[\p{L} ]{0,24}$/u
const WORDS_AFTER = /^[\p{L} ]{0,24}/u
const REACH = 300

/**
 * The plain words around the denial or look back that is nearest to the anchor, by which that wording is dated.
 * They hold no other anchor, so correcting a neighbour does not make them new.
 */
export function contrastNear(anchor: Span, sentence: Sentence | undefined): string | undefined {
  if (!sentence) return undefined
  const at = anchor.start - sentence.start
  const from = Math.max(0, at - REACH)
  const signs = Array.from(sentence.words.slice(from, at + REACH).matchAll(CONTRAST), ({ 0: word, index }) => ({
    word,
    index: from + index,
  }))
  const [nearest] = signs.sort((a, b) => Math.abs(a.index - at) - Math.abs(b.index - at))
  if (!nearest) return undefined
  const { word, index } = nearest
  const before = WORDS_BEFORE.exec(sentence.text.slice(Math.max(0, index - REACH), index))?.[0] ?? ''
  const after = WORDS_AFTER.exec(sentence.text.slice(index + word.length))?.[0] ?? ''
  // A line end reads as spaces here, so the words are cut to what the file has in one piece.
  const source = sentence.block.text
    .slice(sentence.start - sentence.block.start)
    .slice(index - before.length, index + word.length + after.length)
  return source
    .split(/[\r\n]+/)
    .find(part => part.includes(word))
    ?.trim()
}
