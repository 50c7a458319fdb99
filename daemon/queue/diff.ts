import path from 'node:path'
import { structuredPatch } from 'diff'
import { displayPath } from '../../config/paths.js'
import { groupBy } from '../support/collections.js'
import { withCredentialsMasked } from '../support/credentials.js'
import { wholeLines } from '../support/edits.js'
import { type Draft, splice } from './drafts.js'
import type { Territory } from './guard.js'
import type { PlannedEdit } from './plan.js'

/** A unified diff of the plan, with one line of context. */
export function diffOf(plan: PlannedEdit[], { root, paths }: Territory): string {
  return [...groupBy(plan, edit => edit.draft)]
    .map(([draft, edits]) => {
      const name = displayPath(draft.file, root, paths)
      const side = (prefix: string, exists: boolean): string =>
        !exists ? '/dev/null' : path.isAbsolute(name) || name.startsWith('~/') ? name : prefix + name
      const stays = edits.every(edit => edit.operation.kind !== 'delete')
      return [
        `--- ${side('a/', draft.text !== undefined)}`,
        `+++ ${side('b/', stays)}`,
        ...hunksOf(draft, edits).map(withCredentialsMasked),
        '',
      ].join('\n')
    })
    .join('')
}

/** Compares only the lines around the edits, since a file may have hundreds of fixes. */
function hunksOf({ text: source = '' }: Draft, edits: PlannedEdit[]): string[] {
  const touched = wholeLines(source, { start: Math.min(...edits.map(edit => edit.start)), end: Math.max(...edits.map(edit => edit.end)) })
  const start = touched.start < 2 ? 0 : source.lastIndexOf('\n', touched.start - 2) + 1
  const before = source.slice(start, source.indexOf('\n', touched.end) + 1 || source.length)
  const after = splice(
    before,
    edits.map(edit => ({ text: edit.text, start: edit.start - start, end: edit.end - start })),
  ).text
  let skipped = 0
  for (let at = source.indexOf('\n'); at >= 0 && at < start; at = source.indexOf('\n', at + 1)) skipped++
  const range = (first: number, count: number): string => `${first + skipped - (count === 0 ? 1 : 0)},${count}`
  return structuredPatch('', '', before, after, '', '', { context: 1 }).hunks.flatMap(hunk => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ])
}
