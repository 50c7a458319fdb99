import { parseDocument } from '../../claims/document.js'
import type { Section } from '../../model/document.js'
import { appendAt, endsWithList, ownEndOf } from '../prose/append.js'
import { sharedTerms, termsOf } from '../personal/terms.js'
import { asListItem, asSection, fullText, hasHeadings } from './content.js'
import type { Destination } from './destination.js'
import type { Memory, Placement } from './types.js'

export interface SectionChoice {
  /** The heading to add where no section fits. */
  title: string
  /** Other headings that serve the same end. */
  alike?: RegExp
  /** A section whose heading shares a term with this text is taken before those. */
  topic?: string
}

/** Adds a memory, or a line that stands for it, to the end of a section of a markdown file. */
export function addToSection({ file, shown, text: source }: Destination, choice: SectionChoice, content: Memory | string): Placement {
  const document = parseDocument(source ?? '')
  const section = choose(document.sections, choice)
  const isSubsection = typeof content !== 'string' && hasHeadings(content)
  const text = isSubsection
    ? asSection(content, (section?.depth ?? 2) + 1)
    : asListItem(typeof content === 'string' ? content : fullText(content))
  const place = { where: shown, section: section?.title ?? choice.title }
  if (source === undefined) return { ...place, operations: [{ kind: 'create', file, text: `## ${choice.title}\n\n${text}\n` }] }
  if (!section) return { ...place, operations: [appendAt(file, source, source.length, `## ${choice.title}\n\n${text}`, true)] }

  const limit = isSubsection ? section.end : ownEndOf(document, section)
  return { ...place, operations: [appendAt(file, source, limit, text, isSubsection || !endsWithList(document, limit))] }
}

function choose(sections: Section[], { title, alike, topic = '' }: SectionChoice): Section | undefined {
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
