import { unverifiable } from '../checks/outcomes.js'
import type { CheckedClaim } from '../model/claim.js'
import type { MemoryFile } from '../model/source.js'
import { groupBy, unique } from '../support/collections.js'

/* Text that describes other projects meets this one's history only by chance. All its claims together show that it does. */

const FEWEST_STRANGERS = 5
const STRANGERS_SHARE = 1 / 3

export function withoutForeign(file: MemoryFile, claims: CheckedClaim[]): CheckedClaim[] {
  const holding = claims.filter(claim => claim.verdict === 'CONFIRMED').length
  if (!file.foreign || (file.foreign === 'possible' && holding * 2 > claims.length)) return claims
  const reason = file.foreign === 'past' ? 'the file is a record of earlier work' : 'the file is a fixture or template, and describes another project'
  return claims.map(claim => excused(claim, reason))
}

/** A skill that documents a library or a product is contradicted only where it spells out a place in this repository. */
export function withoutPortableSkills(files: MemoryFile[], claims: CheckedClaim[]): CheckedClaim[] {
  const skills = new Map(files.filter(file => file.kind === 'skill').map(({ path }) => [path, /^.*skills\/[^/]+\//.exec(path)?.[0] ?? path]))
  const isDoubted = (claim: CheckedClaim): boolean => claim.verdict === 'CONTRADICTED' && !claim.spelledOut && skills.has(claim.file)
  if (!claims.some(isDoubted)) return claims
  const portable = new Set([...groupBy(claims, claim => skills.get(claim.file))].filter(([, own]) => isMostlyStrange(own)).map(([skill]) => skill))
  return claims.map(claim =>
    isDoubted(claim) && portable.has(skills.get(claim.file)) ? excused(claim, 'much of what this skill names was never here, so it describes other projects') : claim,
  )
}

function isMostlyStrange(claims: CheckedClaim[]): boolean {
  const anchorsOf = (some: CheckedClaim[]): number => unique(some.map(claim => claim.anchor)).length
  const strangers = anchorsOf(claims.filter(claim => claim.verdict === 'UNVERIFIABLE'))
  return strangers >= FEWEST_STRANGERS && strangers >= anchorsOf(claims) * STRANGERS_SHARE
}

function excused(claim: CheckedClaim, reason: string): CheckedClaim {
  const findings = { correction: undefined, candidates: undefined, gone: undefined, stance: undefined, drift: undefined, targets: undefined }
  return { ...claim, ...unverifiable(reason), ...findings, fresh: false }
}
