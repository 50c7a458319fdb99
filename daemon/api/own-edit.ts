import { globalFile } from '../personal/ltm/locate.js'
import { namesProject } from '../personal/shared/project.js'
import { type CheckedClaim, isUnfitToWrite } from '../model/claim.js'
import type { Verification } from '../model/verification.js'
import type { Pending } from '../queue/approver.js'
import { Drafts } from '../queue/drafts.js'
import { type EditedText, editedText, linesOf } from '../queue/edited-text.js'
import { absolutePath, readLines } from '../queue/lines.js'
import { optionOf } from '../queue/view.js'
import { checkNewText } from '../reader/proposal/review.js'
import { MemdError } from '../support/errors.js'
import type { Workspace } from '../verify/workspace.js'
import type { Host } from './host.js'
import { reachOf } from './proposals.js'
import { findPending, notQueued, pendingIn } from './queue.js'
import { dismissalTest } from './refresh.js'

/* The user's editor works on a copy, so that what they write there is checked, applied and undone like any fix. */

interface Versions {
  was: string
  text: string
}

export interface CheckedEdit {
  diff: string
  /** The numbers of the lines that are changed or gone. */
  lines: number[]
  /** The lines that the user wrote. */
  written: string[]
  objection?: string
}

/** The whole file in which a finding stands. */
export async function textToEdit(host: Host, { cwd, id }: { cwd: string; id: string }): Promise<{ text: string }> {
  const { queue, entry } = queuedIn(await host.workspace(cwd), id)
  const text = readLines(entry.finding.file, queue.home).join('')
  if (text === '') throw new MemdError(`${entry.finding.file} has no text that can be edited`)
  return { text }
}

export async function checkEdit(host: Host, { cwd, id, ...versions }: Versions & { cwd: string; id: string }): Promise<CheckedEdit> {
  const workspace = await host.workspace(cwd)
  const pending = queuedIn(workspace, id)
  const edited = editOf(pending, versions)
  const { diff, problem } = optionOf(pending.entry, edited.fix, new Drafts(), pending.queue)
  const objection = problem ?? (await objectionToEdit(workspace, pending, edited))
  return { diff, lines: edited.oldLines, written: writtenIn(edited), objection }
}

export function editOf({ queue, entry }: Pending, { was, text }: Versions): EditedText {
  return editedText(absolutePath(entry.finding.file, queue.home), was, text)
}

/** What is false in the lines that the user wrote. The others are not theirs to answer for. */
export async function objectionToEdit(workspace: Workspace, { queue, entry }: Pending, edited: EditedText): Promise<string | undefined> {
  const isGlobal = absolutePath(entry.finding.file, queue.home) === globalFile(workspace.paths)
  // What one repository lacks says nothing about advice for all of them.
  if (edited.newLines.length === 0 || (isGlobal && !namesProject(writtenIn(edited).join('\n'), workspace.location))) return undefined
  const file = (await reachOf(workspace)).memory.find(one => one.path === entry.finding.file)
  if (!file) return undefined
  const falseIn = (verification: Verification): CheckedClaim[] => {
    const isDismissed = dismissalTest(workspace, verification)
    return verification.claims.filter(claim => edited.newLines.includes(claim.line) && isUnfitToWrite(claim) && !isDismissed(claim))
  }
  const { faults } = await checkNewText(file, { start: 0, end: file.document.text.length, text: edited.result }, workspace, falseIn)
  return faults.length > 0 ? faults.join('; ') : undefined
}

function writtenIn({ result, newLines }: EditedText): string[] {
  const lines = linesOf(result)
  return newLines.map(line => lines[line - 1] ?? '')
}

function queuedIn(workspace: Workspace, id: string): Pending {
  return findPending(pendingIn(workspace, [id]), id) ?? notQueued(id)
}
