import type { Block, Document, Section, Span } from '../model/document.js'
import type { MemoryFile } from '../model/source.js'
import { countLeading, unique } from '../support/collections.js'
import { matchesIn } from '../support/text.js'
import { blocksThroughTags } from './document.js'
import { modalityOf } from './wording.js'
import { sentencesIn, sentencesOf } from './sentences.js'
import { commandsIn } from './shell.js'
import type { ParsedFile } from './types.js'

const MAX_FOLDERS_NEAR = 8
const CONFIG_TITLE = 'stale-brain config'

export function configSectionsOf(document: Document): Section[] {
  return document.text.toLowerCase().includes(CONFIG_TITLE) ? document.sections.filter(isConfigSection) : []
}

function isConfigSection(section: Section | undefined): boolean {
  return section !== undefined && (section.title.toLowerCase() === CONFIG_TITLE || isConfigSection(section.parent))
}

export function parseFile(file: MemoryFile, withFences: boolean): ParsedFile {
  const counts = (block: Block): boolean => !isConfigSection(block.section) && (withFences || block.kind !== 'fence')
  const document: Document = { ...file.document, blocks: blocksThroughTags(file.document).filter(counts) }
  const sentences = sentencesOf(document)
  const headings = document.blocks.filter(block => block.kind === 'heading').flatMap(sentencesIn)
  return {
    file,
    blocks: document.blocks,
    sentences,
    headings,
    commands: commandsIn(document, [...headings, ...sentences]),
    fences: document.blocks.filter(block => block.kind === 'fence'),
    modalityOf,
    foldersNear,
  }
}

function foldersNear(span: Span, block: Block): string[] {
  const own = namesIn(block)
  const earlier = countLeading(own, name => name.start < span.start && name.end <= span.start)
  // An item often opens with the folder that all the rest lies in.
  const names = [...own.slice(Math.max(0, earlier - 4), earlier).reverse(), ...own.slice(0, Math.min(1, earlier))]
  for (let above = block.parent ?? block.leadIn; above; above = above.parent ?? above.leadIn) names.push(...namesIn(above).slice(0, 2))
  for (let section: Section | undefined = block.section; section; section = section.parent) {
    const [heading, intro] = section.blocks
    if (heading?.kind === 'heading') names.push(...namesIn(heading))
    if (intro?.kind === 'paragraph' && intro.end < block.start) names.push(...namesIn(intro).slice(0, 1))
  }
  return unique(names.map(name => name.text)).slice(0, MAX_FOLDERS_NEAR)
}

const names = new WeakMap<Block, (Span & { text: string })[]>()

/** Words that may name a folder or a file in one. */
function namesIn(block: Block): (Span & { text: string })[] {
  let found = names.get(block)
  if (found) return found
  const marked = block.inlines
    .filter(({ kind, value }) => kind !== 'comment' && /^[\w@./-]{2,200}$/.test(value))
    .map(({ start, end, value }) => ({ start, end, text: value }))
  const bare = sentencesIn(block).flatMap(sentence =>
    matchesIn(sentence.words, /(?<![\w@./-])[\w@.-]+\/[\w./-]*/g).map(match => ({
      start: sentence.start + match.index,
      end: sentence.start + match.index + match[0].length,
      text: match[0],
    })),
  )
  const whole = block.kind === 'heading' && /^[\w.-]+$/.test(block.text) ? [{ start: block.start, end: block.end, text: block.text }] : []
  found = [...marked.filter(name => name.text.includes('/') || /^[a-z][a-z\d_-]*$/.test(name.text)), ...bare, ...whole].sort(
    (a, b) => a.start - b.start,
  )
  names.set(block, found)
  return found
}
