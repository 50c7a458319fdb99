import type { Span } from '../../model/document.js'
import { cached } from '../../support/collections.js'
import { asUtf8 } from '../../support/encoding.js'
import { docstringsIn, opensComment } from './comments.js'
import { type Spelling, spellingsOf, type Surroundings } from './shapes.js'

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
const FILTER_MASK = (1 << 18) - 1

/** How much text around a word shows whether it is declared there. */
const SURROUNDINGS = 240

interface Wanted extends Partial<Pick<Spelling, 'declares'>> {
  name: string
  bytes: Buffer
  /** How many bytes come before its first word. */
  lead: number
}

interface ScannedFile {
  bytes: Buffer
  found: Map<string, Usage>
  looks: Map<string, number>
  holds: Map<string, boolean>
  docstrings?: Span[]
}

/** Finds many whole words in one pass over the bytes; `git grep -w` with hundreds of patterns takes minutes. */
export class Scanner {
  readonly #filter = new Uint8Array(FILTER_MASK + 1)
  readonly #byFirstWord = new Map<number, Wanted[]>()

  /** A name may also be a search from `shapes.ts`. */
  constructor(names: Iterable<string>) {
    for (const name of names) for (const spelling of spellingsOf(name) ?? [{ text: name }]) this.#add(name, spelling)
  }

  #add(name: string, { text, declares }: Pick<Spelling, 'text'> & Partial<Spelling>): void {
    const word = /\w+/.exec(text)
    if (!word) return
    const hash = Buffer.from(word[0]).reduce((sum, byte) => (Math.imul(sum, 31) + byte) | 0, 0)
    this.#filter[hash & FILTER_MASK] = 1
    const entry = { name, declares, bytes: Buffer.from(text), lead: Buffer.byteLength(text.slice(0, word.index)) }
    this.#byFirstWord.set(hash, [...(this.#byFirstWord.get(hash) ?? []), entry])
  }

  scan(content: Buffer): Map<string, Usage> {
    const found = new Map<string, Usage>()
    const bytes = asUtf8(content)
    if (!isScannable(content, bytes)) return found
    const filter = this.#filter
    const file: ScannedFile = { bytes, found, looks: new Map(), holds: new Map() }
    for (let at = 0, length = bytes.length; at < length; at++) {
      let byte = bytes[at] as number
      if (WORD_BYTES[byte] === 0) continue
      const start = at
      let hash = 0
      do hash = (Math.imul(hash, 31) + byte) | 0
      while (++at < length && WORD_BYTES[(byte = bytes[at] as number)] === 1)
      if (filter[hash & FILTER_MASK] === 1) this.#inspect(file, start, hash)
    }
    return found
  }

  #inspect(file: ScannedFile, wordStart: number, hash: number): void {
    const { bytes, found, looks } = file
    for (const wanted of this.#byFirstWord.get(hash) ?? []) {
      const known = found.get(wanted.name)
      const count = looks.get(wanted.name) ?? 0
      // A definition nearly always comes among a file's first uses of a name.
      if (known === DEFINED || (known === USED && count > 2)) continue
      const start = wordStart - wanted.lead
      const end = start + wanted.bytes.length
      if (WORD_BYTES[bytes[end] ?? 0] === 1 || !wanted.bytes.every((byte, offset) => bytes[start + offset] === byte)) continue
      if (wanted.declares) {
        if (wanted.declares(surroundingsOf(file, start, end)) && usageAt(file, start) !== QUOTED) found.set(wanted.name, DEFINED)
        continue
      }
      // `Shop.Web.Client` is another project than `Shop.Web`.
      if (wanted.name.includes('.') && /^\.[A-Z]/.test(bytes.toString('latin1', end, end + 2))) continue
      looks.set(wanted.name, count + 1)
      found.set(wanted.name, Math.min(known ?? QUOTED, usageAt(file, start)) as Usage)
    }
  }
}

export function isScannable(content: Buffer, utf8: Buffer): boolean {
  return content.length <= MAX_SCANNED_BYTES && !utf8.subarray(0, 1024).includes(0)
}

/** Cuts words as `Scanner.scan` does, which has this loop inline for speed. */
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
  return (new Scanner([name]).scan(Buffer.from(text ?? '')).get(name) ?? QUOTED) !== QUOTED
}

function surroundingsOf({ bytes, holds }: ScannedFile, start: number, end: number): Surroundings {
  return {
    before: bytes.toString('latin1', Math.max(0, start - SURROUNDINGS), start).replaceAll('\r', ''),
    after: bytes.toString('latin1', end, end + SURROUNDINGS).replaceAll('\r', ''),
    fileHas: text => cached(holds, text, () => bytes.includes(text)),
  }
}

function usageAt(file: ScannedFile, start: number): Usage {
  const { bytes } = file
  file.docstrings ??= bytes.includes('"""') ? docstringsIn(bytes.toString('latin1')) : []
  if (file.docstrings.some(span => span.start < start && start < span.end)) return QUOTED
  let lineStart = start
  while (lineStart > 0 && bytes[lineStart - 1] !== 0x0a) if (start - --lineStart > LONG_LINE) return QUOTED
  const before = bytes.toString('latin1', lineStart, start)
  if (opensComment(before)) return QUOTED
  return DEFINING.test(before.slice(-60)) ? DEFINED : USED
}
