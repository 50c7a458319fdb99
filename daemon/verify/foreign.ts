import { unverifiable } from '../claims/outcomes.js'
import { describesElsewhere } from '../claims/unresolved-share.js'
import { holds } from '../markdown/inlines.js'
import { type CheckedClaim, isContradicted } from '../model/claim.js'
import type { Block } from '../model/document.js'
import type { MemoryFile } from '../model/source.js'
import { groupBy, unique } from '../support/collections.js'

/* Withdraws verdicts that only all the claims of a file, skill or fence together show to be about something else. */

type ClaimTest = (claim: CheckedClaim) => boolean

/** For a file that its place has made suspect. */
export function withoutForeign(file: MemoryFile, claims: CheckedClaim[]): CheckedClaim[] {
  if (!file.foreign) return claims
  const strangers = claims.filter(claim => claim.verdict !== 'CONFIRMED').length
  if (file.foreign === 'possible' && !describesElsewhere('sample', strangers, claims.length)) return claims
  const reason =
    file.foreign === 'past' ? 'the file is a record of earlier work' : 'the file is a fixture or template, and describes another project'
  return claims.map(claim => excused(claim, reason))
}

/** A skill that documents a library, or a tree that shows a layout, is contradicted only where it spells out a place in this repository. */
export function withoutIllustrations(files: MemoryFile[], claims: CheckedClaim[]): CheckedClaim[] {
  const doubted = new Set(claims.filter(claim => isContradicted(claim) && !claim.spelledOut))
  if (doubted.size === 0) return claims
  const byPath = new Map(files.map(file => [file.path, file]))
  const doubtedFiles = new Set([...doubted].map(claim => claim.file))
  const isInLibrarySkill = librarySkillTest(byPath, claims)
  const isInLayout = layoutTest(
    byPath,
    claims.filter(claim => doubtedFiles.has(claim.file)),
  )
  return claims.map(claim =>
    doubted.has(claim) && (isInLibrarySkill(claim) || isInLayout(claim))
      ? excused(claim, 'much of what is named with it was never here, so the text is about projects in general')
      : claim,
  )
}

/** All pages of a skill are judged together. */
function librarySkillTest(files: Map<string, MemoryFile>, claims: CheckedClaim[]): ClaimTest {
  const skillOf = ({ file }: CheckedClaim): string | undefined =>
    files.get(file)?.kind === 'skill' ? (/^.*skills\/[^/]+\//.exec(file)?.[0] ?? file) : undefined
  // Links among a skill's own pages hold wherever it is installed.
  const isOutward = (claim: CheckedClaim): boolean => {
    const skill = skillOf(claim)
    return skill !== undefined && !claim.targets?.some(target => target.startsWith(skill))
  }
  return illustrationTest(claims.filter(isOutward), skillOf)
}

/** Each fence is judged by itself, and excuses only its paths. */
function layoutTest(files: Map<string, MemoryFile>, claims: CheckedClaim[]): ClaimTest {
  const fenceOf = ({ file, place, start }: CheckedClaim): Block | undefined =>
    place === 'fence' ? files.get(file)?.document.blocks.find(block => block.kind === 'fence' && holds(block, start)) : undefined
  const isInIllustration = illustrationTest(claims, fenceOf)
  return claim => claim.type === 'PATH' && isInIllustration(claim)
}

/** Whether a claim stands in a text where too many of `witnesses` are unverifiable. */
function illustrationTest<Text>(witnesses: CheckedClaim[], textOf: (claim: CheckedClaim) => Text | undefined): ClaimTest {
  const anchorsOf = (some: CheckedClaim[]): number => unique(some.map(claim => claim.anchor)).length
  const illustrations = new Set<Text | undefined>()
  for (const [text, own] of groupBy(witnesses, textOf)) {
    const strangers = own.filter(claim => claim.verdict === 'UNVERIFIABLE')
    if (text !== undefined && describesElsewhere('illustration', anchorsOf(strangers), anchorsOf(own))) illustrations.add(text)
  }
  return claim => illustrations.has(textOf(claim))
}

export function excused(claim: CheckedClaim, reason: string): CheckedClaim {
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
