import type { Evidence } from '../model/claim.js'
import type { Fix, Origin } from '../model/finding.js'
import { credentialsIn } from '../support/credentials.js'
import { messageOf } from '../support/errors.js'
import { diffOf } from './diff.js'
import { Drafts } from './drafts.js'
import { isAudit } from './guard.js'
import { groupIdsIn } from './groups.js'
import { assertHarmless } from './obstacles.js'
import { collide, planFix, planStamp } from './plan.js'
import { isProven, type Queue, type QueueEntry } from './queue.js'

export interface FixOption {
  title: string
  /** Empty where the fix no longer fits its files, or cannot be written; `problem` then says why. */
  diff: string
  problem?: string
}

/** A queued finding as people and other programs see it. */
export interface QueuedFix {
  id: string
  /** The id of the claim or audit finding. */
  finding: string
  origin: Origin
  rule: string
  file: string
  line: number
  lineText?: string
  reason: string
  evidence: Evidence[]
  /** That of the default option; empty where the fix waits for the user's wording. */
  diff: string
  /** Whether `approve --all` applies it. */
  proven: boolean
  judgment: boolean
  /** Probably wrong, though not proven. */
  suspect?: true
  /** The id under which it is decided together with the other fixes of its rename. */
  group?: string
  /** For a reader's rewrite: the findings whose text it replaces. */
  settles?: string[]
  options: FixOption[]
  queuedAt: string
}

/** Diffs are made against the files as they are now, so they show what approval would write. */
export function viewsOf(queue: Queue, entries: QueueEntry[], stamps = true): QueuedFix[] {
  const drafts = new Drafts()
  const groupIds = groupIdsIn(entries)
  return entries.map(entry => {
    const { id: finding, origin, rule, file, line, reason, evidence, judgment = false, suspect, settles, fixes } = entry.finding
    const options = fixes.map(fix => optionOf(entry, stamps ? fix : { ...fix, stamp: undefined }, drafts, queue))
    const { id, lineText, queuedAt } = entry
    return {
      id,
      finding,
      origin,
      rule,
      file,
      line,
      // It is offered for editing, so it cannot be masked.
      lineText: credentialsIn(lineText ?? '').length > 0 ? undefined : lineText,
      reason,
      evidence,
      diff: options[0]?.diff ?? '',
      proven: isProven(entry),
      judgment,
      suspect,
      group: groupIds.get(id),
      settles,
      options,
      queuedAt,
    }
  })
}

/** The ids of audit fixes whose text is no longer there. An agent's proposal stays: it may fit again on another branch. */
export function outdatedAuditFixes(queue: Queue, entries: QueueEntry[]): string[] {
  const drafts = new Drafts()
  const isOutdated = ({ finding: { origin, fixes } }: QueueEntry): boolean => {
    try {
      if (isAudit(origin) && fixes[0]) planFix(fixes[0], origin, drafts, queue.home)
      return false
    } catch {
      return true
    }
  }
  return entries.filter(isOutdated).map(entry => entry.id)
}

export function optionOf(entry: QueueEntry, fix: Fix, drafts: Drafts, { home }: Queue): FixOption {
  try {
    const plan = planFix(fix, entry.finding.origin, drafts, home)
    assertHarmless(plan, home)
    const stamp = fix.stamp?.needs.length === 0 ? planStamp(fix, entry.finding.origin, drafts, home) : []
    return { title: fix.title, diff: diffOf([...plan, ...stamp.filter(edit => !plan.some(other => collide(edit, other)))], home) }
  } catch (error) {
    return { title: fix.title, diff: '', problem: messageOf(error) }
  }
}
