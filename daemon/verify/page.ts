import type { CheckedClaim } from '../model/claim.js'
import type { Block, Document, Span } from '../model/document.js'
import type { Replacement } from '../model/finding.js'
import { groupBy } from '../support/collections.js'
import { replaceSpan } from '../support/edits.js'

/** One memory file with its checked claims, as the makers of fixes see it. */
export class Page {
  #byLine?: Map<number, CheckedClaim[]>

  /** `file` is absolute. */
  constructor(
    readonly file: string,
    readonly document: Document,
    readonly claims: CheckedClaim[],
  ) {}

  slice({ start, end }: Span): string {
    return this.document.text.slice(start, end)
  }

  line(line: number): string {
    return this.slice(this.document.lineSpan(line))
  }

  countOn(line: number): number {
    return this.#on(line).length
  }

  claimsOn(first: number, last = first): CheckedClaim[] {
    return Array.from({ length: last - first + 1 }, (_, index) => this.#on(first + index)).flat()
  }

  blockOf(claim: CheckedClaim): Block | undefined {
    return this.document.blocks.findLast(block => block.start <= claim.start && claim.end <= block.end)
  }

  replace(span: Span, text: string): Replacement {
    return replaceSpan(this.file, this.document.text, span, text)
  }

  #on(line: number): CheckedClaim[] {
    return (this.#byLine ??= groupBy(this.claims, claim => claim.line)).get(line) ?? []
  }
}
