import { globalFile } from '../personal/ltm/locate.js'
import { namesProject } from '../personal/shared/project.js'
import { checkNewText } from '../reader/proposal/review.js'
import { type CheckedClaim, isUnfitToWrite } from '../model/claim.js'
import type { Replacement } from '../model/finding.js'
import type { Verification } from '../model/verification.js'
import type { Choice, Pending } from '../queue/approver.js'
import type { QueueEntry } from '../queue/queue.js'
import { relocate } from '../queue/relocate.js'
import { rewording } from '../queue/wording.js'
import type { Workspace } from '../verify/workspace.js'
import type { Host } from './host.js'
import { reachOf } from './proposals.js'
import { findPending, notQueued, pendingIn } from './queue.js'
import { dismissalTest } from './refresh.js'

type Wording = NonNullable<Choice['wording']>

/** What is false in the user's own text for a finding's line; undefined if nothing is, or if the fixes `alongside` will mend it. */
export async function objectionToWording(
  workspace: Workspace,
  { queue, entry }: Pending,
  { text, was }: Wording,
  alongside: QueueEntry[] = [],
): Promise<string | undefined> {
  const operation = rewording(queue, entry, was ?? entry.lineText, text).operations[0] as Replacement
  // What one repository lacks says nothing about advice for all of them.
  if (operation.file === globalFile(workspace.paths) && !namesProject(text, workspace.location)) return undefined
  const file = (await reachOf(workspace)).memory.find(one => one.path === entry.finding.file)
  const start = file && relocate(file.document.text, operation)
  // A line that is no longer there is refused when the fix is planned.
  if (!file || start === undefined) return undefined

  const others = new Set(alongside.filter(other => other.id !== entry.id).map(other => other.finding.id))
  const { claims } = await workspace.verify()
  const mended = new Set(
    claims.filter(claim => others.has(claim.id) && claim.line === entry.finding.line && claim.correction).map(claim => claim.anchor),
  )
  const falseIn = (verification: Verification): CheckedClaim[] => {
    const isDismissed = dismissalTest(workspace, verification)
    return verification.claims.filter(claim => isUnfitToWrite(claim) && !isDismissed(claim) && !mended.has(claim.anchor))
  }
  const { faults } = await checkNewText(file, { start, end: start + operation.expected.length, text }, workspace, falseIn)
  return faults.length > 0 ? faults.join('; ') : undefined
}

/** Lets a prompt object while the user can still mend what they typed. */
export async function checkWording(
  host: Host,
  { cwd, id, wording }: { cwd: string; id: string; wording: Wording },
): Promise<{ objection?: string }> {
  const workspace = await host.workspace(cwd)
  return { objection: await objectionToWording(workspace, findPending(pendingIn(workspace, [id]), id) ?? notQueued(id), wording) }
}
