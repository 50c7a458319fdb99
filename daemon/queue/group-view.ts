import { messageOf } from '../support/errors.js'
import { type Handled, handled } from './approver.js'
import { diffOf } from './diff.js'
import { Drafts } from './drafts.js'
import { EditSet } from './edit-set.js'
import type { Group, Rename } from './groups.js'
import { assertHarmless } from './obstacles.js'
import { type PlannedEdit, planFix, planStamp } from './plan.js'
import type { Queue, QueueEntry } from './queue.js'
import type { FixOption, QueuedFix } from './view.js'

/** A rename as one fix. Its place, reason and evidence are those of its first member. */
export interface QueuedGroup extends QueuedFix {
  rename: Rename
  members: Handled[]
}

export function groupViewsOf(queue: Queue, groups: Group[], stamps = true): QueuedGroup[] {
  const drafts = new Drafts()
  return groups.map(({ id, rename, entries }) => {
    const [{ finding, queuedAt }] = entries
    const { origin, rule, file, line, reason, evidence } = finding
    const option = { title: groupTitleOf(rename), ...combinedDiff(entries, stamps, drafts, queue) }
    const members = entries.map(handled)
    const shown = { id, finding: finding.id, origin, rule, file, line, reason, evidence, queuedAt }
    return { ...shown, diff: option.diff, proven: true, judgment: false, options: [option], rename, members }
  })
}

export function groupTitleOf({ from, to }: Rename): string {
  return `replace \`${from}\` with \`${to}\` on each line`
}

/** A member that cannot be written is left out of the diff, as approval would leave it out. */
function combinedDiff(entries: QueueEntry[], stamps: boolean, drafts: Drafts, { home }: Queue): Omit<FixOption, 'title'> {
  const edits = new EditSet<PlannedEdit>()
  // A link's label is a claim of its own and is also rewritten with the link, and a line takes one stamp.
  const addNew = (plan: PlannedEdit[]): void => plan.forEach(edit => edits.collidingWith(edit) ?? edits.add(edit))
  let problem: string | undefined
  const planned = entries.flatMap(({ finding: { id, origin, fixes } }) =>
    fixes.slice(0, 1).flatMap(fix => {
      try {
        const plan = planFix(fix, origin, drafts, home)
        assertHarmless(plan, home)
        addNew(plan)
        return [{ id, origin, fix }]
      } catch (error) {
        problem ??= messageOf(error)
        return []
      }
    }),
  )
  const fixed = new Set(planned.map(one => one.id))
  for (const { origin, fix } of planned)
    if (stamps && fix.stamp?.needs.every(id => fixed.has(id))) addNew(planStamp(fix, origin, drafts, home))
  return { diff: diffOf([...edits.byDraft.values()].flat(), home), problem }
}
