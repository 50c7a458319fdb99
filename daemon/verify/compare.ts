import { type Claim, isContradicted } from '../model/claim.js'
import type { MemoryFile } from '../model/source.js'
import { claimingFiles, type Verification } from '../model/verification.js'
import { groupBy } from '../support/collections.js'
import { skillHolding } from './document-role.js'
import { isGeneratorSource } from './generated-from.js'

/**
 * Narrows a verification to what is contradicted in it and was not before. Claims match by file, type and anchor,
 * so rewording a false line is not new, and neither is renaming its file.
 */
export async function newlyBroken(
  after: Verification,
  verifyBefore: (anchors: Set<string>) => Promise<Verification>,
): Promise<Verification> {
  const broken = after.claims.filter(isContradicted)
  if (broken.length === 0) return { ...after, claims: [], conflicts: [] }
  const before = await verifyBefore(new Set(broken.map(claim => claim.anchor)))
  const nameOf = ({ type, anchor }: Claim): string => `${type} ${anchor}`
  const known = groupBy(before.claims.filter(isContradicted), nameOf)
  const [pathsBefore, pathsAfter] = [pathsIn(before), pathsIn(after)]
  const isSameFile = (old: string, now: string): boolean => old === now || (!pathsAfter.has(old) && !pathsBefore.has(now))
  const claims = broken.filter(claim => !known.get(nameOf(claim))?.some(old => isSameFile(old.file, claim.file)))
  return { ...after, claims, conflicts: [] }
}

function pathsIn(verification: Verification): Set<string> {
  return new Set(claimingFiles(verification).map(file => file.path))
}

/** The files at these paths, and the others on which their verdicts depend. */
export function withCompanions(paths: ReadonlySet<string>, all: MemoryFile[]): MemoryFile[] {
  const skills = new Set(all.flatMap(file => (paths.has(file.path) && skillHolding(file)) || []))
  return all.filter(file => paths.has(file.path) || skills.has(skillHolding(file) ?? '') || isGeneratorSource(file))
}
