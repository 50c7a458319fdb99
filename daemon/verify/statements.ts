import { countOpinions } from '../markdown/opinions.js'
import { configSectionsOf } from '../markdown/parsed-file.js'
import { sentencesIn } from '../markdown/sentences.js'
import type { Block, Document, Span } from '../model/document.js'

/** The unit of coverage: a sentence, a table row, a fence or a heading. */
export interface Statement extends Span {
  kind: Block['kind']
  /** False for headings and opinions, which count only if they hold a claim. */
  asserts: boolean
}

const MARKUP = /<!--.*?(?:-->|$)|<\/?[a-z][^<>]*>/gis

/** In the order of the text. */
export function statementsOf(document: Document): Statement[] {
  const config = configSectionsOf(document)
  const isConfig = (block: Block): boolean => config.some(({ start, end }) => start <= block.start && block.start < end)
  return document.blocks.flatMap(block => (isConfig(block) ? [] : statementsIn(block)))
}

function statementsIn(block: Block): Statement[] {
  const { kind, start, end, text } = block
  if (kind === 'rule' || (kind === 'row' && !block.header)) return []
  if (kind === 'heading') return [{ kind, start, end, asserts: false }]
  if (kind === 'fence') return [{ kind, start, end, asserts: text.trim() !== '' }]
  const sentences = sentencesIn(block)
  // Text between tags that is not cut into sentences still says something.
  if (sentences.length === 0) return [{ kind, start, end, asserts: hasWords(text) }]
  const parts = sentences.map(one => ({ kind, start: one.start, end: one.end, asserts: hasWords(one.text) && countOpinions([one]) === 0 }))
  return kind === 'row' ? [{ kind, start, end, asserts: parts.some(part => part.asserts) }] : parts
}

export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text.replace(MARKUP, ''))
}
