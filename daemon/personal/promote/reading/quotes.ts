import type { Quote } from '../../../model/finding.js'
import { escapeRegExp } from '../../../support/text.js'
import type { Instructions } from '../comparison.js'

const MIN_CHARACTERS = 8
const MAX_LENGTH = 2000

/** Why the quote is not of these files, or undefined if its text starts on that line. Only spacing may differ. */
export function quoteFault(quote: Quote, files: Instructions[]): string | undefined {
  const { file, line, text } = quote
  if (!files.some(({ path }) => path === file)) return `it quotes ${file}, which is no skill and no file that agents always load`
  if (text.replace(/[^\p{L}\p{N}]/gu, '').length < MIN_CHARACTERS) return `the quote of ${file}:${line} is too short to prove anything`
  if (text.length > MAX_LENGTH) return `it quotes more than ${MAX_LENGTH} characters at once`
  const found = whereNow(quote, files)
  if (found?.line === line) return undefined
  return `${file}:${line} does not have the quoted text, ${found ? `but line ${found.line} does` : 'nor does any other line there'}`
}

/** The quote on the nearest line that has it. */
export function whereNow(quote: Quote, files: Instructions[]): Quote | undefined {
  const document = files.find(({ path }) => path === quote.file)?.document
  if (!document) return undefined
  const pattern = new RegExp(
    quote.text
      .trim()
      .split(/\s+/)
      .map(escapeRegExp)
      .join(String.raw`\s+`),
    'g',
  )
  const lines = [...document.text.matchAll(pattern)].map(({ index }) => document.lineOf(index))
  const [line] = lines.sort((a, b) => Math.abs(a - quote.line) - Math.abs(b - quote.line))
  return line === undefined ? undefined : { ...quote, line }
}
