import { cached } from '../../../support/collections.js'
import { digest } from '../../../support/hash.js'
import type { Entry } from '../types.js'

const keys = new WeakMap<Entry, string>()

/** Changes with the entry's line, and not with its place in the file. */
export function keyOf(entry: Entry): string {
  return cached(keys, entry, () => digest(entry.file.path, entry.source.replace(/\r\n?/g, '\n')))
}

/** Of the question whether the entry holds: by the code, or with `context` by what the user has said. */
export function readingId(entry: Entry, context?: string): string {
  return idOf(context === undefined ? 'e' : 'u', keyOf(entry), context ?? '')
}

/** Of the question what the entry repeats or opposes in one set of entries. */
export function comparisonId(entry: Entry, set: string): string {
  return idOf('d', keyOf(entry), set)
}

/** Identical lines are one question. */
export function distinctEntries(entries: Entry[]): Entry[] {
  const first = new Map(entries.toReversed().map(entry => [keyOf(entry), entry]))
  return entries.filter(entry => first.get(keyOf(entry)) === entry)
}

/** Longer than other ids, since a large memory makes thousands of questions. */
function idOf(prefix: string, ...parts: string[]): string {
  return `${prefix}-${digest(...parts).slice(0, 10)}`
}
