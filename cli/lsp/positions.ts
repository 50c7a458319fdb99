import type { Position, Range } from 'vscode-languageserver'
import { TextDocument } from 'vscode-languageserver-textdocument'
import type { Region } from '../../daemon/api/report.js'
import type { Span } from '../../daemon/model/document.js'

/** Translates between memd's places and the editor's, for one version of a text. Both count UTF-16 units, but memd skips a byte-order mark. */
export class Positions {
  readonly #document: TextDocument
  readonly #skipped: number

  constructor(text: string) {
    this.#document = TextDocument.create('', '', 0, text)
    this.#skipped = text.startsWith('\uFEFF') ? 1 : 0
  }

  offsetAt(position: Position): number {
    return Math.max(0, this.#document.offsetAt(position) - this.#skipped)
  }

  ofSpan({ start, end }: Span): Range {
    return { start: this.#document.positionAt(start + this.#skipped), end: this.#document.positionAt(end + this.#skipped) }
  }

  /** A bare line gives all of it. */
  ofPlace(place: Region | { line: number }): Range {
    const offsetOf = (line: number, column: number): number =>
      this.offsetAt({ line: line - 1, character: column - 1 + (line === 1 ? this.#skipped : 0) })
    const { line, column, endLine, endColumn } = { column: 1, endLine: place.line, endColumn: Infinity, ...place }
    return this.ofSpan({ start: offsetOf(line, column), end: offsetOf(endLine, endColumn) })
  }
}
