/** The share of one core that looking for lost events may take, and the shortest wait between two looks. */
const WITH_EVENTS = { share: 0.001, shortestMs: 30_000 }
const WITHOUT_EVENTS = { share: 0.05, shortestMs: 2000 }
const LONGEST_MS = 10 * 60_000

/** `costMs` is what one look at this worktree takes. */
export function reconcileDelay(costMs: number, worktrees: number, degraded: boolean): number {
  const { share, shortestMs } = degraded ? WITHOUT_EVENTS : WITH_EVENTS
  return Math.min(LONGEST_MS, Math.max(shortestMs, (costMs * worktrees) / share))
}
