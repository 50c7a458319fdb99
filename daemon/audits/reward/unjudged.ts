import { holds } from '../../markdown/inlines.js'
import { mayHaveGrammar, wordsOf } from '../../markdown/words.js'
import type { Document, Span } from '../../model/document.js'
import type { Weighed } from '../score/types.js'

/* An agent reads all of a file, so text must not get cheaper by standing where no statement is looked for. */

export interface UnjudgedLine {
  text: string
  /** A short heading, a table's header, a fence's opening line or a frontmatter key: every file needs some. */
  isLabel: boolean
}

const LONGEST_LABEL = 10
const PLAIN_WORD = /^[("']?\p{L}[\p{L}'’-]*[)"'.,:;!?]*$|^[-*]$|^`.*`\W?$/u

/** What is left of each line once the statements are taken out. They must be in order. */
export function unjudgedLines({ text, blocks, frontmatter }: Document, statements: Span[]): UnjudgedLine[] {
  const labels = blocks.filter(block => block.kind === 'heading' || block.kind === 'fence' || (block.kind === 'row' && !block.header))
  const gaps = [0, ...statements.map(statement => statement.end)].map((start, at) => ({ start, end: statements[at]?.start ?? text.length }))
  return gaps.flatMap(gap =>
    Array.from(text.slice(gap.start, gap.end).matchAll(/\p{L}[^\r\n]*/gu), ({ 0: line, index }) => {
      const at = gap.start + index
      const isKey = frontmatter !== undefined && holds(frontmatter, at) && (/^[\w-]+:|\*|\//.test(line) || !line.includes(' '))
      const isShort = wordsOf(line).length <= LONGEST_LABEL
      return { text: line.trimEnd(), isLabel: isShort && (isKey || labels.some(({ outer }) => holds(outer, at))) }
    }),
  )
}

/** A sentence that is dressed as sample code. */
export function isProseInFence({ block, text, grounding, invocations, support }: Weighed): boolean {
  if (block.kind !== 'fence' || grounding !== 'unclear' || invocations.length > 0 || support.subject !== '') return false
  const words = text.split(' ')
  return words.length >= 2 && words.every(word => PLAIN_WORD.test(word)) && (mayHaveGrammar(text) || /^\W*\p{Lu}/u.test(text))
}
