import { unverifiable } from '../checks/outcomes.js'
import { describesElsewhere } from '../checks/strangers.js'
import { holds } from '../claims/inlines.js'
import { type CheckedClaim, isContradicted } from '../model/claim.js'
import type { Block } from '../model/document.js'
import type { MemoryFile } from '../model/source.js'
import { groupBy, unique } from '../support/collections.js'

/* Withdraws verdicts that only all the claims of a file, skill or fence together show to be about something else. */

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
  const doubted = claims.filter(claim => isContradicted(claim) && !claim.spelledOut)
  if (doubted.length === 0) return claims
  const byPath = new Map(files.map(file => [file.path, file]))
  const skillOf = ({ file }: CheckedClaim): string | undefined =>
    byPath.get(file)?.kind === 'skill' ? (/^.*skills\/[^/]+\//.exec(file)?.[0] ?? file) : undefined
  const fenceOf = ({ file, place, start }: CheckedClaim): Block | undefined =>
    place === 'fence' ? byPath.get(file)?.document.blocks.find(block => block.kind === 'fence' && holds(block, start)) : undefined
  // Links among a skill's own pages hold wherever it is installed.
  const isOutward = (claim: CheckedClaim): boolean => !claim.targets?.some(target => target.startsWith(skillOf(claim) ?? '\0'))

  const doubtedFiles = new Set(doubted.map(claim => claim.file))
  const skills = illustrationsAmong(claims.filter(isOutward), skillOf)
  const fences = illustrationsAmong(
    claims.filter(claim => doubtedFiles.has(claim.file)),
    fenceOf,
  )
  const spared = new Set(doubted.filter(claim => skills.has(skillOf(claim)) || (claim.type === 'PATH' && fences.has(fenceOf(claim)))))
  return claims.map(claim =>
    spared.has(claim) ? excused(claim, 'much of what is named with it was never here, so the text is about projects in general') : claim,
  )
}

function illustrationsAmong<T>(claims: CheckedClaim[], textOf: (claim: CheckedClaim) => T | undefined): Set<T | undefined> {
  const anchorsOf = (some: CheckedClaim[]): number => unique(some.map(claim => claim.anchor)).length
  const isIllustration = (own: CheckedClaim[]): boolean =>
    describesElsewhere('illustration', anchorsOf(own.filter(claim => claim.verdict === 'UNVERIFIABLE')), anchorsOf(own))
  return new Set([...groupBy(claims, textOf)].filter(([text, own]) => text !== undefined && isIllustration(own)).map(([text]) => text))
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
