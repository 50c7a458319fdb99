import type { Span } from '../../model/document.js'
import type { Quote } from '../../model/finding.js'
import { enclosingCode } from '../../repo/code/enclosing.js'
import { languageOf } from '../../repo/code/languages.js'
import { digest } from '../../support/hash.js'
import { extensionOf } from '../../support/repo-path.js'
import { escapeRegExp } from '../../support/text.js'
import type { WatchedQuote } from './types.js'

/** What a formatter adds, removes or swaps. */
const LAYOUT = String.raw`\s;,'"\x60(){}\\`
const VERSION = /(?<![\d.])\d+\.\d+\.\d+(?:-\w+(?:\.\w+)*)?(?!\.?\d)/g
const START_OF_VERSION = /\d+\.\d*\.?$/
const WHOLE_VERSION = 3
const MOST_OCCURRENCES = 200

/** Adds what it takes to find the quote again. `text` is that of its file, and `statement` what it is proof of. */
export async function watched(quote: Quote, text: string, statement: string): Promise<WatchedQuote | undefined> {
  const stated = Math.max(0, ...(statement.match(/\d+(?:\.\d+)*/g) ?? []).map(number => number.split('.').length))
  // A quote may end in a number that only looks like the start of a version.
  for (const versionParts of [stated, WHOLE_VERSION]) {
    const found = await occurrencesOf({ ...quote, versionParts }, quote.file, text)
    const fingerprint = found.find(({ line }) => line >= quote.line)?.fingerprint
    if (fingerprint) return { ...quote, versionParts, fingerprint, count: found.filter(one => one.fingerprint === fingerprint).length }
  }
  return undefined
}

/** The line on which the quoted code stands in this file with its declaration unchanged; undefined if it does not. */
export async function lineOfQuote(quote: WatchedQuote, file: string, text: string | undefined): Promise<number | undefined> {
  if (text === undefined) return undefined
  const lines = (await occurrencesOf(quote, file, text)).filter(one => one.fingerprint === quote.fingerprint).map(one => one.line)
  if (lines.length < (file === quote.file ? quote.count : 1)) return undefined
  return lines.sort((a, b) => Math.abs(a - quote.line) - Math.abs(b - quote.line))[0]
}

/** Whether the text has each word of the quote. */
export function mayHold(quote: Pick<Quote, 'text'>, text: string): boolean {
  return (
    quote.text
      .replace(VERSION, ' ')
      .replace(START_OF_VERSION, ' ')
      .match(/[\p{L}\p{N}_]+/gu) ?? []
  ).every(word => text.includes(word))
}

async function occurrencesOf(
  quote: Pick<WatchedQuote, 'text' | 'versionParts'>,
  file: string,
  whole: string,
): Promise<{ line: number; fingerprint: string }[]> {
  // "Uses React 18" outlasts a bump from 18.2.0 to 18.3.1.
  const isManifest = languageOf(extensionOf(file)) === undefined && quote.versionParts < WHOLE_VERSION
  const shortened = (text: string, pattern: RegExp): string =>
    isManifest ? text.replace(pattern, version => version.split('.', quote.versionParts).join('.') || '0') : text
  const wanted = shortened(shortened(quote.text, VERSION), START_OF_VERSION)
  if (!mayHold(quote, whole)) return []
  const text = shortened(whole, VERSION)

  const tokens = wanted.match(new RegExp(String.raw`[\p{L}\p{N}_]+|[^${LAYOUT}]`, 'gu')) ?? []
  const spans: Span[] = []
  for (const { 0: match, index } of text.matchAll(new RegExp(tokens.map(escapeRegExp).join(`[${LAYOUT}]*`), 'g')))
    if (spans.push({ start: index, end: index + match.length }) === MOST_OCCURRENCES) break
  const around = await enclosingCode(file, text, spans)
  return spans.map(({ start, end }, index) => {
    // The quote may end inside a word or number, which could then grow unseen.
    const edges = [/\w*$/.exec(text.slice(Math.max(0, start - 80), start))?.[0], /^\w*/.exec(text.slice(end, end + 80))?.[0]]
    return { line: text.slice(0, start).split(/\r\n|\r|\n/).length, fingerprint: digest(edges.join(), around[index] ?? '') }
  })
}
