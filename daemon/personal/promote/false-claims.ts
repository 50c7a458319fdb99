import fs from 'node:fs'
import path from 'node:path'
import { type CheckedClaim, isContradicted } from '../../model/claim.js'
import type { Finding } from '../../model/finding.js'
import type { Problem } from '../../model/problem.js'
import type { RecordingSnapshot } from '../../engine/snapshot.js'
import { groupBy } from '../../support/collections.js'
import { replaceSpan } from '../../support/edits.js'
import type { PersonalFile } from '../shared/files.js'
import { factsOf, fingerprintOf } from '../shared/fingerprint.js'
import { verifyPersonal } from '../shared/verify.js'
import { findingIn } from './findings.js'
import type { Shelf } from './types.js'

/** The claims of the memories and of their index, by file, as checked against the repository. */
export async function claimsOf(
  { folder, workspace, index, links, memories }: Shelf,
  snapshot?: RecordingSnapshot,
  problems: Problem[] = [],
): Promise<Map<string, CheckedClaim[]>> {
  const files = [...memories.map(memory => memory.file), ...(index ? [index] : [])]
  if (!workspace || files.length === 0) return new Map()
  const written = new Map(memories.map(memory => [memory.file.path, memory.writtenAt]))
  const claims = await verifyPersonal(workspace, files, { snapshot, dateOf: file => written.get(file.path) }, problems)
  // Memories refer to each other, and those paths are not the repository's.
  const listed = new Set(links.map(link => link.name))
  const isMemory = ({ anchor }: CheckedClaim): boolean =>
    listed.has(path.posix.normalize(anchor)) || (anchor.endsWith('.md') && fs.existsSync(path.join(folder, anchor)))
  return groupBy(
    claims.filter(claim => !isMemory(claim)),
    claim => claim.file,
  )
}

export function falseClaimsIn(file: PersonalFile, claims: CheckedClaim[]): Finding[] {
  return claims.filter(isContradicted).map(claim => findingFor(file, claim))
}

export function findingFor(file: PersonalFile, claim: CheckedClaim): Finding {
  const { id, line, anchor, evidence, correction } = claim
  const fixes = (correction ? [correction.replacement] : (claim.candidates ?? [])).map(text => ({
    title: `replace ${anchor} with ${text}`,
    operations: [replaceSpan(file.absolute, file.document.text, claim, text)],
    proven: correction?.proven ?? false,
  }))
  const fingerprint = fingerprintOf(...factsOf(claim))
  const reason = `says \`${anchor}\`, but ${evidence[0]?.text ?? 'the repository disagrees'}`
  return findingIn(file, 'contradicted', id, { line, reason, evidence, fingerprint, fixes })
}
