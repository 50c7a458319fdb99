import { isRuleOn } from '../../config/defaults.js'
import { VERSION } from '../../config/version.js'
import { type Removal, removalsIn } from '../audits/placement/copies/removal.js'
import { type Costs, costsOf } from '../audits/placement/costs.js'
import { auditedOf, auditFile, findingsBy } from '../audits/placement/index.js'
import { copiedRules, groupsOf } from '../audits/placement/rules/copied-rules.js'
import { Site } from '../audits/placement/site.js'
import type { Bucket, FileAudit, PlacementFinding, Role, Severity } from '../audits/placement/types.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import type { Finding } from '../model/finding.js'
import type { Problem } from '../model/problem.js'
import type { MemoryFile } from '../model/source.js'
import { type Queue, queueOf } from '../queue/queue.js'
import { openPassages, type Readings, readingsOf } from '../reader/placement/standing.js'
import type { Workspace } from '../verify/workspace.js'
import { filesFor, folderOf, rememberList } from './audit-targets.js'
import type { Host } from './host.js'
import { refresh } from './refresh.js'

export interface ReportedFinding extends Pick<
  PlacementFinding,
  'rule' | 'group' | 'severity' | 'bucket' | 'line' | 'reason' | 'evidence' | 'tokensSaved' | 'byReader'
> {
  /** Its id in the queue. Null for an INFO, a dismissed FAIL, and what is to be mended in the code. */
  id: string | null
  /** The titles of its fixes, the default first. */
  fixes: string[]
  /** False with no fix, with rival replacements, among which only the user can choose, and with a fix that rests on a reader. */
  hasDefault: boolean
}

export interface FileReport extends Omit<FileAudit, 'findings' | 'passed'> {
  findings: ReportedFinding[]
  counts: Record<Severity | 'PASS', number>
  buckets: Record<Bucket, number>
  verdict: 'COMPLIANT' | 'NON-COMPLIANT'
}

export interface AuditReport {
  version: string
  files: FileReport[]
  /** Of the whole repository, whichever files were audited. */
  costs: Costs
  /** How many sections of these files wait for a reader. */
  unjudged: number
  problems: Problem[]
}

export interface AuditParams {
  cwd: string
  targets?: string[]
  density?: boolean
}

export interface AuditList {
  version: string
  files: { number: number; path: string; role: Role; lines: number; tokens: number }[]
  problems: Problem[]
}

export async function auditList(host: Host, { cwd }: { cwd: string }): Promise<AuditList> {
  const workspace = await host.workspace(cwd)
  const { site } = await siteOf(workspace)
  const folder = folderOf(workspace, cwd)
  const files = site.visibleFrom(folder)
  rememberList(workspace, files)
  return {
    version: VERSION,
    files: files.map((file, at) => ({
      number: at + 1,
      path: file.path,
      role: site.roleOf(file, folder),
      lines: file.document.lineCount,
      tokens: file.tokens,
    })),
    problems: site.verification.problems,
  }
}

/** Audits the files and queues their findings. It applies nothing. */
export async function audit(host: Host, { cwd, targets = [], density = false }: AuditParams): Promise<AuditReport> {
  const workspace = await host.workspace(cwd)
  const verification = await refresh(workspace)
  const snapshot = await workspace.snapshot()
  const site = new Site(snapshot, verification)
  const files = filesFor(targets, cwd, workspace, site)
  const readings = await readingsOf(workspace, site, snapshot.fork())
  const audits = await auditFiles(files, site, workspace, { cwd: folderOf(workspace, cwd), density, readings })
  const open = files.filter(file => site.files.includes(file)).flatMap(file => openPassages(file, site, readings, density))
  const queue = queueOf(workspace)
  await queue.replace(
    'placement',
    audits.flatMap(({ findings }) => findings.filter(isQueued)),
    audits.map(each => each.path),
  )
  return {
    version: VERSION,
    files: audits.map(each => reportOf(each, queue)),
    costs: costsOf(verification.files, await undeclinedCopies(site, workspace)),
    unjudged: new Set(open.map(({ section }) => section)).size,
    problems: verification.problems,
  }
}

