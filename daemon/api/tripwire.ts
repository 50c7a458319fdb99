import type { Verification } from '../model/verification.js'
import { groupIdOf } from '../queue/groups.js'
import { queueOf } from '../queue/queue.js'
import { type Lapse, lapsesIn, stillLapsed } from '../reader/statements/lapses.js'
import { type GitHook, type HeadMove, headMoveOf } from '../repo/git/head-move.js'
import { operationInProgress } from '../repo/git/worktrees.js'
import { byPlace } from '../support/collections.js'
import { digest } from '../support/hash.js'
import { findingOf, objectionTo } from '../verify/findings.js'
import type { Reusable } from '../verify/commit-baseline.js'
import type { Workspace } from '../verify/workspace.js'
import { takeHeadStart } from './head-start.js'
import type { Host } from './host.js'
import { type BrokenClaim, hasNews, keepTrip, type Trip, unprintedTrips } from './late-warnings.js'
import { payRefresh } from './owed-refresh.js'
import { lineReader, undismissed } from './refresh.js'

export interface TripwireParams {
  cwd: string
  hook: GitHook
  /** As git gave them to the hook. */
  args: string[]
}

/** The claims and readings that the git operation behind a hook newly broke, then those of earlier ones that no hook has printed and are still false. */
export async function tripwire(host: Host, { cwd, hook, args }: TripwireParams): Promise<Trip[]> {
  const workspace = await host.workspace(cwd)
  const move = await headMoveOf(workspace.location, hook, args)
  if (!move) return []
  const key = digest(workspace.root, move.before, move.after)
  const { reusable, newlyBroken } = (await takeHeadStart(workspace, move)) ?? { reusable: await workspace.baselines.reusableFor(move) }
  const broken = reusable.isUntouched
    ? []
    : brokenIn(workspace, newlyBroken ?? (await workspace.brokenSince(move.before, move.after, reusable)))
  // A store of readings that cannot be opened must not cost the warning about a false line.
  const lapses = await lapsesIn(workspace, move).catch(() => [])
  const own = { key, broken, lapses: worthTelling(workspace, lapses, broken), falseAt: move.after }
  if (hasNews(own)) keepTrip(workspace, own)

  const trips = [own]
  for (const late of unprintedTrips(workspace).filter(trip => trip.key !== key)) {
    const renewed = {
      ...late,
      broken: await stillBroken(workspace, late, move, reusable),
      lapses: await stillLapsed(workspace, late.lapses, move.after),
      falseAt: move.after,
    }
    keepTrip(workspace, renewed)
    trips.push(renewed)
  }
  return trips.filter(hasNews)
}

/** A statement with a broken claim has its line already. */
function worthTelling(workspace: Workspace, lapses: Lapse[], broken: BrokenClaim[]): Lapse[] {
  const queue = queueOf(workspace)
  const isTold = ({ file, line, endLine }: Lapse): boolean =>
    broken.some(claim => claim.file === file && line <= claim.line && claim.line <= endLine)
  return lapses.filter(lapse => !isTold(lapse) && !queue.isDismissed({ ...lapse, fingerprint: '' })).sort(byPlace)
}

async function stillBroken(workspace: Workspace, { broken, falseAt }: Trip, move: HeadMove, reusable: Reusable): Promise<BrokenClaim[]> {
  const { dismissals } = queueOf(workspace)
  if (broken.length === 0) return []
  if (reusable.isUntouched && falseAt === move.before) return broken.filter(claim => !dismissals.has(claim))
  const nameOf = ({ file, type, anchor }: BrokenClaim): string => [file, type, anchor].join('\0')
  const names = new Set(broken.map(nameOf))
  return brokenIn(workspace, await workspace.verifyCommit(move.after, reusable)).filter(claim => names.has(nameOf(claim)))
}

function brokenIn(workspace: Workspace, verification: Verification): BrokenClaim[] {
  const lineOf = lineReader(verification)
  return undismissed(workspace, verification).map(claim => {
    const { id, fingerprint, file, line, rename } = findingOf(claim, lineOf(claim.file, claim.line))
    return {
      id,
      fingerprint,
      file,
      line,
      type: claim.type,
      anchor: claim.anchor,
      because: objectionTo(claim),
      group: rename && groupIdOf(rename),
    }
  })
}

/** Brings the queue up to date, except in the middle of an operation. Git runs the last hook of one before it clears its marks. */
export async function refreshAfterHook(host: Host, { cwd, hook, args }: TripwireParams): Promise<void> {
  const workspace = await host.workspace(cwd)
  if (operationInProgress(workspace.location) && !(await headMoveOf(workspace.location, hook, args))) return
  await payRefresh(workspace)
  await workspace.keepBaseline()
}
