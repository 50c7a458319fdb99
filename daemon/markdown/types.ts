import type { ClaimType, Modality } from '../model/claim.js'
import type { Block, Inline, Span } from '../model/document.js'
import type { MemoryFile } from '../model/source.js'

/** One sentence of a paragraph, list item or table cell. */
export interface Sentence extends Span {
  /** The source with comments and line ends turned into spaces, so `start` plus an index is an offset in the file. */
  text: string
  /** The same with code spans and link targets turned into spaces too. */
  words: string
  inlines: Inline[]
  block: Block
}

/** The sentence or the line of code in which a mention stands. */
export interface Statement {
  text: string
  /** Without the code spans of a sentence, so that correcting one leaves the others' words as they were. */
  words: string
  isProse: boolean
}

export interface Word extends Span {
  /** Without its quotes. */
  value: string
  /** It holds a variable, a substitution or a `<placeholder>`. */
  dynamic: boolean
}

/** One simple command from a shell fence or a code span, without leading `VAR=x` and redirections. */
export interface ShellCommand extends Span {
  words: Word[]
  /** The names of those leading variables. */
  variables: string[]
  /** Where earlier `cd`s in the same fence or span lead, as written: '' for none, undefined for somewhere unknown. */
  cwd: string | undefined
  /** The fence or span that holds it; for a span also its sentence. */
  block: Block
  sentence?: Sentence
}

/** A memory file, cut up once for all extractors. Comments and the config section are left out, and XML-style tags hide nothing. */
export interface ParsedFile {
  file: MemoryFile
  blocks: Block[]
  sentences: Sentence[]
  headings: Sentence[]
  commands: ShellCommand[]
  /** Empty when config `fences` is false. */
  fences: Block[]
  /** What the sentence, its list parents, table row and headings say of the anchor at `span`. */
  modalityOf(span: Span, block: Block, sentence?: Sentence): Modality
  /** Text that may be the folder which this place speaks of, nearest first: paths named before it, in its row, parents and headings. */
  foldersNear(span: Span, block: Block): string[]
}

/** A possible claim; the span bounds its anchor. Of drafts with the same span, the one with the firmest verdict is kept. */
export interface Draft<Detail> extends Span {
  /** In place of the span's text, where that is too long to quote. Such a claim can have no correction. */
  anchor?: string
  modality: Modality
  block?: Block
  sentence?: Sentence
  place?: 'frontmatter' | 'import'
  echo?: Span
  /** As in `Claim`. Every draft in a heading is. */
  incidental?: boolean
  /** All that the check needs besides the anchor. Plain JSON without offsets: it is the key of the stored verdict. */
  detail: Detail
}

/** Pure: markdown in, drafts out. */
export interface Extractor<Detail> {
  type: ClaimType
  extract(reading: ParsedFile): Draft<Detail>[]
}
