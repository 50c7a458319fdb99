import type { Span } from './document.js'

export const CLAIM_TYPES = ['PATH', 'SCRIPT', 'SYMBOL', 'DEP', 'FACT', 'OWNER', 'CONVENTION'] as const
export type ClaimType = (typeof CLAIM_TYPES)[number]

export type Verdict = 'CONFIRMED' | 'STALE' | 'CONTRADICTED' | 'UNVERIFIABLE'

/** What the sentence says of its anchor. `example` is a real-looking name given as an illustration. */
export type Modality = 'requires-present' | 'requires-absent' | 'past' | 'avoided' | 'generated' | 'template' | 'example' | 'external'

export interface Evidence {
  text: string
  /** Full sha. */
  commit?: string
  /** False where memd inferred it. */
  direct: boolean
}

/** Swaps part of a claim's anchor for other text. */
export interface Correction {
  /** The whole anchor as it should read. */
  replacement: string
  /** False where the evidence is good enough to offer it but not for `approve --all`. */
  proven: boolean
}

/** A verdict, with what it carries. */
export interface Outcome {
  verdict: Verdict
  /** The id of the row of the decision table that gave it. */
  row: string
  /** For STALE: probably wrong, though not proven. */
  suspect?: true
  /** The first entry completes "says `anchor`, but …" for a contradiction, and names the commit that first broke it. */
  evidence: Evidence[]
  correction?: Correction
  /** The path or name that was lost and the one that took its place, alike for every mention however it is spelled. */
  rename?: { from: string; to: string }
  /** Possible replacements of the whole anchor, where the evidence points more than one way. */
  candidates?: string[]
  /** The thing is gone with no successor, so an item that says nothing else may be removed. */
  gone?: boolean
  /** Repository paths that the claim turned out to mean, or that define what it names. */
  targets?: string[]
  /** For STALE: the month (YYYY-MM) in which it last held. */
  heldUntil?: string
  /** For a cited line that is far from its symbol: where the symbol now stands. */
  drift?: { cited: number; actual: number; symbol: string }
  /** Claims in different files that give one topic different values are a conflict. */
  stance?: { topic: string; value: string }
}

/** A claim as it stands in its file; the span bounds the anchor. */
export interface Claim extends Span {
  id: string
  file: string
  line: number
  type: ClaimType
  /** What sort of claim of that type it is, such as `flag` or `list`; unset for the main sort. */
  kind?: string
  anchor: string
  modality: Modality
  place: 'prose' | 'fence' | 'frontmatter' | 'import'
  sentence: Span
  /** Nothing marks it as a name of this project, as in a heading or sample code. It is a claim only if it resolves, or did when written. */
  incidental?: boolean
  /** It stands under a heading that opens with a date, as an entry of a log does. */
  isDated?: boolean
  /** Other text that must change with the anchor, such as a link's label. */
  echo?: Span
  /** The line is about secrets, auth, validation, security or accessibility, and is never offered for deletion. */
  safety: boolean
}

export interface CheckedClaim extends Claim, Outcome {
  /** Confirmed by memd's record, without a new check. */
  fresh: boolean
  /** ISO time of the check behind the verdict, and the half-life in days that runs from it. */
  checkedAt: string
  halfLife: number
  /** ISO time at which memd last saw it confirmed, if ever. */
  confirmedAt?: string
  /** For a claim that is not confirmed: another tool writes its line, from this file where that is known. */
  generated?: { source?: string }
}

export interface Conflict {
  id: string
  claims: [string, string]
  topic: string
  /** The id of the claim that the repository supports, if either. */
  supported?: string
}

export function isContradicted({ verdict }: Pick<Outcome, 'verdict'>): boolean {
  return verdict === 'CONTRADICTED'
}

/** Text that is being written now cannot be older than a loss, so naming what is gone makes it no more than a suspect. It is still refused. */
export function isUnfitToWrite(outcome: Outcome): boolean {
  return isContradicted(outcome) || (outcome.suspect === true && outcome.row === 'written-after')
}
