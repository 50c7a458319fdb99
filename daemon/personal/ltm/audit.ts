import path from 'node:path'
import { type Config, isRuleOn } from '../../../config/defaults.js'
import { displayPath, type Paths } from '../../../config/paths.js'
import type { Basis, Finding } from '../../model/finding.js'
import type { Problem } from '../../model/problem.js'
import { localDay } from '../../support/dates.js'
import { messageOf } from '../../support/errors.js'
import { shortId } from '../../support/hash.js'
import type { Workspace } from '../../verify/workspace.js'
import { listingProblems, readPersonalFile } from '../shared/files.js'
import { fingerprintOf } from '../shared/fingerprint.js'
import { distinctProblems } from '../shared/problems.js'
import { Archive, archiveFile } from './archive.js'
import { DETECTORS } from './categories/index.js'
import { checkEntries } from './check.js'
import { doubtAbout } from './confirmation.js'
import { checkAgainst, contextOf, isRelated } from './directed.js'
import { entriesOf } from './entries.js'
import { type Desk, type Offer, offersFor, rewordings } from './fixes.js'
import { belongsTo, globalFile, ltmFolders, projectFiles } from './locate.js'
import type { Entry, LtmFile, Suspicion } from './types.js'

export interface LtmRequest extends Omit<Basis, 'roots' | 'folder'> {
  paths: Paths
  config: Config
  now: Date
  /** The repositories whose project files are audited. With `all` the other files are too, as far as that goes without one. */
  workspaces: Workspace[]
}

export interface LtmItem {
  suspicion: Suspicion
  finding: Omit<Finding, 'fixes'> & { fixes: Offer[] }
}

export interface LtmAudit {
  files: LtmFile[]
  /** In a directed audit, only those on its topic. */
  entries: Entry[]
  /** By file and line. */
  items: LtmItem[]
  /** In a directed audit: the entries with no finding that memd cannot vouch for either. */
  unjudged: { entry: Entry; why: string }[]
  problems: Problem[]
}

const UNPLACED = 'its repository was not found, so it is not checked against code'

export async function auditLtm(request: LtmRequest): Promise<LtmAudit> {
  const context = request.context === undefined ? undefined : contextOf(request.context)
  const problems: Problem[] = []
  const files = filesOf(request, problems)
  const entries = files.flatMap(file => entriesOf(file, problems)).filter(entry => !context || isRelated(entry, context))
  const audited = { entries, checked: await checkEntries(entries, request.workspaces, problems) }

  const suspicions = [context ? entries.flatMap(entry => checkAgainst(context, entry)) : []]
  for (const detect of DETECTORS) suspicions.push(await detect(audited))
  const chosen = onePerEntry(suspicions.flat().filter(({ category }) => isRuleOn(request.config, `ltm/${category}`)))

  const desk = deskOf(request, problems)
  const twins = new Map<string, number>()
  // Identical lines are counted from the end, so that each keeps its id while those above it are archived.
  const items = entries.toReversed().flatMap(entry => {
    const key = `${entry.file.path}\0${entry.source}`
    twins.set(key, (twins.get(key) ?? 0) + 1)
    const suspicion = chosen.get(entry)
    return suspicion ? [itemOf(suspicion, shortId('l', key, twins.get(key) ?? 0, context?.text ?? ''), request, desk)] : []
  })
  const suspected = new Map(
    suspicions
      .flat()
      .toReversed()
      .map(suspicion => [suspicion.entry, suspicion]),
  )
  const disputed = new Set(suspicions.flat().flatMap(({ category, other }) => (category === 'contradicted' && other ? [other] : [])))
  const claims = new Map(audited.checked.map(one => [one.entry, one.claims]))
  const unjudged = entries.flatMap(entry => {
    if (!context || chosen.has(entry)) return []
    const why =
      suspected.get(entry)?.reason ??
      (disputed.has(entry) ? 'another entry opposes it' : doubtAbout(entry, claims.get(entry) ?? [], context))
    return why === undefined ? [] : [{ entry, why }]
  })
  return { files, entries, items: items.reverse(), unjudged, problems: distinctProblems(problems) }
}

function filesOf({ paths, workspaces, all }: LtmRequest, problems: Problem[]): LtmFile[] {
  const read = (absolute: string, tier: LtmFile['tier'], workspace?: Workspace): LtmFile[] => {
    const file = readPersonalFile(absolute, paths, problems)
    if (file && tier === 'project' && !workspace) problems.push({ file: file.path, message: UNPLACED })
    return file ? [{ ...file, name: path.basename(absolute), tier, workspace }] : []
  }
  problems.push(...listingProblems(ltmFolders(paths).projects, paths))
  const ofProjects = projectFiles(paths).flatMap(file => {
    const workspace = workspaces.find(({ location }) => belongsTo(file, location))
    return workspace || all ? read(file, 'project', workspace) : []
  })
  return [...read(globalFile(paths), 'global'), ...ofProjects]
}

/** A pair waits while the entry that would stay is itself to go, so approving everything never archives both. */
function onePerEntry(suspicions: Suspicion[]): Map<Entry, Suspicion> {
  const chosen = new Map<Entry, Suspicion>()
  const staying = new Set<Entry | undefined>()
  for (const suspicion of suspicions) {
    const { entry, other } = suspicion
    if (chosen.has(entry) || staying.has(entry) || (other && chosen.has(other))) continue
    chosen.set(entry, suspicion)
    staying.add(other)
  }
  return chosen
}

function deskOf({ paths, now, keepDate = false }: LtmRequest, problems: Problem[]): Desk {
  const today = localDay(now)
  try {
    return { today, keepDate, archive: new Archive(archiveFile(paths), today) }
  } catch (error) {
    problems.push({
      file: displayPath(archiveFile(paths), undefined, paths),
      message: `${messageOf(error)}; nothing can be archived until it is mended`,
    })
    return { today, keepDate }
  }
}

function itemOf(suspicion: Suspicion, id: string, { context, wordings }: LtmRequest, desk: Desk): LtmItem {
  const wording = wordings?.[id]
  const fixes = wording === undefined ? offersFor(suspicion, desk, context !== undefined) : rewordings(suspicion, wording, desk)
  const { entry, category, reason, evidence, facts, judgment } = suspicion
  const fingerprint = fingerprintOf(entry.source, category, ...facts)
  const finding = {
    id,
    origin: 'ltm' as const,
    rule: category,
    file: entry.file.path,
    line: entry.line,
    evidence,
    fingerprint,
    judgment,
    fixes,
  }
  return { suspicion, finding: { ...finding, reason: `${entry.pinned ? 'pinned, ' : ''}${category}: ${reason}` } }
}
