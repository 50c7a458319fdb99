import { parseDocument } from '../../markdown/document.js'
import { generatedBlockAt } from '../../markdown/generated.js'
import type { Document, Section } from '../../model/document.js'
import type { Operation } from '../../model/finding.js'
import { replaceSpan } from '../../support/edits.js'
import { addAt, ownEndOf } from '../../audits/prose/append.js'
import { sharedTerms, termsOf } from '../../markdown/terms.js'
import { asListItem, asSection, fullText, hasHeadings } from './content.js'
import type { Destination } from './destination.js'
import type { Passage } from './passages.js'
import { remainderOf } from './remainder.js'
import type { Memory, Placement } from './types.js'

export interface SectionChoice {
  /** The heading to add where no section fits. */
  title: string
  /** Other headings that serve the same end. */
  alike?: RegExp
  /** A section whose heading shares a term with this text is taken before those. */
  topic?: string
}

/** Adds a memory, or text that stands for it, to the end of a section of a markdown file. What the file has already is left out. */
export function addToSection(destination: Destination, choice: SectionChoice, content: Memory | string): Placement {
  const { file, shown, text: source, generates } = destination
  const document = parseDocument(source ?? '')
  const { rest, holders, holds } = remainderOf(typeof content === 'string' ? content : fullText(content), document)
  const placed = (section: string | undefined, ...operations: Operation[]): Placement => ({
    where: shown,
    section,
    operations,
    destination: { path: shown, document },
    requires: holders.map(holder => replaceSpan(file, document.text, holder, document.text.slice(holder.start, holder.end))),
    holds,
    notes: generates ? [`${generates.shown} is generated from ${shown}; run its tool afterwards`] : [],
  })

  const [holder] = holders
  if (rest === '') return placed(holder?.block.section.title || undefined)
  const continuation = holder && continuing(holder, rest, file, document)
  if (continuation) return placed(holder.block.section.title || undefined, continuation)

  const section = choose(document, choice)
  const isSubsection = typeof content !== 'string' && hasHeadings(rest)
  const text = isSubsection ? asSection(content, (section?.depth ?? 2) + 1) : asListItem(rest)
  if (source === undefined) return placed(choice.title, { kind: 'create', file, text: `## ${choice.title}\n\n${text}\n` })
  if (!section) return placed(choice.title, addAt(file, document, source.length, `## ${choice.title}\n\n${text}`))
  return placed(section.title, addAt(file, document, isSubsection ? section.end : ownEndOf(document, section), text))
}

/** A reason or an exception makes sense only right under its rule. */
function continuing({ block }: Passage, rest: string, file: string, document: Document): Operation | undefined {
  const margin = document.text.slice(document.lineSpan(block.line).start, block.start)
  if (block.kind === 'row' || margin.includes('>') || rest.startsWith('- ') || hasHeadings(rest)) return undefined
  return addAt(file, document, block.outer.end, rest.replace(/^(?=.)/gm, margin.replace(/\S/g, ' ')))
}

function choose(document: Document, { title, alike, topic = '' }: SectionChoice): Section | undefined {
  const sections = document.sections.filter(section => !generatedBlockAt(document, document.lineSpan(section.line)))
  // A lone top heading is the file's title, and what is under it is about everything.
  const hasTitle = sections.filter(section => section.depth === 1).length === 1
  const usable = sections.filter(section => section.depth > (hasTitle ? 1 : 0) && !/stale-brain config/i.test(section.title))
  const wanted = termsOf(topic)
  const onTopic = usable
    .map(section => ({ section, terms: termsOf(section.title) }))
    .map(({ section, terms }) => ({ section, share: sharedTerms(terms, wanted).length / Math.max(1, terms.size) }))
    .filter(({ share }) => share >= 0.5)
    .sort((a, b) => b.share - a.share)
  const named = usable.find(section => section.title.toLowerCase() === title.toLowerCase())
  return onTopic[0]?.section ?? named ?? usable.find(section => alike?.test(section.title))
}
