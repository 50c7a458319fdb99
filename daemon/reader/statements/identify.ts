import type { Document } from '../../model/document.js'
import { cached } from '../../support/collections.js'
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
    const seen = new Map<string, number>()
    return statementsOf(document).map(statement => {
      const text = document.text.slice(statement.start, statement.end)
      const words = plainText(text)
      const occurrence = seen.get(words) ?? 0
      seen.set(words, occurrence + 1)
      const [line, endLine] = [document.lineOf(statement.start), document.lineOf(Math.max(statement.start, statement.end - 1))]
      return { ...statement, id: shortId('s', file, words, occurrence), file, line, endLine, text }
    })
  })
}

export function plainText(text: string): string {
  return oneLine(text.replace(/<!--.{0,1000}?-->|[\r\n][\s>]*/gs, ' ').replaceAll('|', ' | '))
}
