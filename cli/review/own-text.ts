import type { QueuedFix } from '../../daemon/api/queue.js'
import type { Context } from '../command.js'
import { renderDiff } from '../render/diff.js'
import { place } from '../render/findings.js'
import { withProgress } from '../render/progress.js'
import { ask, confirm } from '../render/prompt.js'
import { say } from '../render/setup.js'
import { print, style, visible } from '../render/terminal.js'
import { wrap } from '../render/wrap.js'
import type { Decisions } from './decisions.js'
import { editCopy } from './editor.js'

/* Text that the user writes, at the prompt or in their editor. It settles the other findings on its lines too. */

/** `fixes` are all that the review has. */
export async function rewordLine({ api, cwd }: Context, fix: QueuedFix, fixes: QueuedFix[], decisions: Decisions): Promise<void> {
  const { id, lineText: was } = fix
  if (was === undefined) return print('This finding has no line of its own to edit.')
  print(...wrap(`Edit ${place(fix)} and press Enter. Left as it is, or empty, it changes nothing.`).map(style.dim))
  for (let draft = visible(decisions.lineAfter(fix)); ;) {
    const text = await ask('>', draft)
    if (!text?.trim() || text === draft) return
    const wording = { text, was }
    const { objection } = await withProgress('Verifying', api.call('checkWording', { cwd, id, wording }))
    if (objection === undefined) {
      print(`  ${place(fix)} will read:`, ...wrap(visible(text), '    + ', '      ').map(style.green))
      return decisions.take(fix, { choice: { wording }, written: [text] }, onLines(fixes, fix.file, [fix.line]))
    }
    say('bad', objection)
    draft = text
  }
}

/** A second visit to a file goes on from the first. */
export async function editFile({ api, cwd }: Context, fix: QueuedFix, fixes: QueuedFix[], decisions: Decisions): Promise<void> {
  const earlier = decisions.editOf(fix.file)
  const was = earlier?.was ?? (await api.call('textToEdit', { cwd, id: fix.id })).text
  const start = earlier?.text ?? was
  for (let text = start; ;) {
    text = editCopy(fix.file, text, lineIn(text, fix))
    const { diff, lines, written, objection } = await withProgress('Verifying', api.call('checkEdit', { cwd, id: fix.id, was, text }))
    if (text === start || (!earlier && objection === undefined && lines.length + written.length === 0))
      return print(`${visible(fix.file)} is unchanged.`)
    print(...renderDiff(diff, '    '))
    if (objection === undefined) {
      const covered = onLines(fixes, fix.file, lines)
      const owner = earlier?.fix ?? (covered.some(other => other.id === fix.id) ? fix : (covered[0] ?? fix))
      return decisions.take(owner, { choice: { change: { kind: 'edit', was, text } }, written }, covered)
    }
    say('bad', objection)
    if (!(await confirm('Open it again? If not, this edit is dropped.', true))) return
  }
}

/** An audit's finding only starts on its line, and is about a section or the file. */
function onLines(fixes: QueuedFix[], file: string, lines: number[]): QueuedFix[] {
  return fixes.filter(fix => fix.file === file && lines.includes(fix.line) && ['verify', 'reader', 'agent'].includes(fix.origin))
}

/** An earlier edit may have moved the finding's line. */
function lineIn(text: string, { line, lineText }: QueuedFix): number {
  const same = text.split(/\r\n|\r|\n/).flatMap((one, index) => (one === lineText ? [index + 1] : []))
  return same.sort((a, b) => Math.abs(a - line) - Math.abs(b - line))[0] ?? line
}
