import type { Approval, Choice } from '../daemon/api/approve.js'
import type { Context } from './command.js'
import { withProgress } from './render/progress.js'

/** Applies them as one approval, so that one undo covers them. With none, nothing is verified or touched. */
export async function applyChoices({ api, cwd }: Context, choices: Choice[]): Promise<Approval> {
  return choices.length > 0 ? withProgress('Applying', api.call('approve', { cwd, choices })) : { applied: [], refused: [], remaining: 0 }
}
