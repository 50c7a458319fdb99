import { parseDocument } from '../../markdown/document.js'
import { generatedBlockAt } from '../../markdown/generated.js'
import type { Document, Section, Span } from '../../model/document.js'
import type { Operation } from '../../model/finding.js'
import { replaceSpan } from '../../support/edits.js'
import { lineEndOf } from '../../support/text.js'
import { isGenerated } from './generated.js'
import { closerAt } from './open-block.js'

const HEADED = /^## (?<title>.+)\n+(?<body>\S[^]*)$/

/** Adds `text` after the last line with content that ends by `limit`. `gap` sets it off by an empty line. */
export function appendAt(file: string, source: string, limit: number, text: string, gap: boolean): Operation {
  const end = contentEnd(source, limit)
  const eol = lineEndOf(source)
  const lead = end === 0 ? '' : gap ? '\n\n' : '\n'
  const trail = end === 0 && source.trim() === source ? '\n' : ''
  return replaceSpan(file, source, { start: end, end }, `${lead}${text}${trail}`.replace(/\r\n|\r|\n/g, eol))
}

/**
 * Adds markdown where it lasts and is read: ahead of a generated block that reaches over `limit`, and after closing a
 * fence or comment that was left open. A list item joins a list that ends there. The file must not be wholly generated.
 */
export function addAt(file: string, document: Document, limit: number, text: string): Operation {
  const end = contentEnd(document.text, limit)
  const generated = generatedBlockAt(document, { start: end, end })
  if (generated && generated.start >= 0) return addAt(file, document, document.lineSpan(document.lineOf(generated.start)).start, text)
  const closer = closerAt(document, end)
  if (closer) return appendAt(file, document.text, end, `${closer.slice(1)}\n\n${text}`, false)
  return appendAt(file, document.text, end, text, !(text.startsWith('- ') && endsWithList(document, end)))
}

function contentEnd(source: string, limit: number): number {
  let end = limit
  while (end > 0 && /\s/.test(source.charAt(end - 1))) end--
  while (end > 0 && /[ \t]/.test(source.charAt(end))) end++
  return end
}

/** Whether a list item that is added at `limit` joins a list. */
function endsWithList(document: Document, limit: number): boolean {
  const last = document.blocks.findLast(block => block.start < limit)
  return last?.kind === 'item' || last?.parent !== undefined
}

/** Where the section's own text ends, and its subsections begin. */
export function ownEndOf({ sections }: Document, section: Section): number {
  return sections.find(other => other.parent === section)?.start ?? section.end
}

/** The section that already has the `##` heading with which `addition` opens, if what is under that heading can join it. */
export function namesakeOf(document: Document, addition: string): Section | undefined {
  const { title, body } = HEADED.exec(addition)?.groups ?? {}
  const section = document.sections.find(each => each.depth > 1 && each.title.toLowerCase() === title?.toLowerCase())
  if (!section || body === undefined || isGenerated(document, section)) return undefined
  const isSubsection = section.depth === 2 && body.startsWith('###') && !/^##? /m.test(body)
  return isSubsection || !/^#+ /m.test(body) ? section : undefined
}

/** Adds what is under the heading of `addition` to its namesake. */
export function appendUnder(file: string, document: Document, namesake: Section, addition: string): Operation {
  const body = addition.replace(HEADED, '$<body>')
  const limit = body.startsWith('###') ? namesake.end : ownEndOf(document, namesake)
  return addAt(file, document, limit, body)
}

/** The insertion that adds `addition` (with LF line ends) to the end of a text, after one blank line. */
export function appending(text: string, addition: string): { span: Span; text: string } {
  const endings = /(?:\r\n|\r|\n)*$/.exec(text.slice(-4))?.[0].replaceAll('\r\n', '\n').length ?? 0
  const closer = closerAt(parseDocument(text), text.length)
  const gap = closer ? `${closer.slice(Math.min(1, endings))}\n\n` : text === '' ? '' : '\n'.repeat(Math.max(0, 2 - endings))
  return { span: { start: text.length, end: text.length }, text: `${gap}${addition}\n`.replaceAll('\n', lineEndOf(text)) }
}
