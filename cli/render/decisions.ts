import type { QueuedFix, QueuedGroup, QueueListing } from '../../daemon/api/queue.js'
import { gather } from '../../daemon/support/collections.js'
import { plural } from '../../daemon/support/text.js'

/** What the user decides on at once: a fix, or all the fixes of one rename. */
export type ReviewItem = QueuedFix | QueuedGroup

export function reviewItemsOf({ fixes, groups }: Pick<QueueListing, 'fixes' | 'groups'>): ReviewItem[] {
  const byId = new Map(groups.map(group => [group.id, group]))
  return gather(fixes, fix => fix.group).map(([first]) => byId.get(first.group ?? '') ?? first)
}

/** A finding that waits for wording needs no question of its own where a reader's proposal has that wording. */
export function withoutReworded<Item extends ReviewItem>(items: Item[]): Item[] {
  const reworded = new Set(items.flatMap(item => item.settles ?? []))
  return items.filter(item => item.options.length > 0 || !reworded.has(item.finding))
}

/** "5 fixes queued (3 decisions, 1 for a suspect)". */
export function queuedText({ total, decisions, suspects }: { total: number; decisions: number; suspects: number }): string {
  const details = [
    ...(decisions < total ? [plural(decisions, 'decision')] : []),
    ...(suspects > 0 ? [`${suspects} for ${suspects === 1 ? 'a suspect' : 'suspects'}`] : []),
  ]
  return `${plural(total, 'fix', 'fixes')} queued${details.length > 0 ? ` (${details.join(', ')})` : ''}`
}
