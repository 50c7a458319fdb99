import type { RecordingSnapshot } from '../engine/snapshot.js'
import type { Modality } from '../model/claim.js'
import type { Verification } from '../model/verification.js'
import { groupViewsOf, type QueuedGroup } from '../queue/group-view.js'
import { groupsIn, renamesIn } from '../queue/groups.js'
import { queueOf } from '../queue/queue.js'
import { viewsOf } from '../queue/view.js'
import { unique } from '../support/collections.js'
import { withCredentialsMasked } from '../support/credentials.js'
import { localDay } from '../support/dates.js'
import { MemdError } from '../support/errors.js'
import { findByPrefix } from '../support/ids.js'
import { IncompleteVerification } from '../verify/incomplete.js'
import { notesOn } from '../verify/notes.js'
import { writeAuditFile } from '../verify/records.js'
import { suspectsLast } from '../verify/suspects.js'
import type { Workspace } from '../verify/workspace.js'
import { auditRecord } from './audit-record.js'
import type { Host } from './host.js'
import { NamedFiles } from './named-files.js'
import { pendingIn, type QueuedFix } from './queue.js'
import { lineReader, refresh } from './refresh.js'
import { groupsAmong, type Report, type ReportedClaim, reportedClaims, reportOf } from './report.js'

export interface VerifyParams {
  cwd: string
  /** Files or folders, relative to `cwd`. */
  files?: string[]
  since?: string
  record?: boolean
  stamp?: boolean
  /** Of the confirmed claims, which are most, report only this many that expire first, and those in a conflict. */
  confirmedLimit?: number
  /** Gives each group its diff. */
  diffs?: boolean
}

export async function verify(host: Host, params: VerifyParams): Promise<Report> {
  const workspace = await host.workspace(params.cwd)
  const report = await checkAndReport(workspace, params)
  return params.diffs ? withDiffs(workspace, report) : report
}

async function checkAndReport(
  workspace: Workspace,
  { cwd, files = [], since, record, stamp, confirmedLimit }: VerifyParams,
): Promise<Report> {
  const named = new NamedFiles(workspace, cwd, files)
  let whole: Verification
  let snapshot!: RecordingSnapshot
  try {
    whole = await refresh(workspace, { stampIn: stamp ? file => named.covers(file) : undefined, onSnapshot: own => (snapshot = own) })
  } catch (error) {
    if (!(error instanceof IncompleteVerification) || since !== undefined || record) throw error
    return { ...reportOf(workspace, named.narrow(error.partial), confirmedLimit), health: null, failure: error.message }
  }
  const recorded = record ? writeRecord(workspace, whole) : undefined
  return { ...(await reportOn(workspace, whole, snapshot, { named, since, confirmedLimit })), recorded }
}

/** The report of the part that was asked for. It writes nothing. */
export async function reportOn(
  workspace: Workspace,
  whole: Verification,
  snapshot: RecordingSnapshot,
  { named, since, confirmedLimit }: { named: NamedFiles } & Pick<VerifyParams, 'since' | 'confirmedLimit'>,
): Promise<Report> {
  const shown = await named.withOthers(named.narrow(whole))
  const report = reportOf(workspace, shown, confirmedLimit)
  if (since === undefined) {
    const notes = await notesOn(unique([...whole.files, ...shown.files]), snapshot.fork())
    return { ...report, notes: notes.filter(note => named.covers(note.file)) }
  }

  const base = await baseFor(workspace, since, whole.history)
  const broken = new Set((await workspace.brokenSince(base)).claims.map(claim => claim.id))
  const claims = report.claims.filter(claim => broken.has(claim.id))
  return { ...report, claims, groups: groupsAmong(claims, report.groups), conflicts: [], since: { ref: since, base } }
}

