import type { Quote } from '../../model/finding.js'

/** With no `text`, the path does not exist. Otherwise no code at or below `path` has that text; '' is the whole repository. */
export interface Absence {
  path: string
  text: string
}

export interface WatchedQuote extends Quote {
  /** Of the quoted code with its enclosing declaration. */
  fingerprint: string
  /** How often the file had just that, so that a twin cannot stand in for it. */
  count: number
  /** How many parts of a version number in a manifest matter to the statement. */
  versionParts: number
}

/** What an answer rested on. Each part was checked when the answer came. */
export interface Proof {
  /** HEAD at that time. */
  commit?: string
  quotes: WatchedQuote[]
  absent: Absence[]
  present: string[]
}
