import type { Span } from '../../model/document.js'

const MASK = /\*{4}/

/** The places within `span` that have the quoted text, however it is wrapped. A masked credential stands for the real one. */
export function placesOf(quote: string, source: string, span: Span = { start: 0, end: source.length }): Span[] {
  const words = quote
    .replace(/^\d+\| /gm, '')
    .split(/\s+/)
    .filter(Boolean)
  const tokens = [...source.slice(span.start, span.end).matchAll(/\S+/g)]
  const last = words.length - 1
  return tokens.flatMap((first, at): Span[] => {
    const run = tokens.slice(at, at + words.length)
    const end = run[last]
    if (!end) return []
    // A quote may leave out the punctuation or markup at its two ends.
    const lead = offsetIn(first[0], words[0] ?? '', true, last === 0)
    if (lead < 0 || !run.every(([token], index) => index === 0 || offsetIn(token, words[index] ?? '', false, index === last) === 0))
      return []
    const lastWord = words[last] ?? ''
    const length = MASK.test(lastWord) ? end[0].length : (last === 0 ? lead : 0) + lastWord.length
    return [{ start: span.start + first.index + lead, end: span.start + end.index + length }]
  })
}

/** Where the word starts in the token, or -1. */
function offsetIn(token: string, word: string, mayStartInside: boolean, mayEndInside: boolean): number {
  if (token === word) return 0
  if (MASK.test(word)) return token.startsWith(word.slice(0, word.search(MASK))) ? 0 : -1
  const at = token.indexOf(word)
  const fits = (rest: string, mayBeLeft: boolean): boolean => rest === '' || (mayBeLeft && !/[\p{sc=Latin}\d]/u.test(rest))
  return at >= 0 && fits(token.slice(0, at), mayStartInside) && fits(token.slice(at + word.length), mayEndInside) ? at : -1
}
