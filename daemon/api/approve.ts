import { claimingFiles, type Verification } from '../model/verification.js'
import { Approver, type Choice, handled, type Outcome, type Pending, SETTLED, type Wanted } from '../queue/approver.js'
import { isProven } from '../queue/queue.js'
import { byPlace } from '../support/collections.js'
import { MemdError, messageOf } from '../support/errors.js'
import type { Coverage } from '../verify/coverage.js'
import { STAMP_RULE } from '../verify/findings.js'
import { countClaims, healthOf } from '../verify/health.js'
import { meterOf } from '../verify/meter.js'
import type { Workspace } from '../verify/workspace.js'
import type { Host } from './host.js'
import { withChangesMade } from './own-change.js'
import { objectionToWording } from './own-wording.js'
import { outdatedPersonal, recheckPersonal } from './personal-audits.js'
import { lapseOf } from './proposals.js'
import { arePersonal, findPending, memberFinder, notQueued, pendingIn } from './queue.js'
import { refresh } from './refresh.js'

export type { Choice }

export interface ApproveParams {
  cwd: string
  /** Each takes its default fix, and the id of a group those of all its members. */
  ids?: string[]
  choices?: Choice[]
  /** Adds every rewrite that is proven by evidence. */
  all?: boolean
  /** False keeps stamps out of the fixes. */
  stamps?: boolean
}

export interface Gain {
  health: [before: number | null, after: number | null]
  coverage: [before: Coverage, after: Coverage]
  misleading: [before: number, after: number]
  /** By how many tokens the always-loaded text has shrunk. */
  recovered: number
}

export interface Approval extends Outcome {
  /** Findings that are still queued. */
  remaining: number
  gain?: Gain
}

/** Re-verifies, then applies. Fixes that collide take turns, with a new verification between. */
export async function approve(host: Host, { cwd, ids = [], choices = [], all = false, stamps = true }: ApproveParams): Promise<Approval> {
  const workspace = await host.workspace(cwd)
  const asked = [...ids.map((id): Choice => ({ id })), ...choices]
  const askedIds = asked.map(({ id }) => id)
  // Read before verifying, which may drop an audit's fix from the queue.
  const stored = pendingIn(workspace, askedIds)
  const needsRepository = all || !arePersonal(stored, askedIds)
  const check = async (): Promise<Verification | undefined> => (needsRepository ? refresh(workspace) : undefined)

  const before = await check()
  const current = pendingIn(workspace, askedIds)
  const approver = new Approver(stamps)
  const {
    ready,
    settled,
    refused: unmade,
  } = await withChangesMade(
    workspace,
    before,
    withGroupsExpanded(asked, stored, current).map((choice): Wanted => ({
      ...choice,
      ...(findPending(stored, choice.id) ?? findPending(current, choice.id) ?? notQueued(choice.id)),
    })),
  )
  approver.want(ready)
  let after = before
  for (;;) {
    if (all) approver.want(pendingIn(workspace).filter(({ entry }) => isProven(entry) && (stamps || entry.finding.rule !== STAMP_RULE)))
    const { waiting } = approver
    await recheckPersonal(host, waiting)
    // A proposal whose proof is gone stays queued, since it may hold again on another branch.
    await approver.refuseWhere(choice =>
      (choice.wording ? objectionToWording(workspace, choice, choice.wording, waiting) : lapseOf(host, choice.entry.finding)).catch(
        messageOf,
      ),
    )
    if (!(await approver.applyRound(pendingIn(workspace, askedIds), new Set(after && claimingFiles(after).map(file => file.path))))) break
    after = await check()
  }
  if (approver.outcome.applied.length > 0) await recheckPersonal(host, outdatedPersonal(host))
  const gain = before && after && after !== before ? gainOf(workspace, before, after) : undefined
  const applied = withSettled(approver.outcome.applied, settled)
  const refused = [...approver.outcome.refused, ...unmade]
  return { applied: applied.toSorted(byPlace), refused: refused.toSorted(byPlace), remaining: pendingIn(workspace).length, gain }
}

/** A finding counts as fixed when the text that takes it along was written, and that may itself have gone with another. */
function withSettled(applied: Outcome['applied'], waiting: Wanted[]): Outcome['applied'] {
  const done = new Set(applied.map(one => one.id))
  const settled = waiting.filter(({ entry, settledBy = '' }) => done.has(settledBy) && !done.has(entry.id))
  return settled.length > 0
    ? withSettled([...applied, ...settled.map(({ entry }) => ({ ...handled(entry), title: SETTLED }))], waiting)
    : applied
}

/** A group means its members of today. One that has none left is refused through those that it had. */
function withGroupsExpanded(choices: Choice[], stored: Pending[], current: Pending[]): Choice[] {
  const [membersNow, membersBefore] = [memberFinder(current), memberFinder(stored)]
  return choices.flatMap(choice => {
    const members = membersNow(choice.id) ?? membersBefore(choice.id)
    if (members && choice.wording)
      throw new MemdError(`${choice.id} is a rename on several lines; give --text the id of one line, as memd queue shows it`)
    return members?.map(id => ({ ...choice, id })) ?? choice
  })
}

function gainOf({ coverage }: Workspace, before: Verification, after: Verification): Gain {
  const [was, now] = [meterOf(before.files, before.claims), meterOf(after.files, after.claims)]
  return {
    health: [healthOf(countClaims(before.claims)), healthOf(countClaims(after.claims))],
    coverage: [coverage.total(before), coverage.total(after)],
    misleading: [was.misleading, now.misleading],
    recovered: Math.max(0, was.always - now.always),
  }
}
