import { randomUUID } from 'node:crypto'
import type { Verification } from '../model/verification.js'
import { applyFixes, type Approved } from '../queue/apply.js'
import { isProven } from '../queue/view.js'
import { rewording } from '../queue/wording.js'
import { groupBy } from '../support/collections.js'
import { MemdError, messageOf } from '../support/errors.js'
import { plural } from '../support/text.js'
import { STAMP_RULE } from '../verify/findings.js'
import { countClaims, healthOf } from '../verify/health.js'
import { meterOf } from '../verify/meter.js'
import type { Host } from './host.js'
import { outdatedPersonal, recheckPersonal } from './personal-audits.js'
import { lapseOf } from './proposals.js'
import { findPending, handled, type Handled, notQueued, type Pending, pendingIn } from './queue.js'
import { refresh } from './refresh.js'

export interface Choice {
  id: string
  /** Which of the finding's fixes, from 0. */
  option?: number
  /** The user's own text for the finding's line, and the line as they saw it. */
  wording?: { text: string; was?: string }
}

export interface ApproveParams {
  cwd: string
  /** Each takes its default fix. */
  ids?: string[]
  choices?: Choice[]
  /** Adds every rewrite that is proven by evidence. */
  all?: boolean
  /** False keeps stamps out of the fixes. */
  stamps?: boolean
}

export interface Gain {
  health: [before: number | null, after: number | null]
  misleading: [before: number, after: number]
  /** By how many tokens the always-loaded text has shrunk. */
  recovered: number
}

export interface Approval {
  applied: (Handled & { title: string })[]
  refused: (Handled & { why: string })[]
  /** Findings that are still queued. */
  remaining: number
  gain?: Gain
}

type Wanted = Pending & Choice

/** Re-verifies, then applies. Fixes that collide take turns, with a new verification between. */
export async function approve(host: Host, { cwd, ids = [], choices = [], all = false, stamps = true }: ApproveParams): Promise<Approval> {
  const workspace = await host.workspace(cwd)
  const asked = [...ids.map((id): Choice => ({ id })), ...choices]
  // Taken before verifying, which may drop an audit's fix from the queue.
  const stored = pendingIn(workspace)
  const isPersonalOnly = !all && asked.length > 0 && asked.every(({ id }) => findPending(stored, id)?.queue.home.root === undefined && findPending(stored, id))
  const check = async (): Promise<Verification | undefined> => (isPersonalOnly ? undefined : refresh(workspace))

  const before = await check()
  const current = pendingIn(workspace)
  let wanted = asked.map((choice): Wanted => ({ ...choice, ...(findPending(stored, choice.id) ?? findPending(current, choice.id) ?? notQueued(choice.id)) }))
  const result: Approval = { applied: [], refused: [], remaining: 0 }
  const [approval, tried] = [randomUUID(), new Set<string>()]
  let after = before
  for (;;) {
    const provenNow = all ? pendingIn(workspace).filter(({ entry }) => isProven(entry)) : []
    await recheckPersonal(host, [...wanted, ...provenNow].map(one => one.entry))
    const pending = pendingIn(workspace)
    for (const { entry } of wanted) tried.add(entry.id)
    const proven = pending.filter(({ entry }) => all && isProven(entry) && !tried.has(entry.id) && (stamps || entry.finding.rule !== STAMP_RULE))
    wanted = [...new Map([...wanted, ...proven.map(one => ({ ...one, id: one.entry.id }))].map(one => [one.entry.id, one])).values()]
    for (const { entry } of proven) tried.add(entry.id)

    const count = result.applied.length
    wanted = await applyRound(await withoutLapsed(host, wanted, result), pending, { approval, stamps, verification: after }, result)
    if (result.applied.length === count) break
    after = await check()
  }
  if (result.applied.length > 0) await recheckPersonal(host, outdatedPersonal(host))
  return { ...result, remaining: pendingIn(workspace).length, gain: before && after && after !== before ? gainOf(before, after) : undefined }
}

/** Refuses the agents' proposals whose proof no longer holds. They stay queued, since it may hold again on another branch. */
async function withoutLapsed(host: Host, wanted: Wanted[], result: Approval): Promise<Wanted[]> {
  const kept: Wanted[] = []
  for (const choice of wanted) {
    const why = choice.wording ? undefined : await lapseOf(host, choice.entry.finding).catch(messageOf)
    if (why === undefined) kept.push(choice)
    else result.refused.push({ ...handled(choice.entry), why })
  }
  return kept
}

/** Returns the choices that must wait for the next round. */
async function applyRound(wanted: Wanted[], pending: Pending[], round: { approval: string; stamps: boolean; verification?: Verification }, result: Approval): Promise<Wanted[]> {
  const isFirst = result.applied.length === 0
  const latest = new Map(pending.map(({ entry }) => [entry.id, entry]))
  const memoryFiles = new Set(round.verification?.files.map(file => file.path))
  const waiting: Wanted[] = []
  for (const own of groupBy(wanted, one => one.queue.home.stateDir).values()) {
    const approved: (Approved & { choice: Wanted })[] = []
    // The user's own wording goes first, since it cannot be worked out again.
    for (const choice of own.toSorted((a, b) => Number(!a.wording) - Number(!b.wording))) {
      const { origin, basis } = choice.entry.finding
      const isGone = (origin === 'verify' || basis !== undefined) && !latest.has(choice.entry.id)
      try {
        if (isGone && !isFirst && !basis) result.applied.push({ ...handled(choice.entry), title: 'settled by another fix' })
        else if (isGone) throw new MemdError('its line or its evidence has changed since it was queued')
        else approved.push({ ...approvedFor(choice, latest.get(choice.entry.id) ?? choice.entry), choice })
      } catch (error) {
        result.refused.push({ ...handled(choice.entry), why: messageOf(error) })
      }
    }
    const queue = approved[0]?.choice.queue
    if (!queue) continue
    const { applied, refused, deferred } = await applyFixes(queue, approved, { ...round, memoryFiles })
    result.applied.push(...applied.map(({ entry, fix }) => ({ ...handled(entry), title: fix.title })))
    result.refused.push(...refused.map(({ entry, why }) => ({ ...handled(entry), why })))
    waiting.push(...approved.filter(one => deferred.includes(one)).map(({ choice }) => choice))
  }
  return waiting
}

function approvedFor({ queue, option, wording }: Wanted, entry: Pending['entry']): Approved {
  if (wording) return { entry, fix: rewording(queue, entry, wording.was ?? entry.lineText, wording.text) }
  const { fixes, origin } = entry.finding
  if (fixes.length === 0) throw new MemdError('it waits for your own wording; give it with --text')
  // An audit puts its recommendation first. Rival candidates have none.
  if (option === undefined && origin === 'verify' && fixes.length > 1) throw new MemdError(`it has ${fixes.length} candidates; pick one with --choose`)
  const fix = fixes[option ?? 0]
  if (!fix) throw new MemdError(`it has only ${plural(fixes.length, 'option')}`)
  return { entry, fix }
}

function gainOf(before: Verification, after: Verification): Gain {
  const [was, now] = [meterOf(before.files, before.claims), meterOf(after.files, after.claims)]
  return {
    health: [healthOf(countClaims(before.claims)), healthOf(countClaims(after.claims))],
    misleading: [was.misleading, now.misleading],
    recovered: Math.max(0, was.always - now.always),
  }
}
