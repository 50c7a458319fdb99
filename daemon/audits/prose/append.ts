import type { Document, Section, Span } from '../../model/document.js'
import type { Operation } from '../../model/finding.js'
import { replaceSpan } from '../../support/edits.js'
import { lineEndOf } from '../../support/text.js'
import { isGenerated } from './generated.js'

const HEADED = /^## (?<title>.+)\n+(?<body>\S[^]*)$/

/** Adds `text` after the last line with content that ends by `limit`. `gap` sets it off by an empty line. */
export function appendAt(file: string, source: string, limit: number, text: string, gap: boolean): Operation {
  let end = limit
  while (end > 0 && /\s/.test(source.charAt(end - 1))) end--
  while (end > 0 && /[ \t]/.test(source.charAt(end))) end++
  const eol = lineEndOf(source)
  const lead = end === 0 ? '' : gap ? '\n\n' : '\n'
  const trail = end === 0 && source.trim() === source ? '\n' : ''
  return replaceSpan(file, source, { start: end, end }, `${lead}${text}${trail}`.replace(/\r\n|\r|\n/g, eol))
}

/** Whether a list item that is added at `limit` joins a list. */
export function endsWithList(document: Document, limit: number): boolean {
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
  return appendAt(file, document.text, limit, body, !(body.startsWith('- ') && endsWithList(document, limit)))
}

/** The insertion that adds `addition` (with LF line ends) to the end of a text, after one blank line. */
export function appending(text: string, addition: string): { span: Span; text: string } {
  const endings = /(?:\r\n|\r|\n)*$/.exec(text.slice(-4))?.[0].replaceAll('\r\n', '\n').length ?? 0
  const gap = text === '' ? '' : '\n'.repeat(Math.max(0, 2 - endings))
  return { span: { start: text.length, end: text.length }, text: `${gap}${addition}\n`.replaceAll('\n', lineEndOf(text)) }
}
