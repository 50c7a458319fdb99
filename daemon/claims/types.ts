import type { Extractor, Statement } from '../markdown/types.js'
import type { MemoryFile } from '../model/source.js'
import type { Snapshot } from '../repo/types.js'
import type { Facts } from './facts.js'

/** What a check knows of a claim. The same input on the same reads must give the same facts. */
export interface CheckInput<Detail> {
  anchor: string
  /** The line forbids it. What else its wording suggests is left to the decision. */
  mustBeAbsent: boolean
  /** As in `Claim`, so a check need not look into what never resolved. */
  incidental: boolean
  detail: Detail
  file: Pick<MemoryFile, 'path' | 'scope' | 'kind'>
  statement: Statement
  /** The commit of history since which `text` (by default the anchor) has stood in the file. */
  writtenAt(text?: string): Promise<number>
}

export interface ClaimKind<Detail> extends Extractor<Detail> {
  /** Tells it from the other kinds of its type. The main kind of each type has none. */
  name?: string
  /** Undefined where the repository shows that the text is no claim of this kind. */
  check(input: CheckInput<Detail>, snapshot: Snapshot): Promise<Facts | undefined>
}
