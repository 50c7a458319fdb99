import path from 'node:path'
import { displayPath, expandHome } from '../../config/paths.js'
import type { ProjectAudit } from '../personal/promote/audit.js'
import { placeOf } from '../personal/promote/comparison.js'
import { findCredential } from '../personal/promote/credentials.js'
import { allMemoryFolders, findRootOf } from '../personal/promote/folders.js'
import type { Promotion } from '../personal/promote/promotion.js'
import type { MemoryType, Project, TargetId } from '../personal/promote/types.js'
import type { Finding, Quote } from '../model/finding.js'
import type { Problem } from '../model/problem.js'
import { fixIdOf, Queue, userQueue } from '../queue/queue.js'
import { viewsOf } from '../queue/view.js'
import { compareText } from '../support/collections.js'
import type { Host } from './host.js'
import { projectsOf, queuePromote, runPromote, workspacesAt } from './personal-audits.js'
import { watchedRoots } from './watch-list.js'

export interface PromoteParams {
  cwd: string
  /** Another repository, relative to `cwd`. */
  project?: string
  /** `global` is `all`, narrowed to what goes to the user's CLAUDE.md, a skill or a hook. */
  scope?: 'all' | 'global'
  /** Queues nothing. */
  list?: boolean
}

export interface Cited extends Quote {
  /** `file:line`. */
  place: string
}

export interface PromoteItem {
  /** The id of the fix; missing for a memory that stays or is held back. */
  id?: string
  file: string
  name: string
  type: MemoryType | null
  summary: string
  target: TargetId
  why: string
  /** Its target rests on a reader's answer. */
  reader?: true
  where?: string
  section?: string
  /** The edit to the target. The memory and its link in the index go with it. */
  diff?: string
  /** Where the second option of its fix puts it. */
  alternative?: string
  held?: string
  /** Lines of instruction files, skills or hooks that say what the memory does, or a part of that. */
  alreadySaid?: Cited[]
  opposedBy?: Cited[]
  notes?: string[]
}

export interface Fault extends Pick<Finding, 'rule' | 'file' | 'line' | 'reason'> {
  id: string
}

export interface ProjectReport {
  folder: string
  repository: string | null
  memories: PromoteItem[]
  indexFaults: Fault[]
  falseClaims: Fault[]
  problems: Problem[]
}

export interface PromoteReport {
  projects: ProjectReport[]
  /** How many memories a reader would still be asked about. */
  unread: number
}

const GLOBAL_TARGETS = new Set<TargetId>(['user', 'existing-skill', 'new-skill', 'deny-hook', 'order-hook'])

export async function auditsFor(host: Host, { cwd, project = '.', scope }: PromoteParams): Promise<ProjectAudit[]> {
  const workspace = await host.workspace(path.resolve(cwd, expandHome(project, host.paths)))
  return runPromote(host, scope ? await allProjects(host, workspace.root) : await projectsOf(workspace))
}

/** Finds a durable place for each auto-memory, and queues the fixes. */
export async function promote(host: Host, params: PromoteParams): Promise<PromoteReport> {
  const { scope, list } = params
  const audits = await auditsFor(host, params)
  if (!list) await queuePromote(host, audits)
  const reports = audits.map(audit => reportOf(host, audit))
  const shown = scope === 'global' ? reports.map(narrowed) : reports
  return {
    projects: shown.filter(
      ({ memories, indexFaults, falseClaims, problems }) => [memories, indexFaults, falseClaims, problems].flat().length > 0,
    ),
    unread: audits.flatMap(audit => audit.unread).length,
  }
}

async function allProjects(host: Host, here: string): Promise<Project[]> {
  const projects = new Map<string, Project>()
  for (const workspace of await workspacesAt(host, [here, ...watchedRoots(host.paths)])) {
    for (const project of await projectsOf(workspace)) if (!projects.has(project.folder)) projects.set(project.folder, project)
  }
  for (const folder of allMemoryFolders(host.paths).filter(one => !projects.has(one))) {
    const root = findRootOf(folder)
    projects.set(folder, { folder, workspace: root === undefined ? undefined : (await workspacesAt(host, [root]))[0] })
  }
  return [...projects.values()].sort((a, b) => compareText(a.folder, b.folder))
}

function narrowed(report: ProjectReport): ProjectReport {
  return { ...report, memories: report.memories.filter(({ target }) => GLOBAL_TARGETS.has(target)), indexFaults: [], falseClaims: [] }
}

function reportOf({ paths }: Host, { folder, workspace, promotions, indexFaults, falseClaims, problems }: ProjectAudit): ProjectReport {
  // With a root, diffs name the repository's files as its own.
  const queue = new Queue({ ...userQueue(paths).home, root: workspace?.root })
  const faults = (findings: Finding[]): Fault[] =>
    findings
      .filter(finding => !queue.isDismissed(finding))
      .map(finding => ({ id: fixIdOf(finding), rule: finding.rule, file: finding.file, line: finding.line, reason: finding.reason }))
  return {
    folder: displayPath(folder, undefined, paths),
    repository: workspace?.root ?? null,
    memories: promotions.map(promotion => itemOf(promotion, queue)),
    indexFaults: faults(indexFaults),
    falseClaims: faults(falseClaims),
    problems,
  }
}

function cited(quotes: Quote[] = []): Cited[] {
  return quotes.map(quote => ({ ...quote, place: placeOf(quote) }))
}

function itemOf(promotion: Promotion, queue: Queue): PromoteItem {
  const { memory, target, why, reader, held, finding, notes, placements: [placement, other] = [] } = promotion
  const [alreadySaid, opposedBy] = [cited(promotion.alreadySaid), cited(promotion.opposedBy)]
  const summary = findCredential(memory.summary) === undefined ? memory.summary : '(not shown, since it may hold a credential)'
  const item = {
    file: memory.file.path,
    name: memory.name,
    type: memory.type ?? null,
    summary,
    target,
    why,
    reader,
    held,
    alreadySaid,
    opposedBy,
  }
  if (!finding || !placement) return item
  if (queue.isDismissed(finding)) return { ...item, held: 'you dismissed it' }
  const { where, section, operations } = placement
  const id = fixIdOf(finding)
  const [view] = viewsOf(queue, [{ id, queuedAt: '', finding: { ...finding, fixes: [{ title: where, operations, proven: false }] } }])
  const problem = view?.options[0]?.problem
  return problem ? { ...item, held: problem } : { id, ...item, where, section, diff: view?.diff, alternative: other?.where, notes }
}
