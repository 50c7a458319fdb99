import type { CheckedClaim, ClaimType, Conflict, Evidence, Verdict } from '../model/claim.js'
import type { Document, Span } from '../model/document.js'
import type { Fix } from '../model/finding.js'
import type { Problem } from '../model/problem.js'
import type { Loading, Unreached } from '../model/source.js'
import { claimingFiles, type Verification } from '../model/verification.js'
import { groupTitleOf } from '../queue/group-view.js'
import { countDecisions, groupIdsIn, groupsIn, type Rename } from '../queue/groups.js'
import { countSuspects, isProven, type QueueEntry, queueOf } from '../queue/queue.js'
import { cached, compareText, groupBy, sum } from '../support/collections.js'
import { DAY_MS, localDay } from '../support/dates.js'
import { type Coverage, totalCoverage } from '../verify/coverage.js'
import { conflictFinding, reasonOf } from '../verify/findings.js'
import { countClaims, type Counts, healthOf } from '../verify/health.js'
import { type Meter, meterOf } from '../verify/meter.js'
import type { Note } from '../verify/notes.js'
import { trendOf, type TrendPoint } from '../verify/records.js'
import { isSuspect } from '../verify/suspects.js'
import type { Workspace } from '../verify/workspace.js'
import { dismissalTest } from './refresh.js'

/** Where some text starts, and where the text after it does. Columns count UTF-16 units from 1. */
export interface Region {
  line: number
  column: number
  endLine: number
  endColumn: number
}

/** Its region is that of the anchor. */
export interface ReportedClaim extends Region {
  id: string
  file: string
  type: ClaimType
  /** Set for the claims that rest on the structure of code or config. */
  kind?: string
  anchor: string
  verdict: Verdict
  /** The row of the decision table that gave the verdict. */
  row: string
  /** Only on a STALE claim that is probably wrong. */
  suspect?: true
  evidence: Evidence[]
  replacement?: string
  candidates?: string[]
  /** For a contradiction that follows from a rename. */
  rename?: Rename
  /** The id of the entry in `groups` that it belongs to. */
  group?: string
  /** For a claim that is not confirmed: one line that says what is wrong or open. */
  reason?: string
  dismissed: boolean
  /** For a confirmed claim: the day on which it is checked again at the latest. */
  expires?: string
  /** What is queued for it. With no titles, it waits for the user's wording. */
  fix?: { id: string; titles: string[]; proven: boolean }
  /** For each of those titles, the text that it puts in place of regions of the file; without the stamp. */
  edits?: (Region & { text: string })[][]
}

/** Two or more contradictions that follow from one rename, each with a proven fix. */
export interface ReportedGroup {
  /** `approve`, `dismiss`, `why` and `undo` take it for all members. */
  id: string
  rename: Rename
  title: string
  /** The ids of all its claims, also of those that a narrowed report leaves out. */
  claims: string[]
  /** All its fixes in one diff; only where that was asked for. */
  diff?: string
}

export interface ReportedFile {
  path: string
  agents: string[]
  loaded: Loading
  tokens: number
  health: number | null
  coverage: Coverage
  counts: Counts
}

/** What `memd verify --format json` prints, and what every other format is made from. */
export interface Report {
  root: string
  health: number | null
  coverage: Coverage
  counts: Counts
  opinions: number
  files: ReportedFile[]
  claims: ReportedClaim[]
  groups: ReportedGroup[]
  conflicts: (Conflict & { dismissed: boolean })[]
  unreached: Unreached[]
  /** Credentials, and copies that have drifted apart. */
  notes: Note[]
  problems: Problem[]
  history: Verification['history']
  meter: Meter
  trend: TrendPoint[]
  /** Pending in this worktree's queue: all fixes, those that `approve --all` would apply, those for suspects, and all with each group as one. */
  queued: { total: number; proven: number; suspects: number; decisions: number }
  /** Statements that a reader found false or incomplete, and whose proposals wait in the queue. They change no verdict. */
  disputed: number
  /** How many claims were checked in this run rather than taken from the record. */
  rechecked: number
  /** With `--since`: `claims` holds only what broke after `base`. All other figures are of the whole. */
  since?: { ref: string; base: string }
  /** A git call failed, so claims may be missing and nothing was queued. */
  failure?: string
  /** With `--record`: the file that was written. */
  recorded?: string
}

