import { parser, Table } from '@lezer/markdown'
import type { Document } from '../model/document.js'
import { BlockReader } from './blocks.js'
import { readFrontmatter } from './frontmatter.js'

const markdown = parser.configure(Table)
/** Weak, since every edit of a memory file leaves a version behind, and a parsed one is many times the size of its text. */
const parsed = new Map<string, WeakRef<Document>>()
const collected = new FinalizationRegistry<string>(text => parsed.get(text)?.deref() ?? parsed.delete(text))

const MAX_NESTING = 50
// Matching emphasis and brackets takes quadratic time.
const MAX_MARKS_PER_LINE = 3000
const TAME_MARKS = 600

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
  const starts = [0, ...Array.from(text.matchAll(/\r\n|\r|\n/g), match => match.index + match[0].length)]
  const lineOf = (offset: number): number => {
    let [low, high] = [0, starts.length]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if ((starts[middle] ?? 0) <= offset) low = middle
      else high = middle
    }
    return low + 1
  }

  const frontmatter = readFrontmatter(text)
  const bodyStart = frontmatter?.end ?? 0
  refuseExtremes(sourceOf(text, bodyStart), lineOf)
  let reader: BlockReader | undefined
  const structure = (): BlockReader => {
    if (!reader) (reader = new BlockReader(text, lineOf, bodyStart)).readChildren(markdown.parse(sourceOf(text, bodyStart)).topNode)
    return reader
  }
  // Most runs take a file's claims from the cache and never need its blocks. One that might exhaust the stack must fail here.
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

/** The parser knows only LF. These swaps keep every offset. */
function sourceOf(text: string, bodyStart: number): string {
  return ('\n'.repeat(bodyStart) + text.slice(bodyStart)).replaceAll('\r\n', ' \n').replaceAll('\r', '\n')
}

/** Emphasis and links nest within one paragraph, and take two marks for each level. */
function mayNestDeeply(text: string): boolean {
  return text.split(/\n\r?\n/).some(run => run.length > TAME_MARKS && run.replace(/[^[\]*_]+/g, '').length > TAME_MARKS)
}

function refuseExtremes(source: string, lineOf: (offset: number) => number): void {
  for (const { 0: line, index } of source.matchAll(/^.{50,}/gm)) {
    const markers = /^(?:[ \t]*(?:>|[-*+](?= )|\d{1,9}[.)](?= )))+/.exec(line.slice(0, 2000))?.[0] ?? ''
    const isRule = !/[^-*_\s]/.test(line)
    const depth = markers.replace(/[\s\d]/g, '').length + markers.search(/\S/) / 4
    const marks = line.length > MAX_MARKS_PER_LINE ? line.replace(/[^[\]*_<`]+/g, '').length : 0
    if ((depth > MAX_NESTING && !isRule) || marks > MAX_MARKS_PER_LINE) throw new Error(`line ${lineOf(index)} is nested too deeply`)
  }
}
