import { type CodeAction, CodeActionKind, type CodeActionParams, type TextEdit, type WorkspaceEdit } from 'vscode-languageserver'
import type { CheckedFile } from '../../daemon/api/editor/checker.js'
import { type QuickFix, quickFixesAt } from '../../daemon/api/editor/quick-fixes.js'
import type { Positions } from './positions.js'
import { plainLine } from './text.js'

/** With a `version`, the editor refuses an edit to a text that has changed since. Not every editor takes one. */
export async function codeActionsAt(
  checked: CheckedFile,
  { textDocument: { uri }, range, context }: CodeActionParams,
  positions: Positions,
  version: number | undefined,
): Promise<CodeAction[]> {
  // An editor that fixes on save asks for other kinds, and nothing may change without the user's own choice.
  if (context.only?.every(kind => kind !== CodeActionKind.QuickFix && kind !== CodeActionKind.Empty)) return []
  const { single, allProven } = await quickFixesAt(checked, { start: positions.offsetAt(range.start), end: positions.offsetAt(range.end) })
  const editOf = (edits: TextEdit[]): WorkspaceEdit =>
    version === undefined ? { changes: { [uri]: edits } } : { documentChanges: [{ textDocument: { uri, version }, edits }] }
  const actionOf = (fix: QuickFix): CodeAction => ({
    title: plainLine(fix.title.replace(/^\w/, first => first.toUpperCase())),
    kind: CodeActionKind.QuickFix,
    diagnostics: context.diagnostics.filter(({ code }) => fix.ids.includes(String(code))),
    isPreferred: fix.proven && fix !== allProven,
    edit: editOf(fix.edits.map(edit => ({ range: positions.ofSpan(edit), newText: edit.text }))),
  })
  return [...single, ...(allProven ? [allProven] : [])].map(actionOf)
}
