import type { Replacement } from '../model/finding.js'
import { isLineEnd } from '../support/edits.js'

/** Where the operation's span starts in `text` now. Undefined if its line has changed, or could be either of two. */
export function relocate(text: string, { start, before, expected, after }: Replacement): number | undefined {
  const fitsAt = (at: number, lead: string, trail: string): boolean =>
    at >= lead.length &&
    text.startsWith(lead + expected + trail, at - lead.length) &&
    isLineStart(text, at - lead.length) &&
    isLineBoundary(text, at + expected.length + trail.length)

  // Whole lines do not depend on their neighbours, which then only tell twins apart.
  const isBetweenLines = isLineStart(before, before.length) && isLineStart(expected, expected.length)
  const contexts: [string, string][] = [[before, after]]
  if (isBetweenLines) contexts.push([before, ''])
  if (isBetweenLines && expected === '') contexts.push(['', after])

  if (fitsAt(start, before, after)) return start
  for (const [lead, trail] of contexts) {
    const wanted = lead + expected + trail
    if (wanted.trim() === '') continue
    const places = occurrences(text, wanted)
      .map(at => at + lead.length)
      .filter(at => fitsAt(at, lead, trail))
    if (places.length > 0) return places.length === 1 ? places[0] : undefined
  }
  return undefined
}

function occurrences(text: string, wanted: string): number[] {
  const found: number[] = []
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) found.push(at)
  return found
}

function isLineStart(text: string, at: number): boolean {
  return at === 0 || isLineEnd(text[at - 1])
}

function isLineBoundary(text: string, at: number): boolean {
  return at === text.length || isLineEnd(text[at]) || isLineStart(text, at)
}
