import type { CheckedClaim, Conflict } from './claim.js'
import type { Span } from './document.js'
import type { Problem } from './problem.js'
import type { MemoryFile, Unreached } from './source.js'

/** A statement for which a reader's answer stands. */
export interface ReadSpan extends Span {
  file: string
  verdict: 'true' | 'false' | 'incomplete' | 'opinion'
}

export interface Verification {
  files: MemoryFile[]
  /** Agents' settings, whose hooks and servers claim that their scripts are there. They are no memory: nothing loads or grades them. */
  settings?: MemoryFile[]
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
  /** Added after the verdicts are made, which never depend on it. */
  read?: ReadSpan[]
}

/** All files in which its claims stand. */
export function claimingFiles({ files, settings = [] }: Pick<Verification, 'files' | 'settings'>): MemoryFile[] {
  return [...files, ...settings]
}
