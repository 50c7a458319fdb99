import { cached, compareText } from '../../support/collections.js'
import { type Relation, relationOf } from '../../markdown/similarity.js'
import type { Statement } from '../../markdown/statement.js'

export interface Pair<Note> {
  relation: Exclude<Relation, 'different'>
  /** In the order in which the notes were given. */
  first: Note
  second: Note
}

const KEY_TERMS = 5
const NOTES_PER_KEY = 12

/**
 * For each note, the earliest one that says the same and the earliest that says the opposite. A note meets only a
 * bounded number of others, those that share two of its rarest terms, so the work grows as the number of notes does.
 */
export function relatedPairs<Note extends { statement: Statement }>(
  notes: Note[],
  mayPair: (a: Note, b: Note) => boolean = () => true,
): Pair<Note>[] {
  const frequency = new Map<string, number>()
  for (const { statement } of notes) for (const term of statement.terms) frequency.set(term, (frequency.get(term) ?? 0) + 1)

  const earlier = new Map<string, number[]>()
  return notes.flatMap((second, at) => {
    const lists = keysOf(second.statement, frequency).map(key => cached(earlier, key, () => []))
    const found = new Map<Relation, Pair<Note>>()
    for (const index of [...new Set(lists.flat())].sort((a, b) => a - b)) {
      const first = notes[index]
      const relation = first && mayPair(first, second) ? relationOf(first.statement, second.statement) : 'different'
      if (first && relation !== 'different' && !found.has(relation)) found.set(relation, { relation, first, second })
    }
    for (const list of lists) if (list.length < NOTES_PER_KEY) list.push(at)
    return [...found.values()]
  })
}

function keysOf({ terms }: Statement, frequency: Map<string, number>): string[] {
  const countOf = (term: string): number => frequency.get(term) ?? 0
  const common = [...terms].filter(term => countOf(term) > 1).sort((a, b) => countOf(a) - countOf(b) || compareText(a, b))
  const rarest = common.slice(0, KEY_TERMS)
  return [common.join(' '), ...rarest.flatMap((term, at) => rarest.slice(at + 1).map(other => `${term} ${other}`))]
}
