import { sum } from '../../support/collections.js'
import { extensionOf } from '../../support/repo-path.js'

const PREAMBLE = String.raw`#!.*|<\?php|<\?xml.*|<!--[\s\S]*?-->`
const COMMENT = String.raw`/\*[\s\S]*?\*/|//.*|(?:#+|--+|;+)(?!\S).*`
const HEADER_PART = new RegExp(String.raw`\s*(?:${PREAMBLE}|${COMMENT})`, 'y')
/** In prose, `#` starts a heading. */
const PROSE_HEADER_PART = new RegExp(String.raw`\s*(?:${PREAMBLE})`, 'y')

/** Orders the files that are worth comparing, and tells equal copies apart. It never makes a successor by itself. */
export function likeness(a: string, b: string): number {
  const [first, second] = [a.split('/').reverse(), b.split('/').reverse()]
  const differing = first.findIndex((part, index) => part !== second[index])
  const words = new Set(a.toLowerCase().split(/[^a-z\d]+/))
  const shared = b
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(word => words.has(word)).length
  return (differing < 0 ? first.length : differing) + (extensionOf(a) === extensionOf(b) ? 0.3 : 0) + Math.min(shared, 12) / 20
}

/** The files, those whose path is most like `path` first. */
export function byLikeness(path: string, files: string[]): string[] {
  if (files.length < 2) return files
  return files
    .toSorted()
    .map(file => ({ file, rank: likeness(path, file) }))
    .sort((a, b) => b.rank - a.rank)
    .map(({ file }) => file)
}

/** The text after its leading comments, which unrelated files share when they are a licence. */
export function withoutHeader(path: string, text: string): string {
  const part = /^(?:md[cx]?|markdown)$/.test(extensionOf(path)) ? PROSE_HEADER_PART : HEADER_PART
  let end = (part.lastIndex = 0)
  while (part.test(text)) end = part.lastIndex
  return text.slice(end)
}

/** The lines by which two files are compared. */
export function contentLines(path: string, text = ''): Set<string> {
  return new Set(
    withoutHeader(path, text)
      .split('\n')
      .map(line => line.trim())
      .filter(line => line.length > 3),
  )
}

export function weight(lines: Iterable<string>): number {
  return sum(Array.from(lines, line => line.length))
}
