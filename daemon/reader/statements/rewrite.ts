import type { Document, Span } from '../../model/document.js'
import { linesAround, wholeLines } from '../../support/edits.js'
import { lineEndOf } from '../../support/text.js'
import type { Rewrite } from '../proposal/rewrite.js'

/** The edit that makes the statement read `wanted`. It leaves out the lines that stay, so that it starts where the mistake is. */
export function editOf(document: Document, statement: Span, wanted: string): Rewrite {
  const source = document.text
  if (wanted.trim() === '') return { ...removalOf(document, statement), text: '' }
  const line = linesAround(source, statement)
  const [before, after] = [source.slice(line.start, statement.start).trimStart(), source.slice(statement.end, line.end).trimEnd()]
  let text = wanted.replace(/\r?\n/g, lineEndOf(source)).trimEnd()
  // Readers often give the whole line, with its list marker and the sentences beside it.
  if (before !== '' && text.trimStart().startsWith(before)) text = text.trimStart().slice(before.length)
  if (after !== '' && text.endsWith(after)) text = text.slice(0, -after.length)

  const linesOf = (some: string): string[] => some.split(/(?<=\n|\r(?!\n))/)
  const [old, lines] = [linesOf(source.slice(statement.start, statement.end)), linesOf(text)]
  let { start, end } = statement
  for (; old.length > 1 && lines.length > 0 && old[0] === lines[0]; lines.shift()) start += old.shift()?.length ?? 0
  for (; old.length > 1 && lines.length > 0 && old.at(-1) === lines.at(-1); lines.pop()) end -= old.pop()?.length ?? 0
  return { start, end, text: lines.join('') }
}

/** A statement that is all of its item, row or fence takes the markup along. */
function removalOf({ text, blocks }: Document, statement: Span): Span {
  const block = blocks.findLast(one => one.start <= statement.start)
  const rest =
    block && text.slice(block.start, statement.start) + text.slice(statement.end, block.kind === 'fence' ? block.end : block.outer.end)
  if (block && rest?.replace(/<!--.*?-->|[\s|]/g, '') === '') return wholeLines(text, block.outer)
  const following = /^[ \t]+(?=\S)/.exec(text.slice(statement.end))?.[0] ?? ''
  const start =
    following === '' && block && statement.start > block.start ? text.slice(0, statement.start).trimEnd().length : statement.start
  return { start, end: statement.end + following.length }
}
