import fs from 'node:fs'
import { loadConfig } from '../../config/load.js'
import { displayPath, expandHome, relativeInside } from '../../config/paths.js'
import { auditLtm, type LtmAudit } from '../personal/ltm/audit.js'
import type { LtmRequest } from '../personal/ltm/types.js'
import { mayBeFolder } from '../personal/shared/files.js'
import { auditProject, findingsOf, type ProjectAudit } from '../personal/promote/audit.js'
import { LOCAL_SETTINGS, memoryFoldersOf } from '../personal/promote/folders.js'
import { userSkills } from '../personal/promote/skills.js'
import type { Project } from '../personal/promote/types.js'
import type { Basis, Finding } from '../model/finding.js'
import { recover } from '../queue/journal.js'
import { type QueueEntry, userQueue } from '../queue/queue.js'
import { outdatedAuditFixes } from '../queue/view.js'
import { groupBy } from '../support/collections.js'
import { messageOf } from '../support/errors.js'
import type { Workspace } from '../verify/workspace.js'
import type { Host } from './host.js'

/* Runs the audits of personal memory, and keeps their findings in the user's queue. */

/** Leaves out folders that are gone or broken. */
export async function workspacesAt(host: Host, roots: string[]): Promise<Workspace[]> {
  const found = await Promise.all(roots.map(root => host.workspace(root).catch(() => [])))
  return [...new Set(found.flat())]
}

export async function ltmRequest(host: Host, basis: Basis): Promise<LtmRequest> {
  await recover(host.paths)
  const [workspaces, { config }] = await Promise.all([workspacesAt(host, basis.roots), loadConfig(host.paths)])
  return { ...basis, paths: host.paths, config, now: host.now(), workspaces }
}

export async function runLtm(host: Host, basis: Basis): Promise<LtmAudit> {
  const audit = await auditLtm(await ltmRequest(host, basis))
  for (const { finding } of audit.items) finding.basis = basis
  return audit
}

/** What the user asked for in their own words stays queued through later audits, for as long as it applies. */
export async function queueLtm(host: Host, audit: LtmAudit, { context, wordings }: Basis): Promise<QueueEntry[]> {
  const queue = userQueue(host.paths)
  const findings = audit.items.map(item => item.finding)
  if (context !== undefined || wordings) return queue.add(findings)
  const pending = queue.pending().map(entry => entry.finding)
  const asked = await workedOutAgain(
    host,
    pending.filter(({ id, basis }) => basis?.context !== undefined || basis?.wordings?.[id] !== undefined),
  )
  const gone = pending.map(finding => finding.file).filter(file => !fs.existsSync(expandHome(file, host.paths)))
  return queue.replace('ltm', [...findings, ...asked], [...audit.files.map(file => file.path), ...gone])
}

/** The repository's auto-memory folders that exist. */
export async function projectsOf(workspace: Workspace): Promise<Project[]> {
  const { paths, location } = workspace
  const [trusting, wary] = [memoryFoldersOf(paths, location, true), memoryFoldersOf(paths, location, false)]
  const isCheckedIn = trusting[0] !== wary[0] && (await workspace.snapshot()).tracked(LOCAL_SETTINGS)
  return (isCheckedIn ? wary : trusting).filter(folder => mayBeFolder(folder, paths)).map(folder => ({ folder, workspace }))
}

/** One broken repository does not stop the others. */
export async function runPromote(host: Host, projects: Project[]): Promise<ProjectAudit[]> {
  if (projects.length === 0) return []
  const { paths } = host
  await recover(paths)
  const [installed, { config }] = [userSkills(paths), await loadConfig(paths)]
  const audits: ProjectAudit[] = []
  for (const project of projects) {
    const audit = await auditProject(project, installed, paths, config).catch((error: unknown): ProjectAudit => {
      const problems = [{ file: displayPath(project.folder, undefined, paths), message: `not checked: ${messageOf(error)}` }]
      return { ...project, candidates: [], unread: [], promotions: [], indexFaults: [], falseClaims: [], problems }
    })
    for (const finding of findingsOf(audit))
      finding.basis = { roots: project.workspace ? [project.workspace.root] : [], folder: project.folder }
    audits.push(audit)
  }
  return audits
}

export async function queuePromote({ paths }: Host, audits: ProjectAudit[]): Promise<void> {
  const queue = userQueue(paths)
  const isCovered = (file: string): boolean =>
    !fs.existsSync(file) || audits.some(({ folder }) => relativeInside(folder, file) !== undefined)
  const files = queue
    .pending()
    .map(entry => entry.finding.file)
    .filter(file => isCovered(expandHome(file, paths)))
  await queue.replace('promote', audits.flatMap(findingsOf), files)
}

/**
 * Brings these queued findings up to date with their files, and drops those that no longer hold. Fixes of personal
 * memory meet in the archive, the index and settings.json, so each must be worked out after the one before it.
 */
export async function recheckPersonal(host: Host, entries: QueueEntry[]): Promise<void> {
  const personal = entries.filter(entry => entry.finding.basis)
  if (personal.length === 0) return
  const queue = userQueue(host.paths)
  const current = new Set(
    (
      await queue.add(
        await workedOutAgain(
          host,
          personal.map(entry => entry.finding),
        ),
      )
    ).map(entry => entry.id),
  )
  await queue.remove(personal.map(entry => entry.id).filter(id => !current.has(id)))
}

/** The queued fixes that no longer fit their files. */
export function outdatedPersonal({ paths }: Host): QueueEntry[] {
  const queue = userQueue(paths)
  const pending = queue.pending()
  const outdated = new Set(outdatedAuditFixes(queue, pending))
  return pending.filter(entry => outdated.has(entry.id))
}

async function workedOutAgain(host: Host, findings: Finding[]): Promise<Finding[]> {
  const again: Finding[][] = []
  for (const own of groupBy(findings, finding => JSON.stringify(finding.basis)).values()) {
    const ids = new Set(own.map(finding => finding.id))
    if (own[0]?.basis) again.push((await findingsFor(host, own[0].basis)).filter(finding => ids.has(finding.id)))
  }
  return again.flat()
}

async function findingsFor(host: Host, basis: Basis): Promise<Finding[]> {
  if (basis.folder === undefined) return (await runLtm(host, basis)).items.map(item => item.finding)
  const [workspace] = await workspacesAt(host, basis.roots)
  return (await runPromote(host, [{ folder: basis.folder, workspace }])).flatMap(findingsOf)
}
