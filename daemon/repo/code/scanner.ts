import type { Span } from '../../model/document.js'
import { cached, countLeading } from '../../support/collections.js'
import { asUtf8 } from '../../support/encoding.js'
import { docstringsIn, opensComment } from './comments.js'
import { type Spelling, spellingsOf, type Surroundings } from './shapes.js'
import { addWord, hasWord, type WordFilter } from './word-filter.js'

/** How an identifier stands in a file, the most telling first. */
export const DEFINED = 0
const USED = 1
/** In a comment or docstring, or in a line so long that it is embedded or generated text. */
export const QUOTED = 2
export type Usage = typeof DEFINED | typeof USED | typeof QUOTED

export const MAX_SCANNED_BYTES = 1 << 20

const DEFINING =
  /(?:^|\W)(?:function\*?|class|def|fn|func|const|let|var|val|type|struct|enum|trait|interface|module|mod|static|macro_rules!|record|object|fun)\s+$|^func \([^)]*\) $/
const LONG_LINE = 2000

const WORD_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => Number(/\w/.test(String.fromCharCode(byte))))
const BUCKETS_PER_NAME = 16
const MOST_BUCKETS = 1 << 18

/** How much text around a word shows whether it is declared there. */
const SURROUNDINGS = 240

/** A name, and how it stands in the file that it was last met in. */
interface Tally {
  name: string
  file?: ScannedFile
  usage?: Usage
  looks: number
}

interface Wanted extends Partial<Omit<Spelling, 'text'>> {
  tally: Tally
  bytes: Buffer
  /** How many bytes come before its first word. */
  lead: number
  wordHashes: number[]
}

interface ScannedFile {
  bytes: Buffer
  found: Map<string, Usage>
  holds?: Map<string, boolean>
  docstrings?: Span[]
}

const UNUSED_FILTER: WordFilter = new Int32Array(1)

/** Finds many whole words in one pass over the bytes; `git grep -w` with hundreds of patterns takes minutes. */
export class Scanner {
  readonly #wanted: Wanted[] = []
  /** By the last bits of the hash of their first word. */
  readonly #buckets: (Wanted[] | undefined)[]

