import type { Span } from '../../model/document.js'
import { DATES_A_FEATURE, VERSION } from '../../markdown/cues.js'
import type { Mention } from './names.js'

/** The span takes in the name, unless markup or punctuation stands between the two. */
export interface WrittenVersion extends Span {
  digits: string
  orLater: boolean
  /** The text after it. */
  rest: string
}

/** In brackets after code or a clause it says since when; after a label, as in "Backend (Go 1.22)", what is used. */
const REMARK = /(?:[`)]\**|\w\.\w+|(?:\S+ ){2}\S+) \(\**$/

export function versionAfter({ after, start, end }: Mention): WrittenVersion | undefined {
  // In "Express 4+Node 18" the plus joins two versions.
  const match = VERSION.afterName.pattern.exec(after.replace(/(?<=\d)\+(?=[A-Z])/, ' '))
  if (!match || VERSION.isACount.pattern.test(after)) return undefined
  const { gap = '', sign = '', digits = '', plus } = match.groups ?? {}
  const rest = after.slice(match[0].length)
  const orLater = plus !== undefined || /[>≥]/.test(sign) || VERSION.orLater.pattern.test(rest)
  return {
    start: gap === ' ' ? start : end + gap.length,
    end: end + match[0].length,
    digits,
    orLater,
    rest: rest.replace(VERSION.orLater.pattern, ''),
  }
}

/** "We use React 18", "the API is on Express 4". */
export function statesOwnUse({ before }: Mention): boolean {
  return VERSION.ownUse.pattern.test(before)
}

/** "Added in Go 1.21" and "Python 3.10+ syntax" stay true when the project moves on. */
export function datesFeature({ before }: Mention, { rest, orLater }: WrittenVersion): boolean {
  if (VERSION.builtOn.pattern.test(before) || VERSION.ownUse.pattern.test(before)) return false
  return (
    DATES_A_FEATURE.since.pattern.test(before) ||
    REMARK.test(before) ||
    DATES_A_FEATURE.releaseFollows.pattern.test(rest) ||
    (orLater && DATES_A_FEATURE.featureFollows.pattern.test(rest))
  )
}

/** Whether the text between two versions only ties them together. */
export function joins(between: string): boolean {
  return VERSION.joined.pattern.test(between)
}

/** "…on Node 18" dates a feature when it stands alone, but beside another version it may name the platform. */
export function mayBePlatform(mention: Mention, version: WrittenVersion): boolean {
  return VERSION.platform.pattern.test(mention.before) && !datesFeature({ ...mention, before: '' }, version)
}