function withDiffs(workspace: Workspace, report: Report): Report {
  const queue = queueOf(workspace)
  const diffs = new Map(groupViewsOf(queue, groupsIn(queue.pending())).map(({ id, diff }) => [id, diff]))
  return { ...report, groups: report.groups.map(group => ({ ...group, diff: diffs.get(group.id) })) }
}

/** A branch answers only for what it broke itself, not for what has happened on `ref` since it left. */
async function baseFor({ repository }: Workspace, ref: string, history: Verification['history']): Promise<string> {
  const base = await repository.mergeBase(ref, 'HEAD')
  if (base) return base
  if (history === 'none') throw new MemdError('--since needs git history, and there is none here; run memd verify without it')
  const cause = (await repository.resolveCommit(ref)) ? `${ref} and HEAD have no commit in common` : `${ref} is no commit here`
  if (await repository.isShallow())
    throw new MemdError(
      `${cause}, since this clone is shallow; run git fetch --unshallow (in GitHub Actions, check out with fetch-depth: 0)`,
    )
  throw new MemdError(`${cause}; give --since a branch, tag or commit that HEAD grew from`)
}

function writeRecord(workspace: Workspace, verification: Verification): string {
  const queue = queueOf(workspace)
  const date = localDay(workspace.now())
  // The record may be committed, so it holds nothing from the user's own files.
  const own = queue.pending().filter(({ finding }) => finding.origin === 'verify')
  const report = reportOf(workspace, verification)
  const quoted = unique(report.claims.map(claim => claim.file))
  return writeAuditFile(workspace.root, date, auditRecord(date, report, suspectsLast(viewsOf(queue, own))), quoted)
}

export type Explanation =
  | { claim: ReportedClaim & { lineText: string; modality: Modality; checkedAt: string }; others: ReportedClaim[] }
  | { fix: QueuedFix | QueuedGroup }

/** For the id of a claim, a conflict, a queued fix or a group. A conflict is told by its first claim, with the other beside it. */
export async function why(host: Host, { cwd, id }: { cwd: string; id: string }): Promise<Explanation> {
  const workspace = await host.workspace(cwd)
  const verification = await refresh(workspace)
  const pending = pendingIn(workspace, [id])
  const entries = pending.map(one => one.entry)
  const reported = reportedClaims(workspace, verification, entries)
  const known = new Set(reported.map(claim => claim.id))
  const subjects = [
    ...reported.map(claim => ({ ids: [claim.id, ...(claim.fix ? [claim.fix.id] : [])], claim: claim.id })),
    ...verification.conflicts.map(conflict => ({ ids: [conflict.id], claim: conflict.claims[0] })),
    ...pending
      .filter(({ entry }) => !known.has(entry.finding.id))
      .map(queued => ({ ids: [queued.entry.id, queued.entry.finding.id], queued })),
    ...renamesIn(entries).map(group => ({ ids: [group.id], group })),
  ]
  const subject = findByPrefix(subjects, id, one => one.ids)
  const [fix] = subject && 'queued' in subject ? viewsOf(subject.queued.queue, [subject.queued.entry]) : []
  if (fix) return { fix }
  const [group] = subject && 'group' in subject ? groupViewsOf(queueOf(workspace), [subject.group]) : []
  if (group) return { fix: group }

  const index = subject && 'claim' in subject ? reported.findIndex(claim => claim.id === subject.claim) : -1
  const [claim, checked] = [reported[index], verification.claims[index]]
  if (!claim || !checked) throw new MemdError(`nothing has the id ${id}; memd verify --full lists the ids`)
  const rivals = verification.conflicts.filter(conflict => conflict.claims.includes(claim.id)).flatMap(conflict => conflict.claims)
  return {
    claim: {
      ...claim,
      lineText: withCredentialsMasked(lineReader(verification)(claim.file, claim.line)),
      modality: checked.modality,
      checkedAt: checked.checkedAt,
    },
    others: reported.filter(other => other !== claim && rivals.includes(other.id)),
  }
}
