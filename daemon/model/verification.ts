import type { CheckedClaim, Conflict } from './claim.js'
import type { Problem } from './problem.js'
import type { MemoryFile, Unreached } from './source.js'

export interface Verification {
  files: MemoryFile[]
  /** By file, then position. */
  claims: CheckedClaim[]
  conflicts: Conflict[]
  /** Opinions per file. */
  opinions: Record<string, number>
  unreached: Unreached[]
  problems: Problem[]
  history: 'full' | 'shallow' | 'none'
  /** How many claims were checked in this run rather than taken from the record. */
  rechecked: number
}
