import { displayPath } from '../../config/paths.js'
import { parseDocument } from '../markdown/document.js'
import { readFrontmatter } from '../markdown/frontmatter.js'
import { generatedBlockAt } from '../markdown/generated.js'
import { mergeConflictsOf } from '../markdown/merge-conflict.js'
import type { Document } from '../model/document.js'
import { cached, groupBy } from '../support/collections.js'
import { UNREADABLE } from '../support/encoding.js'
import { MemdError } from '../support/errors.js'
import { writeObstacle } from '../support/files.js'
import { dataIn, type Syntax, syntaxOf } from '../support/syntax.js'
import { type Draft, type Edit, splice } from './drafts.js'
import type { Territory } from './guard.js'
import type { PlannedEdit } from './plan.js'

/* What keeps an edit that fits its file from being written. Every fix passes here, whoever made it. */

interface Target {
  unwritable?: string
  document: Document
  syntax: Syntax
}

const targets = new WeakMap<Draft, Target>()

/** Throws an error that names the file and the cause. */
export function assertHarmless(plan: PlannedEdit[], { root, paths }: Territory): void {
  for (const [draft, edits] of groupBy(plan, edit => edit.draft)) {
    const { file, text = '' } = draft
    const target = cached(targets, draft, () => ({
      unwritable: writeObstacle(file),
      document: parseDocument(text),
      syntax: syntaxOf(file, text),
    }))
    const obstacle = target.unwritable ?? conflictIn(target, edits) ?? generatorOf(target, edits) ?? damageBy(target, edits)
    if (obstacle) throw new MemdError(`${displayPath(file, root, paths)} ${obstacle}`)
  }
}

function conflictIn({ document }: Target, edits: Edit[]): string | undefined {
  const conflict = mergeConflictsOf(document).find(
    one => !one.isInFence || edits.some(edit => one.start < edit.end && edit.start < one.end),
  )
  return conflict && `has an unresolved merge conflict at line ${conflict.line}; resolve it first`
}

function generatorOf({ document }: Target, edits: Edit[]): string | undefined {
  const block = edits.map(edit => generatedBlockAt(document, edit)).find(Boolean)
  return block && `is generated at that place, so the change would be lost; make it in ${block.source ?? 'what the text is made from'}`
}

function damageBy({ document, syntax }: Target, edits: Edit[]): string | undefined {
  if (edits.some(edit => edit.text.includes(UNREADABLE))) return 'would get a character that could not be read; save its source as UTF-8'
  const { text, frontmatter } = document
  const after = (): string => splice(text, edits).text
  if (dataIn(syntax, text) !== undefined && after() !== '' && dataIn(syntax, after()) === undefined)
    return `would no longer be valid ${syntax.toUpperCase()}`
  if (!frontmatter || frontmatter.error || edits.every(edit => edit.start >= frontmatter.end) || after() === '') return undefined
  const edited = readFrontmatter(after())
  return !edited || edited.error || (edited.isLoose && !frontmatter.isLoose)
    ? 'would no longer have valid YAML as its frontmatter'
    : undefined
}
