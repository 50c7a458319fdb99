import type { Evidence, Outcome } from './claim.js'

/** `file` is absolute. Texts are decoded, without a BOM. */
export type Operation =
  | {
      kind: 'replace'
      file: string
      start: number
      /** What must stand at `start`; empty for an insertion. */
      expected: string
      text: string
      /** The text around it, up to line ends, by which the place is found again after other lines have moved. */
      before: string
      after: string
    }
  | { kind: 'create'; file: string; text: string; executable?: boolean }
  | { kind: 'delete'; file: string; expected: string }

export type Replacement = Extract<Operation, { kind: 'replace' }>

export interface Fix {
  /** What it does, in a few words. */
  title: string
  /** Applied wholly or not at all. All offsets refer to the files as they were before the first operation. */
  operations: Operation[]
  /** Text that must still stand elsewhere, such as the original of a copy that the fix deletes. It is looked for, never written. */
  requires?: Replacement[]
  /** A rewrite proven by evidence, which `approve --all` may apply. Anything else needs its own decision. */
  proven: boolean
  /** Dates the line. It is written only if the findings in `needs`, which share that line, are fixed in the same approval. */
  stamp?: { operation: Operation; needs: string[] }
}

export type Origin = 'verify' | 'score' | 'placement' | 'ltm' | 'promote' | 'agent' | 'reader'

export interface Basis {
  /** The repositories that it was checked against. */
  roots: string[]
  /** The auto-memory folder. */
  folder?: string
  /** The options of `memd ltm`. */
  all?: boolean
  context?: string
  keepDate?: boolean
  /** The user's own text for entries, by the id of their finding. */
  wordings?: Record<string, string>
}

/** Text that starts on a line of a file, which is named as in reports. */
export interface Quote {
  file: string
  line: number
  text: string
}

/** What verification and every audit hand to the queue. */
export interface Finding {
  /** Stays the same when other lines are edited. */
  id: string
  origin: Origin
  /** The claim type or audit rule. */
  rule: string
  /** As shown in reports. */
  file: string
  line: number
  reason: string
  evidence: Evidence[]
  /** Changes with the finding's line or evidence; a dismissal lasts as long as this does. */
  fingerprint: string
  /** Probably wrong, though not proven. */
  suspect?: true
  /** For a suspect: its fingerprint as a contradiction. Whoever dismissed that has dismissed the weaker finding too. */
  coveredBy?: string
  /** Proven fixes with the same rename are decided together. */
  rename?: Outcome['rename']
  /** It needs a reader: memd has only found the candidate. */
  judgment?: boolean
  /** For personal memory: how its audit was run, so that it can be run again before a fix is applied. */
  basis?: Basis
  /** For an agent's proposal: what it quoted and in which worktree, which must still be there when it is approved. */
  proof?: { root: string; quotes: Quote[] }
  /** For a reader's rewrite: the ids of the other findings whose text it replaces. */
  settles?: string[]
  /** The default first. Empty where the fix lies in the code or waits for the user's wording. */
  fixes: Fix[]
}
