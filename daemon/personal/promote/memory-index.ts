import path from 'node:path'
import type { Block, Inline, Span } from '../../model/document.js'
import type { Replacement } from '../../model/finding.js'
import { groupBy } from '../../support/collections.js'
import { linesAround, replaceSpan, wholeLines } from '../../support/edits.js'
import { resolveFrom } from '../../support/repo-path.js'
import type { PersonalFile } from '../shared/files.js'
import { restates, wordsMissing } from '../shared/wording.js'
import { literalWordsOf } from '../../markdown/terms.js'

/** A link from MEMORY.md to a memory. */
export interface IndexLink extends Span {
  /** The memory's path within the folder. */
  name: string
  line: number
  label: string
  /** The text in quotes after the target. */
  title: string
  block: Block
}

const LIST_MARKER = /^[\s>]*(?:[-*+]|\d+[.)])\s/
const SEPARATOR = /^\s*[,;·|/]\s*/

export function linksIn({ absolute, document }: PersonalFile): IndexLink[] {
  const { text } = document
  return document.blocks.flatMap(block =>
    block.inlines.flatMap(inline => {
      const name = inline.kind === 'link' ? nameOf(inline.value, path.dirname(absolute)) : undefined
      const { start, end } = inline
      return name === undefined ? [] : [{ name, line: document.lineOf(start), start, end, block, ...textsOf(inline, text) }]
    }),
  )
}

/**
 * Takes these links out of the index. A line goes with its link only if `said`, which stays somewhere, says all that the
 * line does. Otherwise the link becomes plain text. Each edit covers whole lines, so two fixes on one line take turns.
 */
export function unlink(index: PersonalFile, links: IndexLink[], said: string): Replacement[] {
  const { absolute, document } = index
  const { text } = document
  // A link that wraps shares a line with the links on both of its lines.
  const isWrapped = ({ line, end }: IndexLink): boolean => document.lineOf(end) > line
  const tangled = new Set(links.filter(isWrapped).map(link => link.block))
  return [...groupBy(links, link => (tangled.has(link.block) ? link.block : link.line)).values()].map(own => {
    const line = linesAround(text, { start: own[0]?.start ?? 0, end: own.at(-1)?.end ?? 0 })
    const rewritten = (textFor: (link: IndexLink) => string): string =>
      own.reduceRight(
        (rest, link) => rest.slice(0, link.start - line.start) + textFor(link) + rest.slice(link.end - line.start),
        text.slice(line.start, line.end),
      )
    const areLabelsSaid = own.every(link => isLabelSaid(link, said))
    const beside = rewritten(link => link.title).replace(LIST_MARKER, '')
    if (areLabelsSaid && isEntryOfItsOwn(own, line, text) && restates(said, beside))
      return replaceSpan(absolute, text, wholeLines(text, line), '')
    const shorter = areLabelsSaid ? withoutFromList(own, line, text) : undefined
    return replaceSpan(absolute, text, line, shorter ?? rewritten(asPlainText))
  })
}

function textsOf({ label, value, valueStart, start, end }: Inline, text: string): Pick<IndexLink, 'label' | 'title'> {
  return {
    label: label ? text.slice(label.start, label.end) : text.slice(start + 1, text.indexOf(']', start)),
    title: /^>?\s+["'(]([^]*)["')]\s*$/.exec(text.slice(valueStart + value.length, label ? end - 1 : end))?.[1] ?? '',
  }
}

/** A label that only names the file says nothing. */
function isLabelSaid({ label, name }: IndexLink, said: string): boolean {
  const spaced = (words: string): string => words.replace(/\.md\b|\//g, ' ')
  return wordsMissing(`${said}\n${spaced(name)}`, spaced(label)).length === 0
}

/** No other link is on the line, and no other line hangs from it. */
function isEntryOfItsOwn(own: IndexLink[], line: Span, text: string): boolean {
  return own.every(({ block }) => {
    const links = block.inlines.filter(({ kind, start }) => kind === 'link' && line.start <= start && start < line.end)
    const isWhole =
      block.kind === 'paragraph' ||
      block.kind === 'row' ||
      (block.kind === 'item' && block.outer.start >= line.start && !/\S/.test(text.slice(line.end, block.outer.end)))
    return isWhole && links.length === own.length
  })
}

/** The line without one link, where that stands in a bare list of links. */
function withoutFromList([link, another]: IndexLink[], line: Span, text: string): string | undefined {
  if (!link || another || literalWordsOf(link.title).length > 0) return undefined
  const [before, after] = [text.slice(line.start, link.start), text.slice(link.end, line.end)]
  if (after.replace(SEPARATOR, '').startsWith('[') && link.block.kind !== 'row') return before + after.replace(SEPARATOR, '')
  return after.trim() === '' && /\)\s*[,;·|/]\s*$/.test(before) ? before.replace(/\s*[,;·|/]\s*$/, '') : undefined
}

function asPlainText({ label, title }: IndexLink): string {
  return label.replace(/\.md\b/, '') + (title === '' ? '' : ` (${title})`)
}

function nameOf(target: string, folder: string): string | undefined {
  const [file = ''] = target.split('#')
  if (!file.endsWith('.md') || /^(?:\w+:|~)/.test(file)) return undefined
  try {
    return resolveFrom('', decodeURIComponent(path.isAbsolute(file) ? path.relative(folder, file) : file))
  } catch {
    return resolveFrom('', file)
  }
}