export function reportOf(workspace: Workspace, verification: Verification, confirmedLimit?: number): Report {
  const { files, claims, conflicts, unreached, problems, history, rechecked } = verification
  const queue = queueOf(workspace)
  const pending = queue.pending()
  const claimsByFile = groupBy(claims, claim => claim.file)
  const coverages = workspace.coverage.ofFiles(verification)
  const figuresOf = (some: CheckedClaim[], paths: string[]): Pick<Report, 'health' | 'coverage' | 'counts'> => {
    const counts = countClaims(some)
    return { health: healthOf(counts), coverage: totalCoverage(paths.flatMap(path => coverages.get(path) ?? [])), counts }
  }
  const reported = reportedClaims(
    workspace,
    confirmedLimit === undefined ? verification : withFewConfirmed(verification, confirmedLimit),
    pending,
  )
  return {
    root: workspace.root,
    ...figuresOf(claims, [...coverages.keys()]),
    opinions: sum(files.map(file => verification.opinions[file.path] ?? 0)),
    files: files.map(({ path, agents, loaded, tokens }) => ({
      path,
      agents,
      loaded,
      tokens,
      ...figuresOf(claimsByFile.get(path) ?? [], [path]),
    })),
    claims: reported,
    groups: groupsAmong(reported, reportedGroups(pending)),
    conflicts: conflicts.map(conflict => ({ ...conflict, dismissed: queue.isDismissed(conflictFinding(conflict, claims)) })),
    unreached,
    notes: [],
    problems: problems.toSorted((a, b) => compareText(a.file, b.file)),
    history,
    meter: meterOf(files, claims),
    trend: trendOf(workspace),
    queued: {
      total: pending.length,
      proven: pending.filter(isProven).length,
      suspects: countSuspects(pending),
      decisions: countDecisions(pending),
    },
    disputed: pending.filter(({ finding }) => finding.origin === 'reader' && coverages.has(finding.file)).length,
    rechecked,
  }
}

function reportedGroups(pending: QueueEntry[]): ReportedGroup[] {
  return groupsIn(pending).map(({ id, rename, entries }) => ({
    id,
    rename,
    title: groupTitleOf(rename),
    claims: entries.map(entry => entry.finding.id),
  }))
}

/** Those that have a member among the claims. */
export function groupsAmong(claims: ReportedClaim[], groups: ReportedGroup[]): ReportedGroup[] {
  const ids = new Set(claims.map(claim => claim.group))
  return groups.filter(group => ids.has(group.id))
}

function withFewConfirmed(verification: Verification, limit: number): Verification {
  const { claims, conflicts } = verification
  const expiries = new Map<string, string>()
  const confirmed = claims
    .filter(claim => claim.verdict === 'CONFIRMED')
    .map(claim => ({ id: claim.id, expires: cached(expiries, `${claim.checkedAt} ${claim.halfLife}`, () => expiryOf(claim)) }))
  const first = confirmed.sort((a, b) => compareText(a.expires, b.expires)).slice(0, limit)
  const kept = new Set([...first.map(({ id }) => id), ...conflicts.flatMap(conflict => conflict.claims)])
  return { ...verification, claims: claims.filter(claim => claim.verdict !== 'CONFIRMED' || kept.has(claim.id)) }
}

export function reportedClaims(workspace: Workspace, verification: Verification, pending: QueueEntry[]): ReportedClaim[] {
  const entries = new Map(pending.filter(({ finding }) => finding.origin === 'verify').map(entry => [entry.finding.id, entry]))
  const groupIds = groupIdsIn(pending)
  const documents = new Map(claimingFiles(verification).map(file => [file.path, file.document]))
  const isDismissed = dismissalTest(workspace, verification)
  return verification.claims.map(claim => {
    const { id, file, type, anchor, verdict, evidence } = claim
    const document = documents.get(file) as Document
    const entry = entries.get(id)
    const holds = verdict === 'CONFIRMED'
    return {
      id,
      file,
      ...regionOf(claim, document),
      type,
      anchor,
      verdict,
      kind: claim.kind,
      row: claim.row,
      suspect: isSuspect(claim) || undefined,
      evidence,
      replacement: claim.correction?.replacement,
      candidates: claim.candidates,
      rename: verdict === 'CONTRADICTED' ? claim.rename : undefined,
      group: entry && groupIds.get(entry.id),
      reason: holds ? undefined : reasonOf(claim),
      dismissed: !holds && isDismissed(claim),
      expires: holds ? expiryOf(claim) : undefined,
      fix: entry && { id: entry.id, titles: entry.finding.fixes.map(fix => fix.title), proven: isProven(entry) },
      edits: entry?.finding.fixes.map(fix => editsOf(fix, document)),
    }
  })
}

function editsOf({ operations }: Fix, document: Document): (Region & { text: string })[] {
  const replacements = operations.filter(operation => operation.kind === 'replace')
  return replacements.map(({ start, expected, text }) => ({ ...regionOf({ start, end: start + expected.length }, document), text }))
}

function regionOf({ start, end }: Span, document: Document): Region {
  const [line, endLine] = [document.lineOf(start), document.lineOf(end)]
  return { line, column: start - document.lineSpan(line).start + 1, endLine, endColumn: end - document.lineSpan(endLine).start + 1 }
}

/** A half-life may be any number that a config gives, and a date may not. */
function expiryOf({ checkedAt, halfLife }: CheckedClaim): string {
  return localDay(new Date(Date.parse(checkedAt) + Math.min(halfLife, 36_500) * DAY_MS))
}
