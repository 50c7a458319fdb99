import { hasContrast } from '../markdown/wording.js'
import { hasGrammar, wordsOf } from '../markdown/words.js'
import type { Snapshot } from '../repo/types.js'
import { hasPhrase, phrasePattern } from '../support/text.js'
import type { Loss } from './facts.js'
import type { CheckInput } from './types.js'

interface Event {
  commit: number
  name: string
  successor?: string
}

/** A wrapped sentence reaches this far beyond the line that has the name. */
const LINES_AROUND = 4

/** Whether the author of this statement could have known of the commit. Rewording an old statement does not make it new. */
export async function dateAgainst(event: Event, input: CheckInput<unknown>, snapshot: Snapshot): Promise<Loss['written']> {
  const { commit, name, successor } = event
  const { file, statement } = input
  const isOlder = (await input.writtenAt(name)) < commit
  if (!snapshot.tracked(file.path)) return isOlder ? 'before' : 'unknown'
  if (!isOlder) return 'after'

  const history = await snapshot.history()
  const old = placesOf(name, await history.textWith(file.path, name, commit - 1))
  const words = wordsOf(statement.words)
  const [added] = old.map(({ around }) => words.filter(word => !around.has(word))).sort((a, b) => a.length - b.length)
  const hasSuccessor = (text: string): boolean => namesSuccessor(text, name, successor)
  if (!added || (hasSuccessor(statement.text) && !old.some(({ line }) => hasSuccessor(line)))) return 'after'
  if (added.length === 0) return 'before'

  const keptIn = (text: string | undefined): number => {
    const lines = new Set(placesOf(name, text).map(({ line }) => line))
    return old.filter(({ line }) => lines.has(line)).length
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

function placesOf(name: string, text = ''): { line: string; around: Set<string> }[] {
  const pattern = phrasePattern(name)
  const lines = text.split(/\r\n|\r|\n/)
  return lines.flatMap((line, at) => {
    if (!line.includes(name) || !pattern.test(line)) return []
    return [{ line: line.trim(), around: new Set(wordsOf(lines.slice(Math.max(0, at - LINES_AROUND), at + LINES_AROUND + 1).join(' '))) }]
  })
}
