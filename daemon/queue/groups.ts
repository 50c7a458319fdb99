import type { Finding } from '../model/finding.js'
import { groupBy } from '../support/collections.js'
import { shortId } from '../support/hash.js'
import { findByPrefix } from '../support/ids.js'
import { isProven, type QueueEntry } from './queue.js'

/* The fixes that follow from one rename are one decision. Each is stored by itself, and they are grouped when they are read. */

export type Rename = NonNullable<Finding['rename']>

export interface Group {
  id: string
  rename: Rename
  entries: [QueueEntry, ...QueueEntry[]]
}

/** It depends on the rename alone, so it stays the same while lines join and leave the group. */
export function groupIdOf({ from, to }: Rename): string {
  return shortId('f', 'rename', from, to)
}

/** Those with two or more members. */
export function groupsIn(entries: QueueEntry[]): Group[] {
  return renamesIn(entries).filter(group => group.entries.length > 1)
}

/** The id of each member's group, by the member's own id. */
export function groupIdsIn(entries: QueueEntry[]): Map<string, string> {
  return new Map(groupsIn(entries).flatMap(group => group.entries.map(entry => [entry.id, group.id] as const)))
}

export function countDecisions(entries: QueueEntry[]): number {
  return groupsIn(entries).reduce((count, group) => count - group.entries.length + 1, entries.length)
}

/** Finds a group by its id, even when only one member is left. It gives undefined for a single fix, and throws if a prefix fits both. */
export function groupFinder(entries: QueueEntry[]): (id: string) => Group | undefined {
  const named = [...renamesIn(entries), ...entries]
  return id => {
    const found = findByPrefix(named, id, one => ('finding' in one ? [one.id, one.finding.id] : [one.id]))
    return found && 'entries' in found ? found : undefined
  }
}

/** Also those of one member. */
export function renamesIn(entries: QueueEntry[]): Group[] {
  const members = entries.flatMap(entry => (entry.finding.rename && isProven(entry) ? [{ entry, rename: entry.finding.rename }] : []))
  return [...groupBy(members, ({ rename }) => groupIdOf(rename))].flatMap(([id, [first, ...others]]): Group[] =>
    first ? [{ id, rename: first.rename, entries: [first.entry, ...others.map(one => one.entry)] }] : [],
  )
}
