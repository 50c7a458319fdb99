import { isDeepStrictEqual } from 'node:util'
import { readFrontmatter } from '../markdown/frontmatter.js'
import type { Span } from '../model/document.js'
import { dataIn } from '../support/syntax.js'
import type { Page } from './page.js'

/** Characters that mean nothing special to a shell, markdown, JSON, YAML or TOML. */
const PLAIN = /^[\p{L}\p{M}\d_./+-]*$/u
const PLAIN_TO_A_SHELL = /^[\p{L}\p{M}\d_./+:@%,=-]*$/u
const WILDCARD = /[*?]|\{.*,.*\}/

/** `text` as it must be written in place of `span` to mean itself there. Undefined if it cannot be. */
export function escapedFor(span: Span, text: string, page: Page, isOneWord: boolean): string | undefined {
  if (PLAIN.test(text)) return text
  if (/[\r\n]/.test(text)) return undefined
  const { frontmatter } = page.document
  if (frontmatter && span.start < frontmatter.end) {
    return inData(span, text, page, source => {
      const edited = readFrontmatter(source)
      return edited?.isLoose && !frontmatter.isLoose ? undefined : edited?.data
    })
  }

  const word = isOneWord ? page.shellWordAt(span) : undefined
  const written = word ? inShell(text, page.slice(span), page.slice({ start: word.start, end: span.start })) : text
  if (page.syntax !== 'markdown' && page.syntax !== 'unknown') return inData(span, written, page, source => dataIn(page.syntax, source))
  // Such as an imported Makefile, whose rules memd does not know.
  if (!page.isProse) return Array.from(written).every(char => PLAIN.test(char) || page.slice(span).includes(char)) ? written : undefined
  return inMarkdown(span, written, page)
}

/** `lead` is the part of the shell word that comes before the text. */
function inShell(text: string, old: string, lead: string): string {
  const openQuote = lead.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/g, '').match(/['"]/)?.[0]
  if (openQuote === '"') return text.replace(/["$`\\]/g, '\\$&')
  if (openQuote === "'") return text.replaceAll("'", "'\\''")
  const quoted = (part: string): string => (PLAIN_TO_A_SHELL.test(part) ? part : `'${part.replaceAll("'", "'\\''")}'`)
  if (!WILDCARD.test(old)) return quoted(text)
  // The author's wildcards must stay outside the quotes.
  const kept = new Set(old.split('/'))
  return text.replace(/[^/]+/g, part => (kept.has(part) ? part : quoted(part)))
}

/** The first spelling after which the data differs in one value, and that value holds the text. */
function inData(span: Span, text: string, { document }: Page, parse: (source: string) => unknown): string | undefined {
  const before = valuesOf(parse(document.text))
  const asString = JSON.stringify(text)
  return [text, asString.slice(1, -1), text.replaceAll("'", "''"), asString].find(spelling => {
    const after = valuesOf(parse(document.text.slice(0, span.start) + spelling + document.text.slice(span.end)))
    const changed = after.filter((value, at) => !isDeepStrictEqual(value, before[at]))
    return after.length === before.length && changed.length <= 1 && changed.every(value => String(value).includes(text))
  })
}

/** All keys and plain values, in order. */
function valuesOf(data: unknown): unknown[] {
  return typeof data === 'object' && data ? Object.entries(data).flatMap(([key, value]) => [key, ...valuesOf(value)]) : [data]
}

function inMarkdown(span: Span, text: string, page: Page): string | undefined {
  const block = page.blockOf(span)
  if (block?.kind === 'fence') return text
  if (/`|<!--/.test(text)) return undefined
  return block?.kind === 'row' ? text.replace(/(?<!\\)\|/g, '\\|') : text
}
