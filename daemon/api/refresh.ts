import path from 'node:path'
import type { Paths } from '../../config/paths.js'
import type { CheckedClaim } from '../model/claim.js'
import { claimingFiles, type Verification } from '../model/verification.js'
import { recover } from '../queue/journal.js'
import { hasIgnoreComment } from '../queue/lines.js'
import { fixIdOf, queueOf } from '../queue/queue.js'
import { outdatedAuditFixes } from '../queue/view.js'
import { objectionsOf, withSecondOpinions } from '../reader/statements/findings.js'
import { readSpansOf, readStatements, standingAmong } from '../reader/statements/standing.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import { readCache, writeCache } from '../support/cache-file.js'
import { sum } from '../support/collections.js'
import { localDay } from '../support/dates.js'
import type { Coverage } from '../verify/coverage.js'
import { findingOf, findingsOf, STAMP_RULE, stampFindingsOf } from '../verify/findings.js'
import { countClaims, type Counts, healthOf } from '../verify/health.js'
import { meterOf } from '../verify/meter.js'
import { type DailyRecord, storeRecord } from '../verify/records.js'
import { type Workspace, worktreeStateDir } from '../verify/workspace.js'

export interface Summary {
  health: number | null
  coverage: Coverage
  counts: Counts
  /** How many memory files there are. */
  files: number
  /** The files that could not be checked. */
  skipped: string[]
  /** ISO time. */
  checkedAt: string
}

export interface RefreshOptions {
  /** Queues a stamp for each confirmed line of the files that pass. */
  stampIn?: (file: string) => boolean
  /** The only files that have changed since the last refresh, if a watcher knows. */
  saved?: string[]
  /** Is handed the work tree that gets verified, which spares a second `git status`. */
  onSnapshot?: (snapshot: RecordingSnapshot) => void
}

const latest = new WeakMap<Workspace, Promise<unknown>>()

/** Verifies the work tree, and brings its queue and summary up to date. Runs take turns, so an older result never wins. */
export function refresh(workspace: Workspace, options: RefreshOptions = {}): Promise<Verification> {
  const run = (latest.get(workspace) ?? Promise.resolve()).then(() => verifyAndQueue(workspace, options))
  latest.set(
    workspace,
    run.then(
      () => {},
      () => {},
    ),
  )
  return run
}

/** Queues nothing. `standing` are the reader's answers that still hold. */
export async function verifyWithReadings(
  workspace: Workspace,
  snapshot: RecordingSnapshot,
): Promise<{ verification: Verification; standing: ReturnType<typeof standingAmong> }> {
  const verified = await workspace.verify({ snapshot })
  const standing = standingAmong(await readStatements(workspace, verified, snapshot.fork()))
  return { verification: standing.length > 0 ? { ...verified, read: readSpansOf(standing) } : verified, standing }
}

async function verifyAndQueue(workspace: Workspace, { stampIn, saved, onSnapshot }: RefreshOptions): Promise<Verification> {
  const { root, paths } = workspace
  await recover(paths)
  const snapshot = await workspace.snapshotToVerify(saved)
  onSnapshot?.(snapshot)
  const [{ verification, standing }, { config }] = await Promise.all([verifyWithReadings(workspace, snapshot), workspace.config()])
  const context = { root, paths, stamps: config.stamps, now: workspace.now(), snapshot: snapshot.fork() }
  const queue = queueOf(workspace)
  const lineOf = lineReader(verification)
  const onceDismissed = verification.claims.filter(claim => queue.dismissals.knows(claim.id))
  await queue.dismissals.adopt(onceDismissed.map(claim => findingOf(claim, lineOf(claim.file, claim.line))))
  const pending = queue.pending()

  // A stamp that was asked for stays queued for as long as its line holds.
  const asked = new Set(pending.filter(entry => entry.finding.rule === STAMP_RULE).map(entry => entry.id))
  const stamps =
    stampIn || asked.size > 0
      ? (await stampFindingsOf(verification, context)).filter(stamp => stampIn?.(stamp.file) || asked.has(fixIdOf(stamp)))
      : []
  await queue.replace('verify', [...withSecondOpinions(await findingsOf(verification, context), standing), ...stamps])
  const objections = objectionsOf(standing, root)
  if (objections.length > 0 || pending.some(({ finding }) => finding.origin === 'reader')) await queue.replace('reader', objections)
  const outdated = outdatedAuditFixes(queue, pending)
  if (outdated.length > 0) await queue.remove(outdated)

  const counts = countClaims(verification.claims)
  const skipped = verification.problems.filter(problem => problem.skipped).map(problem => problem.file)
  const summary: Summary = {
    health: healthOf(counts),
    coverage: workspace.coverage.keep(verification),
    counts,
    files: verification.files.length,
    skipped,
    checkedAt: context.now.toISOString(),
  }
  writeCache(summaryFile(paths, root), summary)
  return verification
}

/** What the last refresh found, without checking anything. */
export function storedSummary(paths: Paths, root: string): Summary | undefined {
  return readCache(summaryFile(paths, root))
}

function dailyRecordOf(workspace: Workspace, { files, claims, opinions }: Verification): DailyRecord {
  const counts = countClaims(claims)
  return {
    date: localDay(workspace.now()),
    health: healthOf(counts),
    counts,
    opinions: sum(Object.values(opinions)),
    meter: meterOf(files, claims),
  }
}

/** Keeps the day's figures in memd's own state; a later call on the same day replaces them. */
export async function keepDailyRecord(workspace: Workspace, verification: Verification): Promise<void> {
  await storeRecord(workspace, dailyRecordOf(workspace, verification))
}

/** The contradicted claims that nobody has dismissed. The verification may be of any commit. */
export function undismissed(workspace: Workspace, verification: Verification): CheckedClaim[] {
  const isDismissed = dismissalTest(workspace, verification)
  return verification.claims.filter(claim => claim.verdict === 'CONTRADICTED' && !isDismissed(claim))
}

export function dismissalTest(workspace: Workspace, verification: Verification): (claim: CheckedClaim) => boolean {
  const queue = queueOf(workspace)
  const lineOf = lineReader(verification)
  return claim => {
    const own = lineOf(claim.file, claim.line)
    return queue.dismissals.has(findingOf(claim, own)) || hasIgnoreComment(claim.line, line => lineOf(claim.file, line))
  }
}

/** Gives the text of a line as it was verified, and '' for one that is not there. */
export function lineReader(verification: Verification): (file: string, line: number) => string {
  const documents = new Map(claimingFiles(verification).map(file => [file.path, file.document]))
  return (file, line) => {
    const document = documents.get(file)
    if (!document || line < 1) return ''
    const { start, end } = document.lineSpan(line)
    return document.text.slice(start, end)
  }
}

function summaryFile(paths: Paths, root: string): string {
  return path.join(worktreeStateDir(paths, root), 'summary.json')
}
