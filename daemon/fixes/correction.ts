import { unescape } from 'node:querystring'
import type { CheckedClaim } from '../model/claim.js'
import type { Span } from '../model/document.js'
import type { Replacement } from '../model/finding.js'
import { escapedFor } from './escaping.js'
import type { Page } from './page.js'

/** Swaps the anchor, and the link label that repeats it. Undefined where the file's syntax has no way to say the new text. */
export function correctionOf(claim: CheckedClaim, replacement: string, page: Page): Replacement[] | undefined {
  const { echo } = claim
  const [span, words] = changedWords(claim, replacement, page)
  const text = escapedFor(span, words, page, claim.type === 'PATH' || !words.includes(' '))
  if (text === undefined) return undefined
  const label = echo && relabelled(page.slice(echo), claim.anchor, replacement)
  const operations = [page.replace(span, text)]
  return echo && label && label !== page.slice(echo) ? [page.replace(echo, label), ...operations] : operations
}

/** Leaves out the words that stay, so that claims with overlapping anchors can be corrected side by side. */
function changedWords(claim: CheckedClaim, replacement: string, page: Page): [Span, string] {
  const [old, wanted] = [page.slice(claim).split(' '), replacement.split(' ')]
  let { start, end } = claim
  const canTrim = (at: number): boolean => old.length > 1 && wanted.length > 1 && old.at(at) === wanted.at(at)
  for (; canTrim(0); wanted.shift()) start += (old.shift() ?? '').length + 1
  for (; canTrim(-1); wanted.pop()) end -= (old.pop() ?? '').length + 1
  return [{ start, end }, wanted.join(' ')]
}

/** A label that is the whole path stays the whole path; one that is its last parts keeps as many. */
function relabelled(label: string, anchor: string, replacement: string): string | undefined {
  const [, open = '', shown = '', close = ''] = /^([`*]*)(.*?)([`*]*)$/s.exec(label) ?? []
  if (shown === anchor) return open + unescape(replacement) + close
  const partsOf = (path: string): string[] =>
    path
      .replace(/#.*/, '')
      .split('/')
      .filter(part => !['', '.', '..'].includes(part))
      .map(part => unescape(part))
  const [was, now, repeated] = [partsOf(anchor), partsOf(replacement), partsOf(shown)]
  const [old, tail] = [was.join('/'), repeated.join('/')]
  if (tail === '') return undefined
  const isName = repeated.length === 1 && !shown.startsWith('./')
  if (old.endsWith(`/${tail}`) || (old === tail && isName))
    return open + shown.replace(tail, () => now.slice(-repeated.length).join('/')) + close
  return old === tail ? open + shown.replace(tail, () => now.join('/')) + close : undefined
}
