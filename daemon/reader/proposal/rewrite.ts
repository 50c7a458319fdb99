import type { Span } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import { linesAround, wholeLines } from '../../support/edits.js'
import { lineEndOf } from '../../support/text.js'
import { SAFETY } from '../../verify/candidates.js'

export interface Rewrite extends Span {
  text: string
}

/** Control characters, and what a reviewer would not see in a diff although an agent reads it. Joiners belong to emoji and some scripts. */
const UNSEEN = /(?![\t\n\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u

/** The edit that swaps `oldText`, which starts on `line`, for `newText`; or why there is none. */
export function rewriteOf({ path, document }: MemoryFile, line: number, oldText: string, newText: string): Rewrite | string {
  const source = document.text
  const inFile = (text: string): string => text.replace(/\r?\n/g, lineEndOf(source))
  const [old, text] = [inFile(oldText), inFile(newText)]
  if (old.trim() === '') return 'the old text is empty; to add something, give the line before it as both old and the start of the new text'
  if (old === text) return 'the new text is the same as the old'
  const fault = editFault(old, newText)
  if (fault !== undefined) return fault

  const own = document.lineSpan(line)
  const [start, next] = [source.indexOf(old, own.start), source.indexOf(old)]
  if (start < 0 || start > own.end)
    return `the old text does not start on ${path}:${line}${next < 0 ? ', or anywhere in that file' : `, but on line ${document.lineOf(next)}`}`
  const twin = source.indexOf(old, start + 1)
  if (twin >= 0 && twin < own.end) return `the old text is on ${path}:${line} twice; give more of it`

  const span = { start, end: start + old.length }
  const lines = linesAround(source, span)
  const emptiesLines = text === '' && lines.start === span.start && lines.end === span.end && !/[\r\n]$/.test(old)
  return { ...(emptiesLines ? wholeLines(source, span) : span), text }
}

/** Why an agent may not put `text` in the place of `old`, whatever its proof. */
export function editFault(old: string, text: string): string | undefined {
  const unseen = UNSEEN.exec(text.replaceAll('\r\n', '\n'))?.[0].codePointAt(0)
  if (unseen !== undefined) return `the new text has the invisible character U+${unseen.toString(16).toUpperCase().padStart(4, '0')}`
  return SAFETY.test(old) && isLargelyDeleted(old, text)
    ? 'a line about secrets, auth, validation, security or accessibility may be rewritten, but not deleted'
    : undefined
}

/** What is left is no longer about safety, and is too short to be the same rule in other words. */
function isLargelyDeleted(old: string, text: string): boolean {
  const shown = text.replace(/<!--[^]*?-->/g, '').trim()
  return !SAFETY.test(shown) && shown.length < old.trim().length / 2
}