  /** A name may also be a search from `shapes.ts`. */
  constructor(names: Iterable<string>) {
    for (const name of names) {
      const tally = { name, file: undefined, usage: undefined, looks: 0 }
      const spellings: (Pick<Spelling, 'text'> & Partial<Spelling>)[] = spellingsOf(name) ?? [{ text: name }]
      for (const { text, follows, precedes, declares } of spellings) {
        const [bytes, wordHashes] = [Buffer.from(text), [] as number[]]
        eachWordHash(bytes, hash => wordHashes.push(hash))
        const lead = bytes.findIndex(byte => WORD_BYTES[byte] === 1)
        if (lead >= 0) this.#wanted.push({ tally, follows, precedes, declares, bytes, lead, wordHashes })
      }
    }
    const size = Math.min(MOST_BUCKETS, BUCKETS_PER_NAME << (32 - Math.clz32(this.#wanted.length)))
    this.#buckets = Array<Wanted[] | undefined>(size).fill(undefined)
    for (const wanted of this.#wanted) (this.#buckets[(wanted.wordHashes[0] as number) & (size - 1)] ??= []).push(wanted)
  }

  mayFindIn(filter: WordFilter): boolean {
    const has = (hash: number): boolean => hasWord(filter, hash)
    return this.#wanted.some(({ wordHashes }) => wordHashes.every(has))
  }

  /** Also adds all the file's words to `filter`. */
  scan(content: Buffer, filter = UNUSED_FILTER): Map<string, Usage> {
    const bytes = asUtf8(content)
    const file: ScannedFile = { bytes, found: new Map(), holds: undefined, docstrings: undefined }
    if (isScannable(content, bytes)) scanWords(file, this.#buckets, filter)
    return file.found
  }
}

function scanWords(file: ScannedFile, buckets: (Wanted[] | undefined)[], filter: WordFilter): void {
  const { bytes } = file
  const [isWord, mask] = [WORD_BYTES, buckets.length - 1]
  for (let at = 0, length = bytes.length; at < length; at++) {
    let byte = bytes[at] as number
    if (isWord[byte] === 0) continue
    const start = at
    let hash = 0
    do hash = (Math.imul(hash, 31) + byte) | 0
    while (++at < length && isWord[(byte = bytes[at] as number)] === 1)
    addWord(filter, hash)
    const bucket = buckets[hash & mask]
    if (bucket !== undefined) for (const wanted of bucket) if (wanted.wordHashes[0] === hash) inspect(file, start - wanted.lead, wanted)
  }
}

function inspect(file: ScannedFile, start: number, { tally, bytes: text, follows, precedes, declares }: Wanted): void {
  if (tally.file !== file) {
    tally.file = file
    tally.usage = undefined
    tally.looks = 0
  }
  // A definition nearly always comes among a file's first uses of a name.
  if (tally.usage === DEFINED || (tally.usage === USED && tally.looks > 2)) return
  const { bytes } = file
  const end = start + text.length
  if (start < 0 || end > bytes.length || (end < bytes.length && WORD_BYTES[bytes[end] as number] === 1)) return
  for (let at = start; at < end; at++) if (bytes[at] !== text[at - start]) return
  if (declares) {
    if ((follows !== undefined && bytes[start - 1] !== follows) || (precedes !== undefined && bytes[end] !== precedes)) return
    if (declares(surroundingsOf(file, start, end)) && usageAt(file, start) !== QUOTED) file.found.set(tally.name, (tally.usage = DEFINED))
    return
  }
  // `Shop.Web.Client` is another project than `Shop.Web`.
  if (tally.name.includes('.') && /^\.[A-Z]/.test(bytes.toString('latin1', end, end + 2))) return
  tally.looks++
  const usage = usageAt(file, start)
  if (tally.usage === undefined || usage < tally.usage) file.found.set(tally.name, (tally.usage = usage))
}

export function isScannable(content: Buffer, utf8: Buffer): boolean {
  return content.length <= MAX_SCANNED_BYTES && !utf8.subarray(0, 1024).includes(0)
}

/** Cuts words as `scanWords` does, which has this loop inline for speed. */
export function eachWordHash(bytes: Buffer, visit: (hash: number) => void): void {
  for (let at = 0, length = bytes.length; at < length; at++) {
    let byte = bytes[at] as number
    if (WORD_BYTES[byte] === 0) continue
    let hash = 0
    do hash = (Math.imul(hash, 31) + byte) | 0
    while (++at < length && WORD_BYTES[(byte = bytes[at] as number)] === 1)
    visit(hash)
  }
}

/** Whether the text has the name, or what a search from `shapes.ts` is after, outside comments. */
export function textHas(text: string | undefined, name: string): boolean {
  if (!(spellingsOf(name) ?? [{ text: name }]).some(spelling => text?.includes(spelling.text))) return false
  return (new Scanner([name]).scan(Buffer.from(text ?? '')).get(name) ?? QUOTED) !== QUOTED
}

function surroundingsOf(file: ScannedFile, start: number, end: number): Surroundings {
  const { bytes } = file
  return {
    before: bytes.toString('latin1', Math.max(0, start - SURROUNDINGS), start).replaceAll('\r', ''),
    after: bytes.toString('latin1', end, end + SURROUNDINGS).replaceAll('\r', ''),
    fileHas: text => cached((file.holds ??= new Map<string, boolean>()), text, () => bytes.includes(text)),
  }
}

function usageAt(file: ScannedFile, start: number): Usage {
  const { bytes } = file
  const docstrings = (file.docstrings ??= bytes.includes('"""') ? docstringsIn(bytes.toString('latin1')) : [])
  const opened = countLeading(docstrings, span => span.start < start)
  if (opened > 0 && start < (docstrings[opened - 1] as Span).end) return QUOTED
  let lineStart = start
  while (lineStart > 0 && bytes[lineStart - 1] !== 0x0a) if (start - --lineStart > LONG_LINE) return QUOTED
  const before = bytes.toString('latin1', lineStart, start)
  if (opensComment(before)) return QUOTED
  return /\s$/.test(before.slice(-1)) && DEFINING.test(before.slice(-60)) ? DEFINED : USED
}
