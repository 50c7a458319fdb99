import type { RecordingSnapshot } from '../../engine/snapshot.js'
import { parseDocument } from '../../markdown/document.js'
import type { Document } from '../../model/document.js'
import type { HeadMove } from '../../repo/git/head-move.js'
import { filesChangedBetween } from '../../repo/git/search.js'
import { cached, groupBy } from '../../support/collections.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import type { Workspace } from '../../verify/workspace.js'
import { describeBreak, mayBreak, type Step } from '../proof/breaks.js'
import { ProofWatch } from '../proof/watch.js'
import { type Identified, identifiedStatements, plainText } from './identify.js'
import { PROOFS_CACHE } from './standing.js'
import { type Reading, storedReadings } from './store.js'

/** A statement that was read and found true, until a commit changed its proof. */
export interface Lapse {
  /** The statement's. */
  id: string
  file: string
  line: number
  endLine: number
  text: string
  /** Completes "rested on …". */
  restedOn: string
}

const MAX_TEXT = 200

/** The readings that stood before the move and do not after it, by the two commits' own trees. No model runs for that. */
export async function lapsesIn(workspace: Workspace, { before, after }: HeadMove): Promise<Lapse[]> {
  const readings = storedReadings(workspace)
  if (!readings.some(isTrue)) return []
  const { root, repository } = workspace
  const [changed = [], was, now] = await Promise.all([
    filesChangedBetween(root, before, after),
    repository.at(before),
    repository.at(after),
  ])
  const step: Step = { before: was, after: now, changed }
  const [earlier, later] = [new ProofWatch(workspace, was, PROOFS_CACHE), new ProofWatch(workspace, now, PROOFS_CACHE)]
  const statementAt = statementFinder(workspace, now, changed)

  const lapseOf = async (own: Reading[]): Promise<Lapse[]> => {
    for (const reading of own.filter(isTrue)) {
      const places = (await mayBreak(reading.proof, step)) ? await earlier.standing(reading.proof) : undefined
      const statement = places && (await statementAt(reading))
      if (!places || !statement) continue
      if (await isAnswered(own, later)) return []
      const restedOn = await describeBreak(reading.proof, places, step, later)
      const { id, file, line, endLine, text } = statement
      if (restedOn) return [{ id, file, line, endLine, text: plainText(withCredentialsMasked(text)).slice(0, MAX_TEXT), restedOn }]
    }
    return []
  }
  return (await Promise.all([...groupBy(readings, reading => reading.id).values()].map(lapseOf))).flat()
}

/** Of lapses that no hook has printed yet, those whose statement is still there and still unread at this commit. */
export async function stillLapsed(workspace: Workspace, lapses: Lapse[], commit: string): Promise<Lapse[]> {
  if (lapses.length === 0) return []
  const byId = groupBy(storedReadings(workspace), reading => reading.id)
  const snapshot = await workspace.repository.at(commit)
  const [watch, statementAt] = [new ProofWatch(workspace, snapshot, PROOFS_CACHE), statementFinder(workspace, snapshot, [])]
  const open = await Promise.all(
    lapses.map(async lapse => {
      const statement = await statementAt(lapse)
      return statement && !(await isAnswered(byId.get(lapse.id) ?? [], watch))
        ? [{ ...lapse, line: statement.line, endLine: statement.endLine }]
        : []
    }),
  )
  return open.flat()
}

function isTrue({ verdict }: Reading): boolean {
  return verdict === 'true'
}

async function isAnswered(readings: Reading[], watch: ProofWatch): Promise<boolean> {
  for (const { proof } of readings) if (await watch.standing(proof)) return true
  return false
}

/** Looks in the commit's own text of a memory file, and on the disk for one that git does not track. */
function statementFinder(
  workspace: Workspace,
  commit: RecordingSnapshot,
  changed: string[],
): (wanted: { id: string; file: string }) => Promise<Identified | undefined> {
  const documents = new Map<string, Promise<Document>>()
  const textOf = async (file: string): Promise<string | undefined> =>
    (commit.kind(file) !== undefined || changed.includes(file) ? commit : await workspace.snapshot()).read(file)
  return async ({ id, file }) => {
    const document = await cached(documents, file, async () => parseDocument((await textOf(file)) ?? ''))
    return identifiedStatements(file, document).find(statement => statement.id === id)
  }
}
