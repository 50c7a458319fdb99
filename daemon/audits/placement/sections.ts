import { holds } from '../../markdown/inlines.js'
import { isTreeListing } from '../../markdown/tree-listing.js'
import type { CheckedClaim } from '../../model/claim.js'
import type { Block, Document, Section, Span } from '../../model/document.js'
import { groupBy, unique } from '../../support/collections.js'
import { overlaps } from '../../support/edits.js'
import { nameOf } from '../../support/repo-path.js'
import { estimateTokens } from '../../support/text.js'
import { isGenerated } from '../prose/generated.js'
import { isProven, type Statement } from '../prose/statements.js'
import { contentOf } from '../../markdown/words.js'
import { isDocument } from './dimension.js'
import type { Aspect } from './judgement.js'
import { holdsSchema } from './schema.js'
import type { Audited } from './types.js'

/** The sections that could stand elsewhere: not the preamble, nor a title that holds the whole file, nor another tool's text. */
export function topicsOf(document: Document): Section[] {
  const { sections } = document
  const title = sections.find(section => section.depth > 0 && !section.parent)
  return sections.filter(section => section.depth > 0 && !(section.depth === 1 && section === title) && !isGenerated(document, section))
}

/** Drops each section that lies inside another of them. */
export function outermost<T extends { section: Section }>(found: T[]): T[] {
  return found.filter(({ section }) => !found.some(other => other.section !== section && holds(other.section, section.start)))
}

/** Each section's own statements, without those of its subsections. */
export function bySection(statements: Statement[]): [Section, Statement[]][] {
  return [...groupBy(statements, statement => statement.block.section)]
}

export function within<T extends Span>(span: Span, items: T[]): T[] {
  return items.filter(item => holds(span, item.start))
}

/** A reader has answered for all the text in that span. */
export function isSettled(span: Span, aspect: Aspect, { statements, judged }: Audited): boolean {
  const inside = statements.filter(statement => overlaps(span, statement))
  return judged !== undefined && inside.length > 0 && inside.every(({ block }) => judged.settled[aspect].has(block.section))
}

/** From the first of them to the last. */
export function spanOver(items: Span[]): Span {
  return { start: items[0]?.start ?? 0, end: items.at(-1)?.end ?? 0 }
}

export function lineCountOf(document: Document, { start, end }: Span): number {
  return document.lineOf(start + document.text.slice(start, end).trimEnd().length) - document.lineOf(start) + 1
}

export function tokensOf(document: Document, { start, end }: Span): number {
  return estimateTokens(document.text.slice(start, end))
}

/** The repository paths that confirmed PATH claims mean. */
export function pathsNamed(claims: CheckedClaim[]): string[] {
  return unique(claims.filter(claim => claim.type === 'PATH' && isProven(claim)).flatMap(claim => claim.targets?.slice(0, 1) ?? []))
}

/** The same without documents, which say nothing of where the code is. */
export function codePathsNamed(claims: CheckedClaim[]): string[] {
  return pathsNamed(claims).filter(path => !isDocument(path))
}

/** A fence that is neither a map of the code nor the file's `claude_md:` block. */
export function isSampleCode(block: Block): boolean {
  return block.kind === 'fence' && !isTreeListing(block) && !holdsSchema(block)
}

export function titleOf(section: Section): string {
  return section.depth === 0 ? 'the opening text' : `"${section.title}"`
}

/** A folder's file loads only for work in that folder, so what the folder is named for is its everyday topic. */
export function isFolderTopic({ title }: Section, scope: string): boolean {
  const folderWords = contentOf(nameOf(scope))
  return contentOf(title).some(word => folderWords.includes(word))
}
