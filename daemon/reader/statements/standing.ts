import type { RecordingSnapshot } from '../../engine/snapshot.js'
import type { CheckedClaim } from '../../model/claim.js'
import type { Quote } from '../../model/finding.js'
import type { MemoryFile } from '../../model/source.js'
import type { ReadSpan, Verification } from '../../model/verification.js'
import { groupBy } from '../../support/collections.js'
import { isAccused } from '../../verify/suspects.js'
import type { Workspace } from '../../verify/workspace.js'
import { ProofWatch } from '../proof/watch.js'
import { type Identified, identifiedStatements, sectionSize } from './identify.js'
import { editsOf } from './rewrite.js'
import { type Reading, storedReadings } from './store.js'

/** A statement that a reader has answered, and what has become of that answer. */
export interface ReadStatement {
  file: MemoryFile
  statement: Identified
  /** The claims that lie in it, or that span the list which holds it. */
  claims: CheckedClaim[]
  /** The newest that still stands, or else the newest. */
  reading: Reading
  /** Its quotes at the places where they are now. Undefined once its proof has changed: the statement is then unread again. */
  quotes?: Quote[]
}

export type Standing = ReadStatement & { quotes: Quote[] }

export const PROOFS_CACHE = 'statements'

/** By the id of the statement. It starts no model, and with no reading stored it reads nothing. */
export async function readStatements(
  workspace: Workspace,
  checked: Pick<Verification, 'files' | 'claims'>,
  snapshot: RecordingSnapshot,
): Promise<Map<string, ReadStatement>> {
  const stored = storedReadings(workspace)
  if (stored.length === 0) return new Map()
  const watch = new ProofWatch(workspace, snapshot, PROOFS_CACHE)
  const read = await matchReadings(stored, checked, reading => watch.standing(reading.proof))
  watch.save()
  return read
}

/** `quotesOf` tells where a reading's proof stands now, if it still does. */
export async function matchReadings(
  stored: Reading[],
  { files, claims }: Pick<Verification, 'files' | 'claims'>,
  quotesOf: (reading: Reading) => Promise<Quote[] | undefined>,
): Promise<Map<string, ReadStatement>> {
  const [byId, readFiles] = [groupBy(stored, reading => reading.id), new Set(stored.map(reading => reading.file))]
  const claimsByFile = groupBy(claims, claim => claim.file)
  const read = async (file: MemoryFile, statement: Identified, readings: [Reading, ...Reading[]]): Promise<ReadStatement> => {
    const own = claimsOver(statement, claimsByFile.get(file.path) ?? [])
    const fits = ({ doubts, sectionSize: size, rewrite, also }: Reading): boolean =>
      doubtsAmong(own).every(id => doubts.includes(id)) &&
      (size === undefined || sectionSize(statement, file.document) <= size) &&
      (rewrite === undefined || editsOf(file.document, statement, rewrite, also) !== undefined)
    for (const reading of readings.filter(fits)) {
      const quotes = await quotesOf(reading)
      if (quotes) return { file, statement, claims: own, reading, quotes }
    }
    return { file, statement, claims: own, reading: readings[0] }
  }
  const found = await Promise.all(
    files
      .filter(file => readFiles.has(file.path))
      .flatMap(file =>
        identifiedStatements(file.path, file.document).flatMap(statement => {
          const [newest, ...older] = byId.get(statement.id) ?? []
          return newest ? [read(file, statement, [newest, ...older])] : []
        }),
      ),
  )
  return new Map(found.map(one => [one.statement.id, one]))
}

export function standingAmong(read: Map<string, ReadStatement>): Standing[] {
  return [...read.values()].filter((one): one is Standing => one.quotes !== undefined)
}

/** A claim about a whole list goes with the statement in which it ends, since that is where a member would be added. */
export function claimsOver({ start, end }: Identified, claims: CheckedClaim[]): CheckedClaim[] {
  return claims.filter(
    claim =>
      (start <= claim.start && claim.start < end && claim.end <= end) || (claim.start < start && start < claim.end && claim.end <= end + 1),
  )
}

export function doubtsAmong(claims: CheckedClaim[]): string[] {
  return claims.filter(isAccused).map(claim => claim.id)
}

/** What coverage and stamps need to know. A reader's "true" does not outweigh a contradiction, and its "unknown" is no reading at all. */
export function readSpansOf(standing: Standing[]): ReadSpan[] {
  return standing.flatMap(({ statement: { file, start, end }, reading: { verdict }, claims }) =>
    verdict === 'unknown' || (verdict === 'true' && claims.some(claim => claim.verdict === 'CONTRADICTED'))
      ? []
      : [{ file, start, end, verdict }],
  )
}
