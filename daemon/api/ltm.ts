import type { LtmItem } from '../personal/ltm/audit.js'
import type { Action } from '../personal/ltm/fixes.js'
import { indexedRoots } from '../personal/ltm/locate.js'
import type { Category } from '../personal/ltm/types.js'
import type { Evidence } from '../model/claim.js'
import type { Basis } from '../model/finding.js'
import type { Problem } from '../model/problem.js'
import { byPlace, unique } from '../support/collections.js'
import type { Host } from './host.js'
import { queueLtm, runLtm } from './personal-audits.js'
import { watchedRoots } from './watch-list.js'

export interface LtmParams extends Omit<Basis, 'roots' | 'folder'> {
  cwd: string
}

export interface LtmFinding {
  /** The id of the queued fix. */
  id: string
  finding: string
  file: string
  line: number
  section: string
  pinned: boolean
  /** The whole line, and its text without the date and type. */
  entry: string
  text: string
  category: Category
  reason: string
  evidence: Evidence[]
  judgment: boolean
  /** It, or its correction, rests on a reader's answer. */
  reader?: true
  /** The text as it should read. */
  correction?: string
  /** The entry that it repeats or opposes. */
  other?: { file: string; line: number; text: string }
  /** The default first. */
  options: { action: Action; title: string }[]
}

/** An entry on a directed audit's topic that is neither a finding nor verified. */
export interface Unjudged {
  file: string
  line: number
  text: string
  why: string
}

export interface LtmReport {
  context?: string
  files: { path: string; tier: 'global' | 'project'; repository?: string }[]
  /** In a directed audit, only those on its topic. */
  checked: number
  /** In a directed audit: how many of those the repository or the statement bears out. */
  verified?: number
  findings: LtmFinding[]
  unjudged: Unjudged[]
  /** How many entries a reader would still be asked about. */
  unread: number
  problems: Problem[]
}

export async function basisOf(host: Host, { cwd, ...options }: LtmParams): Promise<Basis> {
  const { root } = await host.workspace(cwd)
  return { roots: unique([root, ...(options.all ? [...watchedRoots(host.paths), ...indexedRoots(host.paths)] : [])]), ...options }
}

/** Audits long-term memory and queues the fixes. */
export async function ltm(host: Host, params: LtmParams): Promise<LtmReport> {
  const basis = await basisOf(host, params)
  const audit = await runLtm(host, basis)
  const queued = new Map((await queueLtm(host, audit, basis)).map(entry => [entry.finding.id, entry.id]))
  const isDirected = basis.context !== undefined
  const dismissed = audit.items
    .filter(({ finding }) => isDirected && !queued.has(finding.id))
    .map(({ suspicion: { entry, reason } }) => ({ entry, why: `you dismissed its finding: ${reason}` }))
  return {
    context: basis.context,
    files: audit.files.map(({ path, tier, workspace }) => ({ path, tier, repository: workspace?.root })),
    checked: audit.entries.length,
    verified: isDirected ? audit.entries.length - audit.items.length - audit.unjudged.length : undefined,
    findings: audit.items.flatMap(item => {
      const id = queued.get(item.finding.id)
      return id === undefined ? [] : [reported(id, item)]
    }),
    unjudged: [...audit.unjudged, ...dismissed]
      .map(({ entry: { file, line, text }, why }) => ({ file: file.path, line, text, why }))
      .sort(byPlace),
    unread: new Set([...audit.open.entries, ...audit.open.comparisons.flatMap(({ asked }) => asked)]).size,
    problems: audit.problems,
  }
}

function reported(id: string, { finding, suspicion }: LtmItem): LtmFinding {
  const { entry, other, category, reason, evidence, judgment = false, reader, corrected } = suspicion
  return {
    id,
    finding: finding.id,
    file: finding.file,
    line: entry.line,
    section: entry.section,
    pinned: entry.pinned,
    entry: entry.source,
    text: entry.text,
    category,
    reason,
    evidence,
    judgment,
    reader,
    correction: corrected,
    other: other && { file: other.file.path, line: other.line, text: other.text },
    options: finding.fixes.map(({ action, title }) => ({ action, title })),
  }
}
