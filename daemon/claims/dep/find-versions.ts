import type { Sentence } from '../../markdown/types.js'
import { type Mention, mentionsIn, rejects } from './names.js'
import { datesFeature, joins, mayBePlatform, versionAfter, type WrittenVersion } from './version-text.js'

/** Why a version counts as one that the project is said to use. */
export interface VersionRole {
  /** It goes on from the version before it, and so is meant in the same way. */
  isJoined: boolean
  /** By itself it would only date a feature. */
  needsCompany: boolean
}

interface Versioned {
  mention: Mention
  version: WrittenVersion
}

/** The mentions of a sentence whose versions are claims. */
export function statedVersions(sentence: Sentence): Map<Mention, VersionRole> {
  const all = mentionsIn(sentence).flatMap((mention): Versioned[] => {
    const version = versionAfter(mention)
    return version && !rejects(mention.before) ? [{ mention, version }] : []
  })
  // Two versions of one name compare releases.
  const areJoined = (first?: Versioned, second?: Versioned): boolean =>
    first !== undefined &&
    second !== undefined &&
    first.mention.name !== second.mention.name &&
    joins(sentence.text.slice(first.version.end - sentence.start, second.mention.start - sentence.start))

  const stated = new Map<Mention, VersionRole>()
  for (const [at, one] of all.entries()) {
    const { mention } = one
    const previous = all[at - 1]
    const version = areJoined(one, all[at + 1]) ? { ...one.version, rest: '' } : one.version
    const isJoined = previous !== undefined && stated.has(previous.mention) && areJoined(previous, one)
    const needsCompany = datesFeature(mention, version)
    if (!needsCompany || (isJoined && !datesFeature({ ...mention, before: '' }, version))) stated.set(mention, { isJoined, needsCompany })
  }
  const names = new Set(Array.from(stated.keys(), ({ name }) => name))
  for (const { mention, version } of all) {
    if (names.size > 0 && !names.has(mention.name) && mayBePlatform(mention, version))
      stated.set(mention, { isJoined: false, needsCompany: true })
  }
  return stated
}
