import type { Span } from '../../model/document.js'
import type { Mention } from './names.js'

/** The span takes in the name, unless markup or punctuation stands between the two. */
export interface WrittenVersion extends Span {
  digits: string
  orLater: boolean
  /** The text after it. */
  rest: string
}

const GAP = String.raw`[\x60*_]{0,3}(?: [Vv]ersion)?[*_]{0,2}:?[*_]{0,2}(?:@| \(?| ?(?=[>≥]))[\x60*]{0,2}`
const NUMBER = String.raw`(?<sign>(?:>=|≥) ?|[v^~]|version )?(?<digits>\d{1,3}(?:\.\d+){0,2})(?:\.x)?(?<plus>\+)?`
/** Part of a longer word, or the first of several versions. */
const GOES_ON = String.raw`[\w%–-]|/(?![A-Z][\w.]* v?\d)|[.,:]\d|(?:,|,? (?:and|or|to|vs\.?|-|→|->)) v?\d`
const VERSION = new RegExp(`^(?<gap>${GAP})${NUMBER}(?!${GOES_ON})`)
const COUNT = /^\W*(?:0(?!\.)|\(\d+ |\d+ (?:errors?|warnings?|tests?|files?|times|seconds|minutes|ms)\b)/
const OR_LATER = /^\W* (?:or|and) (?:later|newer|higher|above|up)/

const AFTER_PREPOSITION =
  /\b(?:since|in|before|until|below|under|from|to|of|on|for|(?:bundled|ships|shipped|comes) with)(?: the)? [*_`]*$|< ?$/i
const OWN_USE =
  /^\W*(?:we|(?:this|the|our) (?:project|repo|repository|codebase|app|API|backend|frontend|server))(?: still| currently| now)?(?: uses?|(?: is| are|'re)(?: still| currently| now)? on) \W*$/i
const BUILT_ON = /\b(?:built|runs?|based|written) (?:on|in) \W*$/i
/** All that stands between two versions of one stack: "Express 4 on Node 18", "Django 4 (Python 3.11)". */
const JOINER =
  /^[\s\p{P}\p{S}]*(?:(?:and|plus|with|alongside|using|targeting|(?:(?:running|built|deployed|hosted) )?(?:on top of|on|in|under|for|atop|against))(?: the)? [*_`[]*)?$/u
const AFTER_PLATFORM = /\b(?:on|under|for)(?: the)? [*_`]*$/i
/** In brackets after code or a clause it says since when; after a label, as in "Backend (Go 1.22)", what is used. */
const REMARK = /(?:[`)]\**|\w\.\w+|(?:\S+ ){2}\S+) \(\**$/
/** "Go 1.22+ iterators" */
const NAMES_A_FEATURE =
  /^ (?!(?:and|or|with|for|is|are|as|in|on|to|via|using|installed|required|only|codebase|project|runtime|toolchain|app\w*|library|package)\b)[a-z]/
const TELLS_OF_RELEASE =
  /^\W*(?:[Rr]elease|[Cc]hangelog|syntax|features?|style|typ(?:e|ing)|idioms?|introduc|add(?:s|ed)|chang|has\b|ships|remov|drop|deprecat|lacks|does|behavio|only|users?\b|(?:and|or) (?:earlier|older|below))/

export function versionAfter({ before, after, start, end }: Mention): WrittenVersion | undefined {
  // In "Express 4+Node 18" the plus joins two versions.
  const match = VERSION.exec(after.replace(/(?<=\d)\+(?=[A-Z])/, ' '))
  if (!match || COUNT.test(after)) return undefined
  const { gap = '', sign = '', digits = '', plus } = match.groups ?? {}
  const rest = after.slice(match[0].length)
  const orLater = plus !== undefined || /[>≥]/.test(sign) || OR_LATER.test(rest) || /\b(minimum|at least|oldest)\b/i.test(before)
  return { start: gap === ' ' ? start : end + gap.length, end: end + match[0].length, digits, orLater, rest: rest.replace(OR_LATER, '') }
}

/** "We use React 18", "the API is on Express 4". */
export function statesOwnUse({ before }: Mention): boolean {
  return OWN_USE.test(before)
}

/** "Added in Go 1.21" and "Python 3.10+ syntax" stay true when the project moves on. */
export function datesFeature({ before }: Mention, { rest, orLater }: WrittenVersion): boolean {
  if (BUILT_ON.test(before) || OWN_USE.test(before) || /^\W*(?:compat|support\b)/.test(rest)) return false
  return AFTER_PREPOSITION.test(before) || REMARK.test(before) || TELLS_OF_RELEASE.test(rest) || (orLater && NAMES_A_FEATURE.test(rest))
}

/** Whether the text between two versions only ties them together. */
export function joins(between: string): boolean {
  return JOINER.test(between)
}

/** "…on Node 18" dates a feature when it stands alone, but beside another version it may name the platform. */
export function mayBePlatform(mention: Mention, version: WrittenVersion): boolean {
  return AFTER_PLATFORM.test(mention.before) && !datesFeature({ ...mention, before: '' }, version)
}
