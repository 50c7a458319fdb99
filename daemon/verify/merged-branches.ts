import type { RecordingSnapshot } from '../engine/snapshot.js'
import { hasPhrase } from '../support/text.js'

/** A branch merged into a branch that was merged into a third. */
const MAX_DEPTH = 3

export interface MergedBranchCheck<Result> {
  /** The memory file, and the text of the claim in it. */
  file: string
  text: string
  /** It must read history only through the snapshot that it is given, because each view numbers the commits its own way. */
  check: (snapshot: RecordingSnapshot) => Promise<Result>
  /** Whether the result needs no second look. */
  isSettled: (result: Result) => boolean
  /** Whether a result from a branch replaces the first one. */
  isBetter: (result: Result) => boolean
}

/**
 * On the first-parent line, text that came in by a merge seems written with or after every loss up to that merge.
 * So a check that history left open is run again on the line of the branch on which the text was really written.
 */
export async function checkThroughMerges<Result>(snapshot: RecordingSnapshot, claim: MergedBranchCheck<Result>): Promise<Result> {
  const first = await claim.check(snapshot)
  if (claim.isSettled(first) || !snapshot.hasReadHistory || !snapshot.tracked(claim.file)) return first
  // An abridged anchor has no date. To ask for one would tie the claim to every commit.
  if (!hasPhrase((await snapshot.read(claim.file)) ?? '', claim.text)) return first

  const writtenIn = async (view: RecordingSnapshot): Promise<number> => (await view.history()).writtenAt(claim.file, claim.text)
  let [view, written] = [snapshot, await writtenIn(snapshot)]
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const branch = await view.throughMerge(written)
    if (!branch) break
    view = branch.view
    written = await writtenIn(view)
    // The merge itself wrote it, as when a conflict is resolved.
    if (written >= branch.merge) break
    // With no change between the writing and the merge, the first check saw the same files.
    if (written >= branch.lastChange) continue
    const result = await claim.check(view)
    if (claim.isBetter(result)) return result
  }
  return first
}
