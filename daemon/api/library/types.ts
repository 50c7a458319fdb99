// The package's public types. They import nothing, and the compiler holds memd's own results to them in `index.ts`.

export interface RepositoryOptions {
  /** Any folder of the repository. By default the current one. */
  cwd?: string
}

export interface VerifyOptions extends RepositoryOptions {
  /** Reports only these files or folders, relative to `cwd`. */
  files?: string[]
  /** Lists only the claims that broke after the merge base of this ref and `HEAD`. */
  since?: string
}

export interface CandidateOptions extends RepositoryOptions {
  /** Scored as if it were the content of `path`. */
  text: string
  /** From the repository's root. By default the root's memory file in use, or else `CLAUDE.md`. */
  path?: string
}

/** Input that memd could not use. */
export interface Problem {
  file: string
  line?: number
  message: string
  /** The whole file was left out. */
  skipped?: boolean
}

export type Verdict = 'CONFIRMED' | 'STALE' | 'CONTRADICTED' | 'UNVERIFIABLE'
export type ClaimType = 'PATH' | 'SCRIPT' | 'SYMBOL' | 'DEP' | 'FACT' | 'OWNER' | 'CONVENTION'

export interface Evidence {
  text: string
  /** The full sha. */
  commit?: string
  /** False where memd inferred it. */
  direct: boolean
}

export interface Claim {
  /** Stays the same when other lines are edited. */
  id: string
  file: string
  line: number
  column: number
  endLine: number
  endColumn: number
  type: ClaimType
  /** The text that was checked. */
  anchor: string
  verdict: Verdict
  /** Only on a STALE claim that is probably wrong. */
  suspect?: true
  evidence: Evidence[]
  /** For a claim that is not confirmed: one line that says what is wrong or open. */
  reason?: string
  /** What the anchor should read. */
  replacement?: string
  dismissed: boolean
}

/** How many statements there are, and how many of them memd checked whole, a reader read, or nobody did. */
export interface Coverage {
  statements: number
  checked: number
  read: number
  unread: number
}

export interface VerifiedFile {
  path: string
  agents: string[]
  loaded: 'always' | 'on-demand' | 'never'
  tokens: number
  health: number | null
  coverage: Coverage
}

export interface VerifyResult {
  root: string
  /** From 0 to 100, or null with no claim to count. */
  health: number | null
  coverage: Coverage
  files: VerifiedFile[]
  /** Confirmed ones too. */
  claims: Claim[]
  /** Pairs of claims, by id, that cannot both hold. */
  conflicts: { id: string; claims: [string, string]; topic: string; dismissed: boolean }[]
  /** Credentials, and copies that have drifted apart. */
  notes: { kind: 'credential' | 'drift'; file: string; line: number; message: string }[]
  problems: Problem[]
  history: 'full' | 'shallow' | 'none'
}

export type Grade = 'A' | 'B' | 'C' | 'D' | 'F'
export type Criteria = Record<'commands' | 'architecture' | 'patterns' | 'conciseness' | 'currency' | 'actionability', number>

export interface Graded {
  path: string
  /** From 0 to 100. */
  score: number
  grade: Grade
  criteria: Criteria
}

export interface ScoredFile extends Graded {
  kind: 'project' | 'local' | 'global' | 'package' | 'subfolder' | 'plugin'
  topIssue: string | null
}

export interface RepositoryScore {
  /** From 0 to 1, for everything that an agent loads in the repository. */
  reward: number
  /** Null without git, and before the first commit. */
  commit: string | null
  /** Scores and rewards compare only within one version of the rubric. */
  rubric: number
  /** The user's global file too. */
  files: ScoredFile[]
  /** With no file to score, all but `count` and `reward` are null. */
  summary: { avgScore: number | null; minScore: number | null; maxScore: number | null; count: number; grade: Grade | null; reward: number }
  problems: Problem[]
}

export interface CandidateScore extends Graded {
  /** From 0 to 1: the repository's, with the candidate in its place. */
  reward: number
  /** The file whose score this is, where the candidate only imports it, copies it or is imported by it. */
  scoredAs?: string
  /** Files that an agent loads and memd cannot check. With any, the reward is 0. */
  problems?: Problem[]
}
