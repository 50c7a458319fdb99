import type { Verification } from '../model/verification.js'
import { type HeadMove, lastCommitMove } from '../repo/git/head-move.js'
import type { Reusable } from '../verify/commit-baseline.js'
import type { Workspace } from '../verify/workspace.js'

/* Git logs a commit before it starts the hook. So the daemon can do most of the hook's work while Node is still starting. */

interface HeadStart {
  reusable: Reusable
  newlyBroken?: Verification
}

/** It rests on the untracked files of the moment, so a hook that comes later does without it. */
const VALID_MS = 1000
const latest = new WeakMap<Workspace, { move: HeadMove; work?: Promise<HeadStart | undefined> }>()

/** Call it when the reflog has changed. It never fails, since the hook would meet the failure again. */
export async function startAhead(workspace: Workspace): Promise<void> {
  const move = lastCommitMove(workspace.location)
  if (!move || isSame(latest.get(workspace)?.move, move)) return
  const started: { move: HeadMove; work?: Promise<HeadStart | undefined> } = { move, work: workOn(workspace, move).catch(() => undefined) }
  latest.set(workspace, started)
  await started.work
  setTimeout(() => (started.work = undefined), VALID_MS).unref()
}

export async function takeHeadStart(workspace: Workspace, move: HeadMove): Promise<HeadStart | undefined> {
  const started = latest.get(workspace)
  // The watcher's event may come after the hook, and must not start the same work again.
  latest.set(workspace, { move })
  return isSame(started?.move, move) ? started?.work : undefined
}

async function workOn(workspace: Workspace, move: HeadMove): Promise<HeadStart> {
  const reusable = await workspace.baselines.reusableFor(move)
  // Otherwise it takes `git status`, and git may not have moved the branch yet.
  const isPossible = reusable.untracked && !reusable.isUntouched
  return { reusable, newlyBroken: isPossible ? await workspace.brokenSince(move.before, move.after, reusable) : undefined }
}

function isSame(one: HeadMove | undefined, { before, after }: HeadMove): boolean {
  return one?.before === before && one.after === after
}
