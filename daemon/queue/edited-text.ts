import { diffArrays } from 'diff'
import type { Fix } from '../model/finding.js'
import { replaceSpan } from '../support/edits.js'
import { MemdError } from '../support/errors.js'
import { lineEndOf } from '../support/text.js'
import { type Edit, splice } from './drafts.js'

export interface EditedText {
  fix: Fix
  /** The file as it would be. */
  result: string
  /** The numbers of the old lines that are changed or gone, and of the lines of `result` that are new. */
  oldLines: number[]
  newLines: number[]
}

const LINE_END = /\r\n|\r|\n/g
const MOST_CHANGED_LINES = 5000

/** What the user did to a copy of `file`, line by line. An editor's own ideas on a BOM, line ends and the final one are left out. */
export function editedText(file: string, was: string, text: string): EditedText {
  const [before, after] = [linesOf(was), linesOf(text.replace(/^\uFEFF/, ''))]
  const changes = diffArrays(before, after, { maxEditLength: MOST_CHANGED_LINES })
  if (!changes) throw new MemdError(`more than ${MOST_CHANGED_LINES} lines differ; edit the file itself`)
  const lineEnd = lineEndOf(was)
  const endsOpen = !/[\r\n]$/.test(was)
  const source = endsOpen ? was + lineEnd : was
  const starts = [0, ...[...source.matchAll(LINE_END)].map(match => match.index + match[0].length)]

  const edits: Edit[] = []
  const [oldLines, newLines]: [number[], number[]] = [[], []]
  let [oldLine, newLine] = [0, 0]
  for (const { added, removed, value } of changes) {
    const start = starts[oldLine] ?? source.length
    for (const _ of value) {
      if (!added) oldLine++
      if (!removed) newLine++
      if (added || removed) (added ? newLines : oldLines).push(added ? newLine : oldLine)
    }
    if (!added && !removed) continue
    const edit = { start, end: starts[oldLine] ?? source.length, text: added ? value.map(line => line + lineEnd).join('') : '' }
    const last = edits.at(-1)
    if (last?.end === start) edits[edits.length - 1] = { start: last.start, end: edit.end, text: last.text + edit.text }
    else edits.push(edit)
  }
  const fitted = edits.map(edit => (endsOpen && edit.end === source.length ? atOpenEnd(edit, was, lineEnd) : edit))
  const operations = fitted.map(edit => replaceSpan(file, was, edit, edit.text))
  return { fix: { title: 'your own edit', proven: false, operations }, result: splice(was, fitted).text, oldLines, newLines }
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/(?:\r\n|\r|\n)$/, '').split(LINE_END)
}

/** The last line has no line end, so an edit there brings or takes the one before it. */
function atOpenEnd({ start, text }: Edit, was: string, lineEnd: string): Edit {
  const end = was.length
  const lines = text.slice(0, -lineEnd.length)
  if (start > end) return { start: end, end, text: lineEnd + lines }
  if (text !== '' || start === 0) return { start, end, text: lines }
  return { start: start - (was.endsWith('\r\n', start) ? 2 : 1), end, text: '' }
}
