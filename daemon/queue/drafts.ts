import fs from 'node:fs'
import type { Span } from '../model/document.js'
import { cached } from '../support/collections.js'
import { MemdError } from '../support/errors.js'
import { decodeText, type Encoding, encodeText } from '../support/text.js'
import type { FileChange } from './journal.js'

/** A file as it is being changed in memory. A missing file has no text. */
export interface Draft {
  /** Absolute, with all links followed. */
  readonly file: string
  readonly original: Buffer | undefined
  text: string | undefined
  encoding: Encoding
  mode: number
}

export interface Edit extends Span {
  text: string
}

const MAX_BYTES = 16 << 20

/** Reads each file once, however many fixes touch it. */
export class Drafts {
  readonly #drafts = new Map<string, Draft>()

  open(file: string): Draft {
    return cached(this.#drafts, file, () => readDraft(file))
  }

  /** Files that grow come first, so that moved text reaches its destination before it leaves its source. */
  changes(): FileChange[] {
    const growth = ({ before, after }: FileChange): number => (after ? after.length - (before?.length ?? 0) : -2 * MAX_BYTES)
    return [...this.#drafts.values()]
      .map(({ file, original, text, encoding, mode }) => ({
        file,
        mode,
        before: original,
        after: text === undefined ? undefined : encodeText({ text, encoding }),
      }))
      .filter(({ before, after }) => (before && after ? !before.equals(after) : before !== after))
      .sort((a, b) => growth(b) - growth(a))
  }
}

function readDraft(file: string): Draft {
  const stat = fs.statSync(file, { throwIfNoEntry: false })
  if (!stat) return { file, original: undefined, text: undefined, encoding: { name: 'utf-8', bom: false }, mode: 0o644 }
  if (!stat.isFile() || stat.size > MAX_BYTES) throw new MemdError(`${file} is not a regular file of at most 16 MB`)
  const original = fs.readFileSync(file)
  return { file, original, ...decodeText(original), mode: stat.mode & 0o7777 }
}

/** Applies edits that do not overlap. `placed` holds them in order, each with the span that its text now has. */
export function splice<T extends Edit>(source: string, edits: T[]): { text: string; placed: { edit: T; span: Span }[] } {
  const placed: { edit: T; span: Span }[] = []
  let text = ''
  let done = 0
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    text += source.slice(done, edit.start)
    placed.push({ edit, span: { start: text.length, end: text.length + edit.text.length } })
    text += edit.text
    done = edit.end
  }
  return { text: text + source.slice(done), placed }
}
