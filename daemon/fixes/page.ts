import { parseFile } from '../markdown/parsed-file.js'
import type { CheckedClaim } from '../model/claim.js'
import type { Block, Document, Span } from '../model/document.js'
import type { Replacement } from '../model/finding.js'
import type { MemoryFile } from '../model/source.js'
import { countLeading, groupBy } from '../support/collections.js'
import { replaceSpan } from '../support/edits.js'
import { type Syntax, syntaxOf } from '../support/syntax.js'

/** One memory file with its checked claims, as the makers of fixes see it. */
export class Page {
  #byLine?: Map<number, CheckedClaim[]>
  #syntax?: Syntax
  #words?: Span[]
  readonly document: Document

  /** `file` is absolute. */
  constructor(
    readonly file: string,
    private readonly source: MemoryFile,
    readonly claims: CheckedClaim[],
  ) {
    this.document = source.document
  }

  get syntax(): Syntax {
    return (this.#syntax ??= syntaxOf(this.source.path, this.document.text))
  }

  /** Whether words can be added and taken out. An imported file may be code or data under any name. */
  get isProse(): boolean {
    return this.syntax === 'markdown' || (this.syntax === 'unknown' && this.source.kind !== 'import')
  }

  /** The word of a command that holds the span, with its quotes. */
  shellWordAt({ start, end }: Span): Span | undefined {
    this.#words ??= parseFile(this.source, true).commands.flatMap(command => command.words)
    return this.#words.find(word => word.start <= start && end <= word.end)
  }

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

  blockOf({ start, end }: Span): Block | undefined {
    const { blocks } = this.document
    let at = countLeading(blocks, block => block.start <= start) - 1
    while (at >= 0 && (blocks[at] as Block).end < end) at--
    return blocks[at]
  }

  replace(span: Span, text: string): Replacement {
    return replaceSpan(this.file, this.document.text, span, text)
  }

  #on(line: number): CheckedClaim[] {
    return (this.#byLine ??= groupBy(this.claims, claim => claim.line)).get(line) ?? []
  }
}
