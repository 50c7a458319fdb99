import type { Outcome } from '../model/claim.js'
import type { Snapshot } from '../repo/types.js'
import { inferred, stale } from './outcomes.js'
import type { Question } from './types.js'

/**
 * The contradiction for something that was lost in `step`, unless the author knew of the loss. No list of phrases
 * catches every way to tell of the past, but history does: the words have a contrast in them, and came with the loss or after it.
 */
export async function unlessInHindsight(outcome: Outcome, step: number, question: Question<unknown>, snapshot: Snapshot): Promise<Outcome> {
  if (question.contrast === undefined || !snapshot.tracked(question.file.path)) return outcome
  const knew = (await question.writtenAt()) >= step || (await question.writtenAt(question.contrast)) >= step
  return knew ? stale(...outcome.evidence, inferred('the sentence was written with or after that change, and may tell of it')) : outcome
}
