import { isRuleOn } from '../../../config/defaults.js'
import { displayPath } from '../../../config/paths.js'
import type { Finding } from '../../model/finding.js'
import type { Problem } from '../../model/problem.js'
import { localDay } from '../../support/dates.js'
import { messageOf } from '../../support/errors.js'
import { shortId } from '../../support/hash.js'
import { fingerprintOf } from '../shared/fingerprint.js'
import { distinctProblems } from '../shared/problems.js'
import { Archive, archiveFile } from './archive.js'
import { DETECTORS } from './categories/index.js'
import { checkEntries } from './check.js'
import { doubtAbout } from './confirmation.js'
import { checkAgainst, contextOf, isRelated } from './directed.js'
import { entriesOf } from './entries.js'
import { filesOf } from './files.js'
import { type Desk, type Offer, offersFor, rewordings } from './fixes.js'
import { Comparisons, type OpenComparison } from './reading/comparisons.js'
import { distinctEntries } from './reading/ids.js'
import { standingReadings } from './reading/standing.js'
import { storedAnswers } from './reading/store.js'
import { withComparisons, withReadings } from './reading/suspicions.js'
import type { Entry, LtmFile, LtmRequest, Suspicion } from './types.js'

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
  /** What no reader's answer stands for. In a directed audit that is asked of every entry, whatever its words. */
  open: { entries: Entry[]; comparisons: OpenComparison[] }
  problems: Problem[]
}

export async function auditLtm(request: LtmRequest): Promise<LtmAudit> {
  const context = request.context === undefined ? undefined : contextOf(request.context)
  const problems: Problem[] = []
  const files = filesOf(request, problems)
  const all = files.flatMap(file => entriesOf(file, problems))
  const stored = storedAnswers(request.paths)
  const directed = await standingReadings(context ? all : [], stored, request.workspaces, context?.text)
  const isReadAsRelated = (entry: Entry): boolean => (directed.get(entry)?.verdict ?? 'unrelated') !== 'unrelated'
  const entries = all.filter(entry => !context || isRelated(entry, context) || isReadAsRelated(entry))
  const audited = { entries, checked: await checkEntries(entries, request.workspaces, problems) }
  const aboutCode = audited.checked.map(({ entry }) => entry)
  const [readings, comparisons] = [await standingReadings(aboutCode, stored, request.workspaces), new Comparisons(stored)]

  const told = context ? entries.flatMap(entry => checkAgainst(context, entry)) : []
  const found: Suspicion[][] = []
  for (const detect of DETECTORS) found.push(await detect(audited))
  const suspicions = [
    ...withReadings(told, directed, context?.text),
    ...withComparisons(withReadings(found.flat(), readings), comparisons, audited),
  ]
  const chosen = onePerEntry(suspicions.filter(({ category }) => isRuleOn(request.config, `ltm/${category}`)))

  const desk = deskOf(request, problems)
  const twins = new Map<string, number>()
  // Identical lines are counted from the end, so that each keeps its id while those above it are archived.
  const items = entries.toReversed().flatMap(entry => {
    const key = `${entry.file.path}\0${entry.source}`
    twins.set(key, (twins.get(key) ?? 0) + 1)
    const suspicion = chosen.get(entry)
    return suspicion ? [itemOf(suspicion, shortId('l', key, twins.get(key) ?? 0, context?.text ?? ''), request, desk)] : []
  })
  const onTopic = entries.filter(entry => chosen.has(entry) || directed.get(entry)?.verdict !== 'unrelated')
  const suspected = new Map(suspicions.toReversed().map(suspicion => [suspicion.entry, suspicion]))
  const disputed = new Set(suspicions.flatMap(({ category, other }) => (category === 'contradicted' && other ? [other] : [])))
  const claims = new Map(audited.checked.map(one => [one.entry, one.claims]))
  const unjudged = onTopic.flatMap(entry => {
    if (!context || chosen.has(entry)) return []
    const why =
      suspected.get(entry)?.reason ??
      (disputed.has(entry) ? 'another entry opposes it' : doubtAbout(entry, claims.get(entry) ?? [], context, directed.get(entry)))
    return why === undefined ? [] : [{ entry, why }]
  })
  const open = context
    ? { entries: distinctEntries(all.filter(entry => !directed.has(entry))), comparisons: [] }
    : { entries: distinctEntries(aboutCode.filter(entry => !readings.has(entry))), comparisons: comparisons.open(all) }
  return { files, entries: onTopic, items: items.reverse(), unjudged, open, problems: distinctProblems(problems) }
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
