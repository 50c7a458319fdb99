import type { Outcome } from '../model/claim.js'
import type { Snapshot } from '../repo/types.js'
import { inferred, stale } from './outcomes.js'
import type { CheckInput } from './types.js'

/**
 * The contradiction for something that was lost in `commit`, unless the author knew of the loss. No list of phrases
 * catches every way to tell of the past, but history does: the words have a contrast in them, and came with the loss or after it.
 */
export async function unlessInHindsight(
  outcome: Outcome,
  commit: number,
  input: CheckInput<unknown>,
  snapshot: Snapshot,
): Promise<Outcome> {
  if (input.contrast === undefined || !snapshot.tracked(input.file.path)) return outcome
  const knew = (await input.writtenAt()) >= commit || (await input.writtenAt(input.contrast)) >= commit
  const doubt = stale(...outcome.evidence, inferred('the sentence was written with or after that change, and may tell of it'))
  return knew ? { ...doubt, suspect: true } : outcome
}
