import type { Document } from '../../model/document.js'
import { cached, groupBy } from '../../support/collections.js'
import { shortId } from '../../support/hash.js'
import { oneLine } from '../../support/text.js'
import { type Statement, statementsOf } from '../../verify/statements.js'
import type { Asked } from '../task.js'

export type Identified = Statement & Asked

const known = new WeakMap<Document, Map<string, Identified[]>>()

/** A statement keeps its id when it is moved within its file, wrapped differently or stamped. */
export function identifiedStatements(file: string, document: Document): Identified[] {
  const byFile = cached(known, document, () => new Map())
  return cached(byFile, file, () => {
    const statements = statementsOf(document).map(statement => ({
      ...statement,
      text: document.text.slice(statement.start, statement.end),
    }))
    const alike = groupBy(statements, statement => plainText(statement.text))
    return [...alike]
      .flatMap(([words, twins]) =>
        twins.map((statement, index) => ({
          ...statement,
          // With their number in the id, no twin inherits the answer about one that has been mended.
          id: shortId('s', file, words, twins.length > 1 ? `${index}/${twins.length}` : index),
          file,
          line: document.lineOf(statement.start),
          endLine: document.lineOf(Math.max(statement.start, statement.end - 1)),
        })),
      )
      .sort((a, b) => a.start - b.start)
  })
}

/** How many statements stand under the same heading, this one included. */
export function sectionSize({ file, start }: Identified, document: Document): number {
  const blocks = document.blocks.findLast(block => block.start <= start)?.section.blocks ?? []
  const [from = 0, to = 0] = [blocks[0]?.start, blocks.at(-1)?.end]
  return identifiedStatements(file, document).filter(other => from <= other.start && other.start < to).length
}

export function plainText(text: string): string {
  return oneLine(text.replace(/<!--.{0,1000}?-->|[\r\n][\s>]*/gs, ' ').replaceAll('|', ' | '))
}
