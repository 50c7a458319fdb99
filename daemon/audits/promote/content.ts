import { parseDocument } from '../../claims/document.js'
import { statementOf } from '../personal/statement.js'
import { sharedTerms, termsOf } from '../personal/terms.js'
import { withoutType } from './memories.js'
import type { Memory } from './types.js'

/* A memory's text in the forms that its targets take. Each holds all of it. */

/** The description, unless the body says the same. */
function leadOf({ summary, body }: Memory): string | undefined {
  const { terms, exact } = statementOf(summary)
  const inBody = termsOf(body)
  const isSaid = sharedTerms(exact, inBody).length === exact.size && sharedTerms(terms, inBody).length >= 0.6 * terms.size
  return isSaid && body !== '' ? undefined : summary
}

export function fullText(memory: Memory): string {
  const lead = leadOf(memory)
  if (lead === undefined || memory.body === '') return lead ?? memory.body
  const opensWithProse = memory.file.document.blocks[0]?.kind === 'paragraph' && !memory.body.startsWith('>')
  return opensWithProse ? `${lead.replace(/(?<![.!?:])$/, '.')} ${memory.body}` : `${lead}\n\n${memory.body}`
}

export function hasHeadings({ file }: Memory): boolean {
  return file.document.blocks.some(block => block.kind === 'heading')
}

export function asListItem(text: string): string {
  if (parseDocument(text).blocks.every(block => block.parent !== undefined || text.startsWith('- ', block.outer.start))) return text
  return `- ${text.replace(/\n(?=.)/g, '\n  ')}`
}

/** The memory under a heading of that depth, with its own headings moved beneath it. */
export function asSection(memory: Memory, depth: number): string {
  let text = fullText(memory)
  const { blocks } = parseDocument(text)
  const headings = blocks.filter(block => block.kind === 'heading')
  const top = Math.min(...headings.map(heading => heading.section.depth))
  const [first, ...others] = headings
  const hasTitle = first?.outer.start === 0 && others.every(heading => heading.section.depth > first.section.depth)
  for (const { outer, section, text: title } of headings.toReversed()) {
    const level = Math.min(6, section.depth - top + depth + (hasTitle ? 0 : 1))
    text = `${text.slice(0, outer.start)}${'#'.repeat(level)} ${title}${text.slice(outer.end)}`
  }
  return closeFence(hasTitle ? text : `${'#'.repeat(Math.min(6, depth))} ${titleOf(memory)}\n\n${text}`)
}

export function titleOf({ title }: Memory): string {
  const words = withoutType(title)
  const spaced = /\s/.test(words) ? words : words.replace(/[-_]+/g, ' ')
  return spaced.charAt(0).toUpperCase() + spaced.slice(1)
}

/** An open fence would swallow the rest of the file that it is added to. */
function closeFence(text: string): string {
  const last = parseDocument(`${text}\n\nend`).blocks.at(-1)
  return last?.kind === 'fence' ? `${text}\n${/^[`~]+/.exec(text.slice(last.outer.start))?.[0] ?? '```'}` : text
}
