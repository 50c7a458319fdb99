import { unverifiable } from '../checks/outcomes.js'
import { holds } from '../claims/inlines.js'
import type { CheckedClaim } from '../model/claim.js'
import type { Block } from '../model/document.js'
import type { MemoryFile } from '../model/source.js'
import { cached, groupBy, unique } from '../support/collections.js'

/* Text that describes other projects meets this one's history only by chance. All its claims together show that it does. */

const FEWEST_STRANGERS = 5
const STRANGERS_SHARE = 1 / 3

export function withoutForeign(file: MemoryFile, claims: CheckedClaim[]): CheckedClaim[] {
  const holding = claims.filter(claim => claim.verdict === 'CONFIRMED').length
  if (!file.foreign || (file.foreign === 'possible' && holding * 2 > claims.length)) return claims
  const reason =
    file.foreign === 'past' ? 'the file is a record of earlier work' : 'the file is a fixture or template, and describes another project'
  return claims.map(claim => excused(claim, reason))
}

/** A skill that documents a library, or a tree that shows a layout, is contradicted only where it spells out a place in this repository. */
export function withoutIllustrations(files: MemoryFile[], claims: CheckedClaim[]): CheckedClaim[] {
  const byPath = new Map(files.map(file => [file.path, file]))
  const skillOf = ({ file }: CheckedClaim): string | undefined =>
    byPath.get(file)?.kind === 'skill' ? (/^.*skills\/[^/]+\//.exec(file)?.[0] ?? file) : undefined
  const fenceOf = ({ file, place, type, start }: CheckedClaim): Block | undefined =>
    place === 'fence' && type === 'PATH'
      ? byPath.get(file)?.document.blocks.find(block => block.kind === 'fence' && holds(block, start))
      : undefined
  // Links among a skill's own pages hold wherever it is installed.
  const isOutward = (claim: CheckedClaim): boolean => !claim.targets?.some(target => target.startsWith(skillOf(claim) ?? '\0'))

  const doubted = claims.filter(claim => claim.verdict === 'CONTRADICTED' && !claim.spelledOut)
  if (doubted.length === 0) return claims
  const bySkill = groupBy(claims.filter(isOutward), skillOf)
  const byFile = groupBy(claims, claim => claim.file)
  const isIllustration = (claim: CheckedClaim): boolean => {
    const [skill, fence] = [skillOf(claim), fenceOf(claim)]
    if (skill !== undefined && isMostlyStrange(bySkill.get(skill) ?? [])) return true
    return fence !== undefined && isMostlyStrange((byFile.get(claim.file) ?? []).filter(other => holds(fence, other.start)))
  }
  const spared = new Set(doubted.filter(isIllustration))
  return claims.map(claim =>
    spared.has(claim) ? excused(claim, 'much of what is named with it was never here, so the text is about projects in general') : claim,
  )
}

const verdictOnGroup = new WeakMap<CheckedClaim[], boolean>()

function isMostlyStrange(claims: CheckedClaim[]): boolean {
  return cached(verdictOnGroup, claims, () => {
    const anchorsOf = (some: CheckedClaim[]): number => unique(some.map(claim => claim.anchor)).length
    const strangers = anchorsOf(claims.filter(claim => claim.verdict === 'UNVERIFIABLE'))
    return strangers >= FEWEST_STRANGERS && strangers >= anchorsOf(claims) * STRANGERS_SHARE
  })
}

function excused(claim: CheckedClaim, reason: string): CheckedClaim {
  const findings = {
    correction: undefined,
    candidates: undefined,
    gone: undefined,
    stance: undefined,
    drift: undefined,
    targets: undefined,
  }
  return { ...claim, ...unverifiable(reason), ...findings, fresh: false }
}
