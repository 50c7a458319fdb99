import { type GitHook, headMoveOf } from '../repo/head-move.js'
import { operationInProgress } from '../repo/worktrees.js'
import { digest } from '../support/hash.js'
import { objectionTo } from '../verify/findings.js'
import type { Host } from './host.js'
import { payRefresh } from './owed-refresh.js'
import { undismissed } from './refresh.js'

export interface TripwireParams {
  cwd: string
  hook: GitHook
  /** As git gave them to the hook. */
  args: string[]
}

export interface BrokenClaim {
  file: string
  line: number
  anchor: string
  /** Completes "says `anchor`, but …". */
  because: string
}

export interface Trip {
  /** Names the pair of commits, which several hooks may ask about. */
  key: string
  broken: BrokenClaim[]
}

/** The claims that the git operation behind a hook newly broke, or null if there are none. It stores nothing. */
export async function tripwire(host: Host, { cwd, hook, args }: TripwireParams): Promise<Trip | null> {
  const workspace = await host.workspace(cwd)
  const move = await headMoveOf(workspace.location, hook, args)
  if (!move) return null
  const headstart = await workspace.footprints.headstartFor(move)
  if (headstart.isUntouched) return null
  const claims = undismissed(workspace, await workspace.brokenSince(move.before, move.after, headstart))
  const broken = claims.map(claim => ({ file: claim.file, line: claim.line, anchor: claim.anchor, because: objectionTo(claim) }))
  return broken.length > 0 ? { key: digest(workspace.root, move.before, move.after), broken } : null
}

/** Brings the queue up to date, except in the middle of an operation. Git runs the last hook of one before it clears its marks. */
export async function refreshAfterHook(host: Host, { cwd, hook, args }: TripwireParams): Promise<void> {
  const workspace = await host.workspace(cwd)
  if (operationInProgress(workspace.location) && !(await headMoveOf(workspace.location, hook, args))) return
  await payRefresh(workspace)
  await workspace.leaveFootprint()
}
