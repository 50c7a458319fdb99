import type { Extractor } from '../markdown/types.js'
import type { Modality, Outcome } from '../model/claim.js'
import type { MemoryFile } from '../model/source.js'
import type { Snapshot } from '../repo/types.js'

/** What a check knows of a claim. The same input on the same reads must give the same outcome. */
export interface CheckInput<Detail> {
  anchor: string
  modality: Modality
  detail: Detail
  file: Pick<MemoryFile, 'path' | 'scope' | 'kind'>
  /** The words with which its sentence denies something or looks back, if it does. */
  contrast?: string
  /** The commit of history since which `text` (by default the anchor) has stood in the file. */
  writtenAt(text?: string): Promise<number>
}

export interface ClaimKind<Detail> extends Extractor<Detail> {
  /** Undefined where the repository shows that the text is no claim of this kind. */
  check(input: CheckInput<Detail>, snapshot: Snapshot): Promise<Outcome | undefined>
}
