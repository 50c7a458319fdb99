import { concernsProject } from '../personal/shared/ownership.js'
import { type Handled, handled, type Pending } from '../queue/approver.js'
import type { Dismissable } from '../queue/dismissals.js'
import { groupViewsOf, type QueuedGroup } from '../queue/group-view.js'
import { groupFinder, groupsIn } from '../queue/groups.js'
import { recover } from '../queue/journal.js'
import { type Queue, type QueueEntry, queueOf, userQueue } from '../queue/queue.js'
import { undoFixes } from '../queue/undo.js'
import { type QueuedFix, viewsOf } from '../queue/view.js'
import { byPlace, groupBy, unique } from '../support/collections.js'
import { MemdError } from '../support/errors.js'
import { findByPrefix } from '../support/ids.js'
import { conflictFinding, findingOf } from '../verify/findings.js'
import { isAccused, suspectsLast } from '../verify/suspects.js'
import type { Workspace } from '../verify/workspace.js'
import { runningDaemon } from './daemon-record.js'
import type { Host } from './host.js'
import { refreshIfOwed } from './owed-refresh.js'
import { dismissalTest, lineReader, refresh, storedSummary } from './refresh.js'

export type { QueuedFix, QueuedGroup }

export interface QueueParams {
  cwd: string
  /** Only these; the worktree's stay together, and so do the user's. */
  ids?: string[]
  /** Verify first. */
  check?: boolean
  /** False leaves stamps out of the diffs. */
  stamps?: boolean
}

export interface QueueListing {
  /** One for each finding, suspects last. */
  fixes: QueuedFix[]
  /** One for each rename with two or more of those fixes. */
  groups: QueuedGroup[]
  /** ISO time of the last verification; null if there was none. */
  checkedAt: string | null
  /** Whether a daemon is keeping this worktree's queue current. */
  live: boolean
}

/** The worktree's queue, then the user's. Of other projects' personal findings it has only those that `ids` name. */
export function pendingIn(workspace: Workspace, ids: string[] = []): Pending[] {
  const all = [queueOf(workspace), userQueue(workspace.paths)].flatMap(queue => queue.pending().map(entry => ({ queue, entry })))
  const concerns = concernsProject(workspace.paths, workspace.location)
  const own = all.filter(({ queue, entry }) => !queue.isPersonal || concerns(entry.finding))
  const named = unique(ids.flatMap(id => (findPending(own, id) ? [] : (findPending(all, id) ?? []))))
  return [...own, ...named.map(({ queue, entry }) => ({ queue, entry: { ...entry, namedIn: workspace.root } }))]
}

/** By the id of the fix, or of its finding. */
export function findPending(pending: Pending[], id: string): Pending | undefined {
  return findByPrefix(pending, id, ({ entry }) => [entry.id, entry.finding.id])
}

/** Gives the ids of the fixes in a group, and undefined for an id that names no group. */
export function memberFinder(pending: Pending[]): (id: string) => string[] | undefined {
  const findGroup = groupFinder(pending.map(one => one.entry))
  return id => findGroup(id)?.entries.map(entry => entry.id)
}

/** Such fixes do not depend on the repository, so it need not be verified for them. */
export function arePersonal(pending: Pending[], ids: string[]): boolean {
  return ids.length > 0 && ids.every(id => findPending(pending, id)?.queue.isPersonal)
}

export function notQueued(id: string): never {
  throw new MemdError(`no queued fix has the id ${id}; run memd queue to list them`)
}

export async function listQueue(host: Host, { cwd, ids, check, stamps }: QueueParams): Promise<QueueListing> {
  const workspace = await host.workspace(cwd)
  await (check ? refresh(workspace) : recover(host.paths).then(() => refreshIfOwed(workspace)))
  const pending = pendingIn(workspace, ids)
  const chosen = ids?.map(id => findPending(pending, id) ?? notQueued(id)) ?? pending
  const byQueue = [...groupBy(chosen, one => one.queue)].map(([queue, own]) => ({ queue, entries: own.map(one => one.entry) }))
  const fixes = suspectsLast(byQueue.flatMap(({ queue, entries }) => viewsOf(queue, entries, stamps)))
  const groups = byQueue.flatMap(({ queue, entries }) => groupViewsOf(queue, groupsIn(entries), stamps))
  const live = Boolean(runningDaemon(host.paths)?.worktrees[workspace.root])
  return { fixes, groups, checkedAt: storedSummary(host.paths, workspace.root)?.checkedAt ?? null, live }
}

export interface DismissParams {
  cwd: string
  ids?: string[]
  all?: boolean
  /** Records it in `.memd.json`. */
  shared?: boolean
}

interface Declined {
  queue: Queue
  ids: [string, ...string[]]
  finding: Dismissable
}

export async function dismiss(host: Host, { cwd, ids = [], all, shared }: DismissParams): Promise<{ dismissed: Handled[] }> {
  const workspace = await host.workspace(cwd)
  const unqueued = all || !arePersonal(pendingIn(workspace, ids), ids) ? await unqueuedFindings(workspace) : []
  const pending = pendingIn(workspace, ids)
  const queued = pending.map(({ queue, entry }): Declined => ({
    queue,
    ids: [entry.id, entry.finding.id],
    finding: entry.finding,
  }))
  const known = new Set(queued.map(one => one.finding.id))
  const open = [...queued, ...unqueued.filter(one => !known.has(one.finding.id))]
  const membersOf = memberFinder(pending)
  const named = ids.flatMap(id => membersOf(id) ?? id).map(id => findByPrefix(open, id, one => one.ids) ?? notQueued(id))
  const chosen = [...new Set([...named, ...open.filter(({ queue }) => all && !(shared && queue.isPersonal))])]
  if (shared && chosen.some(({ queue }) => queue.isPersonal))
    throw new MemdError('a finding in personal memory belongs to no repository; dismiss it without --shared')

  for (const [queue, own] of groupBy(chosen, one => one.queue)) {
    const findings = own.map(one => one.finding)
    await (shared ? queue.dismissals.share(findings) : queue.dismissals.add(findings))
    await queue.remove(own.map(one => one.ids[0]))
  }
  return { dismissed: chosen.map(({ ids: [id], finding: { file, line } }) => ({ id, file, line })) }
}

/** A finding whose fix lies in the code, and a conflict, can be dismissed though nothing is queued for them. */
async function unqueuedFindings(workspace: Workspace): Promise<Declined[]> {
  const verification = await refresh(workspace)
  const queue = queueOf(workspace)
  const lineOf = lineReader(verification)
  const isDismissed = dismissalTest(workspace, verification)
  const claims = verification.claims
    .filter(claim => isAccused(claim) && !isDismissed(claim))
    .map(claim => findingOf(claim, lineOf(claim.file, claim.line)))
  const conflicts = verification.conflicts
    .map(conflict => conflictFinding(conflict, verification.claims))
    .filter(finding => !queue.isDismissed(finding))
  return [...claims, ...conflicts].map(finding => ({ queue, ids: [finding.id], finding }))
}

export async function undo(host: Host, { cwd, id }: { cwd: string; id?: string }): Promise<{ undone: Handled[] }> {
  const workspace = await host.workspace(cwd)
  const concerns = concernsProject(host.paths, workspace.location)
  const isOwn = ({ finding, namedIn }: QueueEntry): boolean => namedIn === workspace.root || concerns(finding)
  const undone = await undoFixes([queueOf(workspace), userQueue(host.paths)], id, isOwn)
  if (undone.length > 0 && storedSummary(host.paths, workspace.root)) await refresh(workspace)
  return { undone: undone.map(handled).sort(byPlace) }
}
