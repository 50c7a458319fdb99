import path from 'node:path'
import { parseDocument } from '../../markdown/document.js'
import { restates, wordsMissing } from '../shared/wording.js'
import { closerAt } from '../../audits/prose/open-block.js'
import { withoutType } from './memories.js'
import type { Memory } from './types.js'

/* A memory's text in the forms that its targets take. Each holds all of it. */

/** All that the memory says, each part as it was written. */
export function partsOf(memory: Memory): string[] {
  const { description = '', body, fields } = memory
  return [isMereName(memory) ? '' : titleOf(memory), description, body, ...fields].filter(part => part !== '')
}

/** The title and description lead, unless the body has their words. `heading` is what will stand above the text. */
export function fullText(memory: Memory, heading = ''): string {
  const { description = '', body, fields } = memory
  const lead = restates(body, description) ? '' : description
  const title = titleOf(memory)
  const isTitleSaid = isMereName(memory) || wordsMissing([heading, lead, body].join('\n'), title).length === 0
  const opening = [isTitleSaid ? '' : `**${asSentence(title)}**`, lead].filter(Boolean).join(' ')
  const opensWithProse = memory.file.document.blocks[0]?.kind === 'paragraph' && !/^[>[]/.test(body)
  const text = opensWithProse && opening !== '' ? [`${asSentence(opening)} ${body}`] : [opening, body]
  return [...text.map(closed), fields.join('\n')].filter(Boolean).join('\n\n')
}

/** A slug that repeats the file's name identifies the memory, and says nothing. */
function isMereName({ title, name }: Memory): boolean {
  const stem = path.basename(name, '.md')
  return title === stem || (!/\s/.test(title) && wordsMissing(stem, withoutType(title)).length === 0)
}

function asSentence(text: string): string {
  return /[.!?:]\**$/.test(text) ? text : `${text}.`
}

export function hasHeadings(text: string): boolean {
  return parseDocument(text).blocks.some(block => block.kind === 'heading')
}

export function asListItem(text: string): string {
  if (parseDocument(text).blocks.every(block => block.parent !== undefined || text.startsWith('- ', block.outer.start))) return text
  return `- ${text.replace(/\n(?=.)/g, '\n  ')}`
}

/** The memory under a heading of that depth, with its own headings moved beneath it. */
export function asSection(memory: Memory, depth: number): string {
  const title = titleOf(memory)
  let text = fullText(memory, title)
  const { blocks } = parseDocument(text)
  const headings = blocks.filter(block => block.kind === 'heading')
  const top = Math.min(...headings.map(heading => heading.section.depth))
  const [first, ...others] = headings
  const isTitleSaid = isMereName(memory) || wordsMissing(text, title).length === 0
  const hasTitle = isTitleSaid && first?.outer.start === 0 && others.every(heading => heading.section.depth > first.section.depth)
  for (const { outer, section, text: words } of headings.toReversed()) {
    const level = Math.min(6, section.depth - top + depth + (hasTitle ? 0 : 1))
    text = `${text.slice(0, outer.start)}${'#'.repeat(level)} ${words.replace(/\n/g, ' ')}${text.slice(outer.end)}`
  }
  return hasTitle ? text : `${'#'.repeat(Math.min(6, depth))} ${title}\n\n${text}`
}

export function titleOf({ title }: Memory): string {
  const words = withoutType(title)
  const spaced = /\s/.test(words) ? words : words.replace(/[-_]+/g, ' ')
  return spaced.charAt(0).toUpperCase() + spaced.slice(1)
}

/** An open fence or comment would swallow the rest of the file that it is added to. */
function closed(text: string): string {
  return text + closerAt(parseDocument(text), text.length)
}
