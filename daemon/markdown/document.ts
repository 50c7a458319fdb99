import { parser, Table } from '@lezer/markdown'
import type { Block, Document } from '../model/document.js'
import { countLeading } from '../support/collections.js'
import { lineStartsOf } from '../support/text.js'
import { BlockReader } from './blocks.js'
import { CrowdedParagraphs, mayNestDeeply, refuseExtremes } from './extremes.js'
import { readFrontmatter } from './frontmatter.js'

const markdown = parser.configure([Table, CrowdedParagraphs])
const LINE_OF_TAGS = /^[ \t]*(?:<\/?(?!pre\b|script\b|style\b)[a-z][\w-]*(?: [^<>\n]*)?>[ \t]*)+$/gim
const OPENING_TAG = /^([ \t]*)<(?=\/?(?!pre\b|script\b|style\b)[a-z][\w-]*[ >])/gim
const SPACE_AFTER_DASHES = /^([ \t>|:-]{3,4000}?)\|([ \t]+)$/gm
/** Weak, since every edit of a memory file leaves a version behind, and a parsed one is many times the size of its text. */
const parsed = new Map<string, WeakRef<Document>>()
const collected = new FinalizationRegistry<string>(text => parsed.get(text)?.deref() ?? parsed.delete(text))

/** The same text gives the same object while anyone holds it, so what is derived from a document can be cached on it. Throws on extreme nesting. */
export function parseDocument(text: string): Document {
  const known = parsed.get(text)?.deref()
  if (known) return known
  const document = parse(text)
  parsed.set(text, new WeakRef(document))
  collected.register(document, text)
  return document
}

function parse(text: string): Document {
  const starts = lineStartsOf(text)
  const lineOf = (offset: number): number =>
    Math.max(
      1,
      countLeading(starts, start => start <= offset),
    )

  const frontmatter = readFrontmatter(text)
  const bodyStart = frontmatter?.end ?? 0
  refuseExtremes(sourceOf(text, bodyStart), lineOf)
  let reader: BlockReader | undefined
  const structure = (): BlockReader => {
    if (!reader) (reader = new BlockReader(text, lineOf, bodyStart)).readChildren(markdown.parse(sourceOf(text, bodyStart)).topNode)
    return reader
  }
  // Most runs take a file's claims from the cache and never need its blocks. One that may be refused must fail here.
  if (mayNestDeeply(text)) structure()

  return {
    text,
    frontmatter,
    get blocks() {
      return structure().blocks
    },
    get sections() {
      return structure().sections
    },
    lineOf,
    lineCount: starts.length - (starts.at(-1) === text.length ? 1 : 0),
    lineSpan(line) {
      const start = starts[line - 1] ?? text.length
      return { start, end: start + text.slice(start, starts[line]).replace(/\r?\n$|\r$/, '').length }
    },
  }
}

/** Markdown takes all up to a blank line after `<important>` for raw HTML, but an agent reads it like any other text. */
export function blocksThroughTags(document: Document): Block[] {
  const { text, frontmatter, blocks } = document
  if (!blocks.some(block => block.kind === 'html' && /^<\/?[a-z]/i.test(block.text))) return blocks
  const bodyStart = frontmatter?.end ?? 0
  const source = sourceOf(text, bodyStart)
    .replace(LINE_OF_TAGS, line => (line.includes('-->') ? line : ' '.repeat(line.length)))
    .replace(OPENING_TAG, '$1\u2039')
  const reader = new BlockReader(text, offset => document.lineOf(offset), bodyStart)
  reader.readChildren(markdown.parse(source).topNode)
  return reader.blocks
}

/** The parser knows only LF, and no table whose row of dashes ends in a space. These swaps keep every offset. */
function sourceOf(text: string, bodyStart: number): string {
  return ('\n'.repeat(bodyStart) + text.slice(bodyStart))
    .replaceAll('\r\n', ' \n')
    .replaceAll('\r', '\n')
    .replace(SPACE_AFTER_DASHES, (row, dashes: string, spaces: string) => (dashes.includes('-') ? `${dashes}${spaces}|` : row))
}
