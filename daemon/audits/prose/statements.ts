import { holds } from '../../markdown/inlines.js'
import { type Language, languageOf } from '../../markdown/languages.js'
import { sentencesOf } from '../../markdown/sentences.js'
import { wordingKey } from '../../markdown/similarity.js'
import type { Sentence } from '../../markdown/types.js'
import type { CheckedClaim } from '../../model/claim.js'
import type { Block, Document, Inline, Span } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import { cached, groupBy, lookUpBy } from '../../support/collections.js'
import { oneLine } from '../../support/text.js'
import { contentOf } from '../../markdown/words.js'

/** What the audits judge: a sentence, a table row or a line of a fence. */
export interface Statement extends Span {
  file: MemoryFile
  line: number
  block: Block
  /** On one line, without comments. */
  text: string
  /** The text without code spans and emphasis. For a line of a fence, its remark. */
  prose: string
  /** The stems of `prose`. */
  content: string[]
  /** Of `prose`; undefined for English. */
  language?: Language
  code: Inline[]
  claims: CheckedClaim[]
}

type Part = Pick<Statement, 'start' | 'end' | 'block' | 'text' | 'prose' | 'code'>
type Wording = Omit<Statement, 'file' | 'claims'>

const wordings = new WeakMap<Document, Wording[]>()

const REMARK = /(?:^|\s)(?:#+|\/\/|<-+|←|—|–|-{1,2}(?=\s))\s*(.*)$/
// memd's own downgrade of a stale claim must not change how its line is judged.
const DOWNGRADE = /\bas of \d{4}-\d\d,/gi

export const claimsAt = lookUpBy((claim: CheckedClaim) => [claim.file])

/** In the order of the file. `claims` may hold those of other files too. */
export function statementsOf(file: MemoryFile, claims: CheckedClaim[]): Statement[] {
  const { document } = file
  const claimsByLine = groupBy(claimsAt(claims, file.path), claim => document.lineOf(claim.start))
  return cached(wordings, document, () => wordingsIn(document)).map(part => {
    const near = linesOf(document, part).flatMap(line => claimsByLine.get(line) ?? [])
    return { file, claims: near.filter(claim => holds(part, claim.start)), ...part }
  })
}

function wordingsIn(document: Document): Wording[] {
  const sentences = groupBy(sentencesOf(document), sentence => sentence.block)
  return document.blocks
    .flatMap(block => (block.kind === 'fence' ? fenceLines(block) : proseParts(block, sentences.get(block) ?? [])))
    .map(part => ({ line: document.lineOf(part.start), content: contentOf(part.prose), language: languageOf(part.prose), ...part }))
}

function proseParts(block: Block, sentences: Sentence[]): Part[] {
  if (block.kind === 'row' && !block.header) return []
  const groups = block.kind === 'row' && sentences.length > 0 ? [sentences] : sentences.map(sentence => [sentence])
  return groups.map(group => ({
    start: Math.min(...group.map(sentence => sentence.start)),
    end: Math.max(...group.map(sentence => sentence.end)),
    block,
    text: oneLine(group.map(sentence => sentence.text).join(' | ')),
    prose: oneLine(
      group
        .map(sentence => sentence.words)
        .join(' ')
        .replace(/[*`]|\b_|_\b/g, '')
        .replace(DOWNGRADE, ''),
    ),
    code: group.flatMap(sentence => sentence.inlines.filter(inline => inline.kind === 'code')),
  }))
}

function fenceLines(block: Block): Part[] {
  return [...block.text.matchAll(/\S[^\r\n]*/g)].map(({ 0: line, index }) => {
    const [start, text] = [block.start + index, oneLine(line)]
    return { start, end: start + line.length, block, text, prose: REMARK.exec(text)?.[1] ?? '', code: [] }
  })
}

function linesOf(document: Document, span: Span): number[] {
  const first = document.lineOf(span.start)
  return Array.from({ length: document.lineOf(span.end) - first + 1 }, (_, at) => first + at)
}

export function isProse(statement: Statement): boolean {
  return statement.block.kind !== 'fence'
}

/** The repository holds what it names. A confirmed absence is no such proof: anyone can name a file that is not there. */
export function isProven(claim: CheckedClaim): boolean {
  return claim.verdict === 'CONFIRMED' && claim.modality !== 'requires-absent'
}

/** Equal for statements that differ only in articles, case, spacing, emphasis or punctuation. Code must match to the letter. */
export function wordingOf({ text, code, block }: Statement): string {
  return block.kind === 'fence' ? text : [wordingKey(text), ...code.map(span => span.value)].join(' ')
}

/** It is in a numbered list. */
export function isStep({ block, file }: Statement): boolean {
  return block.kind === 'item' && /\d/.test(file.document.text.charAt(block.outer.start))
}
