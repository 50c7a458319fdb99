import { hasContrast } from '../markdown/wording.js'
import { hasGrammar, wordsOf } from '../markdown/words.js'
import type { Snapshot } from '../repo/types.js'
import { hasPhrase } from '../support/text.js'
import type { Loss } from './facts.js'
import { Places } from './places.js'
import type { CheckInput } from './types.js'

interface Event {
  commit: number
  name: string
  successor?: string
}

/** Whether the author of this statement could have known of the commit. Rewording an old statement does not make it new. */
export async function dateAgainst(event: Event, input: CheckInput<unknown>, snapshot: Snapshot): Promise<Loss['written']> {
  const { commit, name, successor } = event
  const { file, statement } = input
  const isOlder = (await input.writtenAt(name)) < commit
  if (!snapshot.tracked(file.path)) return isOlder ? 'before' : 'unknown'
  if (!isOlder) return 'after'

  const history = await snapshot.history()
  const places = Places.of(name, await history.textWith(file.path, name, commit - 1))
  const [old, added] = [places.lines, places.fewestLacking(wordsOf(statement.words))]
  const hasSuccessor = (text: string): boolean => namesSuccessor(text, name, successor)
  if (!added || (hasSuccessor(statement.text) && !old.some(hasSuccessor))) return 'after'
  if (added.length === 0) return 'before'

  const keptIn = (text: string | undefined): number => {
    const lines = new Set(Places.of(name, text).lines)
    return old.filter(line => lines.has(line)).length
  }
  const isAnotherStatement = keptIn(await snapshot.read(file.path)) === old.length
  const wasRewordedWithIt = keptIn(await history.textWith(file.path, name, commit)) < old.length && added.length > 1
  // New words may look back. Cues are known only in English.
  const mayLookBack =
    hasContrast(added.join(' ')) || (statement.isProse && (/\d/.test(added.join()) || (added.length > 1 && !hasGrammar(statement.words))))
  return isAnotherStatement || wasRewordedWithIt || mayLookBack ? 'after' : 'before'
}

export function namesSuccessor(text: string, name: string, successor: string | undefined): boolean {
  if (successor === undefined) return false
  // Either may be a part of the other.
  return hasPhrase(successor.includes(name) ? text : text.replaceAll(name, ' '), successor)
}
