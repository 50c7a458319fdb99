import type { CheckedClaim } from '../../model/claim.js'
import type { Span } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import type { Snapshot } from '../../repo/types.js'
import type { Statement } from '../prose/statements.js'

export type CriterionName = 'commands' | 'architecture' | 'patterns' | 'conciseness' | 'currency' | 'actionability'
export type AntiPatternName = 'restates-code' | 'generic-advice' | 'one-off-incident' | 'wordy-prose'
export type Grade = 'A' | 'B' | 'C' | 'D' | 'F'
export type FileKind = 'project' | 'local' | 'global' | 'package' | 'subfolder' | 'plugin'

/** A command that would run in this repository. */
export interface Invocation extends Span {
  /** A command goes by what it runs: `npm test` and `npm run test -- -u` have one name. */
  name: string
  line: string
  /** The manifest that defines it, or the script itself. Undefined for a task that a tool brings along. */
  file?: string
}

export interface Runnable extends Statement {
  invocations: Invocation[]
}

/**
 * `anchored`: what it names bears its words out. `topical`: it names nothing, but one place in the repository speaks as it does.
 * `unclear`: it earns nothing and costs nothing. `ungrounded`: it is false, idle, or at odds with what it names.
 */
export type Grounding = 'anchored' | 'topical' | 'unclear' | 'ungrounded'

/** How far the repository bears out a statement's own words. */
export interface Support {
  /** Above 0 they are likelier to have been written with an eye on the `subject` than without. */
  strength: number
  /** The path, command or name that they are about. */
  subject: string
  /** The further ones that it names, of those that the repository knows. */
  others?: string[]
  /** What each term that speaks for it adds. */
  borne: Map<string, number>
}

/** A statement, with how far it is tied to the repository. */
export interface Weighed extends Runnable {
  grounding: Grounding
  support: Support
  /** Its prose has been said before, in this file or in one that loads ahead of it. */
  repeated: boolean
  /** A reader found it false or of no use, so it earns nothing and explains nothing. */
  isRejected: boolean
}

export interface Refuted extends Place {
  hasCommand: boolean
  hasPath: boolean
}

/** One memory file with all that it imports. */
export interface Subject {
  file: MemoryFile
  kind: FileKind
  /** The file itself comes first. */
  parts: MemoryFile[]
  statements: Weighed[]
  claims: CheckedClaim[]
  /** What a reader found false, apart from what memd has contradicted itself. Each costs what a contradicted claim does. */
  refuted: Refuted[]
  /** Undefined for the user's global file, whose score must not depend on the repository at hand. */
  snapshot?: Snapshot
  now: Date
}

export interface Place {
  file: string
  line: number
}

/** Points won or lost, and the lines behind them. */
export interface Award {
  points: number
  reason: string
  lines: Place[]
}

export interface Assessment {
  awards: Award[]
  /** What would earn the next points. */
  advice: string
}

export interface Criterion {
  name: CriterionName
  max: number
  assess(subject: Subject): Assessment | Promise<Assessment>
}

export interface FileScore {
  path: string
  kind: FileKind
  score: number
  grade: Grade
  criteria: Record<CriterionName, number>
  /** The awards of a criterion add up to its points. */
  awards: Record<CriterionName, Award[]>
  antiPatterns: (Place & { name: AntiPatternName; text: string })[]
  topIssue: string | null
  /** The length in a standard layout, imports included, and the most that earns full points. */
  lines: number
  lineCap: number
}

export interface ScoreSummary {
  avgScore: number | null
  minScore: number | null
  maxScore: number | null
  count: number
}
