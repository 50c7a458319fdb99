import { auditedOf } from '../../audits/placement/index.js'
import type { Judged, Judgement } from '../../audits/placement/judgement.js'
import type { Site } from '../../audits/placement/site.js'
import type { Audited } from '../../audits/placement/types.js'
import type { RecordingSnapshot } from '../../engine/snapshot.js'
import type { MemoryFile } from '../../model/source.js'
import { groupBy } from '../../support/collections.js'
import type { Workspace } from '../../verify/workspace.js'
import { evidenceOf } from '../proof/evidence.js'
import { ProofWatch } from '../proof/watch.js'
import { locate } from './locate.js'
import { type Passage, passagesOf } from './passages.js'
import { type PassageReading, type StoredFlaw, storedPassages } from './store.js'

/** Only the files of which a reader has said something. */
export type Readings = Map<MemoryFile, Judged>

/** The stored answers that still stand. It starts no model. */
export async function readingsOf(workspace: Workspace, site: Site, snapshot: RecordingSnapshot): Promise<Readings> {
  const byFile = groupBy(storedPassages(workspace), reading => reading.file)
  const readings: Readings = new Map()
  if (byFile.size === 0) return readings
  const watch = new ProofWatch(workspace, snapshot, 'audit')
  for (const file of site.files) {
    const stored = byFile.get(file.path)
    if (stored) readings.set(file, await judgedIn(auditedOf(file, site), stored, watch))
  }
  watch.save()
  return readings
}

/** The passages of a file that have no full answer. */
export function openPassages(file: MemoryFile, site: Site, readings: Readings, density: boolean): Passage[] {
  return passagesOf(file, site).filter(
    ({ aspect, section }) => (density || aspect === 'placement') && !readings.get(file)?.settled[aspect].has(section),
  )
}

async function judgedIn(audited: Audited, stored: PassageReading[], watch: ProofWatch): Promise<Judged> {
  const judged: Judged = { judgements: [], settled: { placement: new Set(), density: new Set() } }
  const passages = passagesOf(audited.file, audited.site)
  const current = new Set(passages.map(({ id }) => id))
  for (const passage of passages) {
    const { id, aspect, section } = passage
    const own = stored.find(reading => reading.id === id)
    // The fix of one flaw changes its section, and must not take the other flaws there with it.
    const earlier = stored.find(reading => reading.aspect === aspect && reading.title === section.title && !current.has(reading.id))
    const flaws = own?.flaws ?? earlier?.flaws.filter(({ part }) => part) ?? []
    const standing = (await Promise.all(flaws.map(flaw => standingOf(flaw, passage, audited, watch)))).flatMap(one => one ?? [])
    judged.judgements.push(...standing)
    if (own?.isComplete && standing.length === flaws.length) judged.settled[aspect].add(section)
  }
  return judged
}

async function standingOf(stored: StoredFlaw, passage: Passage, audited: Audited, watch: ProofWatch): Promise<Judgement | undefined> {
  const judgement = locate(stored, passage, audited)
  if (!judgement || !stored.proof) return judgement
  const quotes = await watch.standing(stored.proof)
  return quotes && { ...judgement, quotes, evidence: evidenceOf({ ...stored.proof, quotes }) }
}
