import { diffArrays } from 'diff'
import type { Block, Inline, Section } from '../../../model/document.js'
import type { MemoryFile } from '../../../model/source.js'
import type { Files } from '../../../repo/types.js'
import { sum } from '../../../support/collections.js'
import { nameOf, parentOf, resolveFrom } from '../../../support/repo-path.js'
import { oneLine } from '../../../support/text.js'

/** A block as it is compared: without its wrapping and list marker, and with its links apart from its words. */
export interface Wording {
  block: Block
  /** With each link as its label. */
  text: string
  /** With each link as the name of its file, which a copy may have in place of a label. */
  named: string
  targets: string[]
  /** The titles above it, nearest first. The same line says something else under another heading. */
  titles: string[]
  /** The item that holds it, the line that introduces it and its table's header. */
  context: (Wording | undefined)[]
}

/** Whether a link to the first path may give way to one to the second. */
export type SameTarget = (copy: string, original: string) => boolean

/** Files that are further apart are no near-copies, and the diff's time grows with the square of this. */
const MOST_EDITS = 1000

export function wordingsOf(file: MemoryFile, files: Files): Wording[] {
  const known = new Map<Block | undefined, Wording>()
  for (const block of file.document.blocks) {
    const links = block.inlines.filter(inline => inline.kind === 'link' && inline.label)
    const spelled = (spell: (link: Inline) => string): string => textOf(block, links, spell, file)
    known.set(block, {
      block,
      text: spelled(({ label }) => file.document.text.slice(label?.start, label?.end)),
      named: spelled(({ value }) => nameOf(value)),
      targets: links.map(({ value }) => targetOf(value, file, files)),
      titles: titlesAbove(block.section),
      context: [block.parent, block.leadIn, block.header].map(other => known.get(other)),
    })
  }
  return [...known.values()]
}

/** The copy's blocks that the original has too, in the same order and under the same headings. */
export function sharedBlocks(copy: Wording[], original: Wording[], isSameTarget: SameTarget): Set<Block> {
  const says = (own: Wording, other: Wording | undefined): boolean =>
    (own.text === other?.text || own.text === other?.named) &&
    own.targets.every(target => other.targets.some(each => each === target || isSameTarget(target, each)))
  const comparator = (other: Wording, own: Wording): boolean =>
    says(own, other) &&
    own.titles.every((title, at) => title === other.titles[at]) &&
    (own.titles.length > 0 || other.titles.length <= 1) &&
    own.context.every((part, at) => (part ? says(part, other.context[at]) : !other.context[at]))
  const changes = diffArrays(original, copy, { comparator, maxEditLength: MOST_EDITS }) ?? []
  const own = new Set(copy)
  const common = changes.flatMap(({ added, removed, value }) => (added || removed ? [] : value))
  return new Set(common.filter(wording => own.has(wording)).map(({ block }) => block))
}

/** By length, so that headings and rulers count for little. */
export function shareOf(wordings: Wording[], isShared: (wording: Wording) => boolean): number {
  const length = (some: Wording[]): number => sum(some.map(({ text }) => text.length))
  return length(wordings.filter(isShared)) / Math.max(1, length(wordings))
}

function textOf(block: Block, links: Inline[], spell: (link: Inline) => string, { document }: MemoryFile): string {
  // In code, indentation has a meaning.
  if (block.kind === 'fence') return document.text.slice(block.outer.start, block.outer.end).replace(/[ \t]*(?:\r\n|\r|\n)/g, '\n')
  let [text, done] = ['', block.start]
  for (const link of links) {
    if (link.start < done) continue
    text += document.text.slice(done, link.start) + spell(link) + titleOf(link, document.text)
    done = link.end
  }
  return oneLine((text + document.text.slice(done, block.end)).replace(/(?<=^|[\s(])@`|`/g, ''))
}

function titleOf({ valueStart, value, end }: Inline, text: string): string {
  return /\s\S[^]*/.exec(text.slice(valueStart + value.length, end))?.[0] ?? ''
}

/** Cursor's `mdc:` links start at the project's folder. What is no file here stays as it is written. */
function targetOf(written: string, { path, scope }: MemoryFile, files: Files): string {
  const [, rooted, name = '', part = ''] = /^(mdc:|\/)?([^#]*)(.*)/s.exec(written) ?? []
  const target = name ? resolveFrom(rooted ? scope : parentOf(path), name) : undefined
  return target !== undefined && files.kind(target) ? target + part : written
}

function titlesAbove(section: Section | undefined): string[] {
  return section && section.depth > 0 ? [oneLine(section.title), ...titlesAbove(section.parent)] : []
}
