import { cached } from '../support/collections.js'
import type { Draft } from './drafts.js'
import { collide, type PlannedEdit } from './plan.js'

/** Edits that do not overlap. They are kept in order, so a new one is compared with its two neighbours only. */
export class EditSet<T extends PlannedEdit> {
  readonly byDraft = new Map<Draft, T[]>()

  add(edit: T): void {
    const edits = cached(this.byDraft, edit.draft, () => [])
    edits.splice(countBefore(edits, edit), 0, edit)
  }

  collidingWith(edit: PlannedEdit): T | undefined {
    const edits = this.byDraft.get(edit.draft) ?? []
    const at = countBefore(edits, edit)
    return edits.slice(Math.max(0, at - 1), at + 1).find(other => collide(edit, other))
  }
}

/** An equal edit counts as before, which keeps two insertions of one fix in their order. */
function countBefore(edits: PlannedEdit[], { start, end }: PlannedEdit): number {
  let [low, high] = [0, edits.length]
  while (low < high) {
    const middle = (low + high) >> 1
    const other = edits[middle] as PlannedEdit
    if ((other.start - start || other.end - end) <= 0) low = middle + 1
    else high = middle
  }
  return low
}
