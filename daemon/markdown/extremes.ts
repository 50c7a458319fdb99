/* Markdown that would exhaust the parser's time or stack. */
import type { LeafBlockParser, MarkdownConfig } from '@lezer/markdown'

const MAX_NESTING = 50
// Matching emphasis and brackets takes quadratic time.
const MAX_MARKS = 3000
const TAME_MARKS = 600
const HEADING_UNDERLINE = /^[\s>]*(?:=+|-+)\s*$/

const marksIn = (text: string): number => text.replace(/[^[\]*_]+/g, '').length

/** Throws for a line that must not reach the parser. */
export function refuseExtremes(source: string, lineOf: (offset: number) => number): void {
  for (const { 0: line, index } of source.matchAll(/^.{50,}/gm)) {
    const markers = /^(?:[ \t]*(?:>|[-*+](?= )|\d{1,9}[.)](?= )))+/.exec(line.slice(0, 2000))?.[0] ?? ''
    const isRule = !/[^-*_\s]/.test(line)
    const depth = markers.replace(/[\s\d]/g, '').length + markers.search(/\S/) / 4
    const marks = line.length > MAX_MARKS ? line.replace(/[^[\]*_<`]+/g, '').length : 0
    if ((depth > MAX_NESTING && !isRule) || marks > MAX_MARKS) throw new Error(`line ${lineOf(index)} is nested too deeply`)
  }
}

/** Whether the parser might throw. Emphasis and links nest within one paragraph, and take two marks for each level. */
export function mayNestDeeply(text: string): boolean {
  return text.split(/\n\r?\n/).some(run => run.length > TAME_MARKS && marksIn(run) > TAME_MARKS)
}

/** Makes the parser throw before it reads a paragraph whose lines together have too many marks. List it after tables, which are read by the cell. */
export const CrowdedParagraphs: MarkdownConfig = {
  parseBlock: [{ name: 'CrowdedParagraph', before: 'SetextHeading', leaf: (_context, { content }) => markCounter(marksIn(content)) }],
}

function markCounter(marks: number): LeafBlockParser {
  const refuseIfCrowded = (): boolean => {
    if (marks > MAX_MARKS) throw new Error('a paragraph is nested too deeply')
    return false
  }
  return {
    nextLine(_context, { text }) {
      marks += marksIn(text)
      return HEADING_UNDERLINE.test(text) && refuseIfCrowded()
    },
    finish: refuseIfCrowded,
  }
}
