import type { Block } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import { sum } from '../../support/collections.js'
import type { Subject } from './types.js'

const WORDS_PER_LINE = 20
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,3}|\S{1,120}/gu
const STAMP = /<!-- stale-brain:[^>]*-->|\bas of \d{4}-\d\d,/gi

export function lineCapOf({ file, kind }: Pick<Subject, 'file' | 'kind'>): number {
  return kind === 'global' || file.scope === '' ? 200 : 80
}

/** The lines that the text takes in a standard layout, so that joining lines or dropping blank ones gains nothing. */
export function standardLines(parts: MemoryFile[]): number {
  return sum(parts.flatMap(({ document: { blocks } }) => blocks.map((block, at) => linesOf(block) + gapBefore(block, blocks[at - 1]))))
}

function linesOf(block: Block): number {
  if (block.kind === 'fence') return 2 + sum(block.text.split(/[\r\n]+/).map(wrapped))
  return Math.max(1, wrapped(block.text.replace(STAMP, '')))
}

function wrapped(text: string): number {
  return Math.ceil((text.match(WORD)?.length ?? 0) / WORDS_PER_LINE)
}

function gapBefore(block: Block, previous: Block | undefined): number {
  return !previous || (block.kind === previous.kind && (block.kind === 'item' || block.kind === 'row')) ? 0 : 1
}
