import { batched, type BatchSize } from '../../../reader/batches.js'
import { compareText, groupBy } from '../../../support/collections.js'
import { digest } from '../../../support/hash.js'
import type { Entry } from '../types.js'
import { distinctEntries, keyOf } from './ids.js'

/** As many entries as a reader can hold in mind at once. */
export interface EntrySet {
  id: string
  entries: Entry[]
}

/** The entries of `own` are compared with those of `set`, which may be the same. */
export interface Meeting {
  own: EntrySet
  set: EntrySet
}

const SET_SIZE: BatchSize = { items: 100, characters: 20_000 }
/** The number of meetings grows with the square of this. */
const MOST_COMPARED = 1000

/**
 * Any two entries that an agent loads together come face to face in one of these. They follow from the entries alone,
 * so an answer's id tells what the reader was shown.
 */
export function meetingsOf(entries: Entry[]): Meeting[] {
  const distinct = distinctEntries(entries)
  const global = distinct.filter(({ file }) => file.tier === 'global')
  const projects = groupBy(
    distinct.filter(({ file }) => file.tier === 'project'),
    ({ file }) => file,
  )
  return (projects.size === 0 ? [[]] : [...projects.values()]).flatMap(project => {
    const sets = batched(newest([...global, ...project]), SET_SIZE, ({ text }) => text.length).map(own => ({
      id: digest(...own.map(keyOf)),
      entries: own,
    }))
    return sets.flatMap(own => sets.map(set => ({ own, set })))
  })
}

/** An entry with no date is part of the profile, which does not age. */
function newest(entries: Entry[]): Entry[] {
  const kept = new Set(entries.toSorted((a, b) => compareText(b.date ?? '9', a.date ?? '9')).slice(0, MOST_COMPARED))
  return entries.filter(entry => kept.has(entry))
}
