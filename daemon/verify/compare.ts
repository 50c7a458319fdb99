import { isContradicted } from '../model/claim.js'
import { claimingFiles, type Verification } from '../model/verification.js'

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
  const known = before.claims.filter(isContradicted)
  const has = (one: Verification, path: string): boolean => claimingFiles(one).some(file => file.path === path)
  const isSameFile = (old: string, now: string): boolean => old === now || (!has(after, old) && !has(before, now))
  const claims = broken.filter(
    claim => !known.some(old => old.type === claim.type && old.anchor === claim.anchor && isSameFile(old.file, claim.file)),
  )
  return { ...after, claims, conflicts: [] }
}