/** The open questions for a reader, in all of the repository's files. */
export async function judgmentsOf(workspace: Workspace, density = false): Promise<Finding[]> {
  const { site, snapshot } = await siteOf(workspace)
  const queue = queueOf(workspace)
  const audits = await auditFiles(site.files, site, workspace, {
    cwd: '',
    density,
    readings: await readingsOf(workspace, site, snapshot.fork()),
  })
  const isOpen = ({ judgment, byReader, fixes }: PlacementFinding): boolean => Boolean(judgment) && !(byReader && fixes.length > 0)
  return audits.flatMap(({ findings }) => findings).filter(finding => isOpen(finding) && !queue.isDismissed(finding))
}

export async function siteOf(workspace: Workspace): Promise<{ site: Site; snapshot: RecordingSnapshot }> {
  const snapshot = await workspace.snapshot()
  return { site: new Site(snapshot, await workspace.verify({ snapshot })), snapshot }
}

export async function auditFiles(
  files: MemoryFile[],
  site: Site,
  workspace: Workspace,
  { cwd, density, readings }: { cwd: string; density: boolean; readings: Readings },
): Promise<FileAudit[]> {
  const { config } = await workspace.config()
  const queue = queueOf(workspace)
  const isDismissed = (finding: Finding): boolean => queue.isDismissed(finding)
  const audits: FileAudit[] = []
  for (const file of files)
    audits.push(await auditFile(file, site, { cwd, config, density, judged: readings.get(file), among: files, isDismissed }))
  return audits
}

/** Copies that the user has chosen to keep are not pointed out again. */
async function undeclinedCopies(site: Site, workspace: Workspace): Promise<Removal[]> {
  const { config } = await workspace.config()
  if (!isRuleOn(config, copiedRules.id)) return []
  const removals = await removalsIn(site)
  const queue = queueOf(workspace)
  const files = removals.map(({ file }) => file)
  const open: Removal[] = []
  for (const group of groupsOf(removals)) {
    const [first] = group
    const findings = await findingsBy(copiedRules, { ...auditedOf(first.file, site), among: files })
    if (!findings.some(finding => queue.isDismissed(finding))) open.push(...group)
  }
  return open
}

function isQueued({ severity, claim }: PlacementFinding): boolean {
  return severity !== 'INFO' && claim === undefined
}

function reportOf({ findings: all, passed, ...file }: FileAudit, queue: Queue): FileReport {
  const entries = new Map(queue.pending().map(entry => [entry.finding.id, entry]))
  const findings = all
    .filter(finding => finding.severity === 'FAIL' || !queue.isDismissed(finding))
    .map(({ id, claim, rule, group, severity, bucket, line, reason, evidence, tokensSaved, byReader }): ReportedFinding => {
      const entry = entries.get(claim ?? id)
      const fixes = entry?.finding.fixes.map(fix => fix.title) ?? []
      const hasDefault = !byReader && (claim ? fixes.length === 1 : fixes.length > 0)
      return { id: entry?.id ?? null, rule, group, severity, bucket, line, reason, evidence, tokensSaved, fixes, hasDefault, byReader }
    })
  const count = (severity: Severity): number => findings.filter(finding => finding.severity === severity).length
  const inBucket = (bucket: Bucket): number => findings.filter(finding => finding.severity !== 'INFO' && finding.bucket === bucket).length
  return {
    ...file,
    findings,
    counts: { PASS: passed.length + all.length - findings.length, FAIL: count('FAIL'), INFO: count('INFO'), JUDGMENT: count('JUDGMENT') },
    buckets: { AUTO: inBucket('AUTO'), DISCUSS: inBucket('DISCUSS'), SPECIAL: inBucket('SPECIAL') },
    verdict: count('FAIL') > 0 ? 'NON-COMPLIANT' : 'COMPLIANT',
  }
}
