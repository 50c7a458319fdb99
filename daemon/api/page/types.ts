import type { Evidence } from '../../model/claim.js'
import type { Loading } from '../../model/source.js'
import type { Verification } from '../../model/verification.js'
import type { Coverage } from '../../verify/coverage.js'

/* All that `memd report` shows. Credentials are masked in it; nothing is escaped yet. */

/** The worst first. A line takes the first that any part of it has. */
export const MARKS = ['false', 'suspect', 'unread', 'read', 'confirmed'] as const
export type Mark = (typeof MARKS)[number]

/** What memd found for one claim, or a reader for one statement. */
export interface Proof {
  /** For `memd why`, `approve` and `dismiss`. */
  id?: string
  by: 'memd' | 'reader'
  /** memd's verdict in lower case, or the reader's. */
  verdict: string
  mark: Mark
  /** The claim's anchor. A reader speaks of the whole statement. */
  anchor?: string
  /** One line that says what is wrong, or why the reader holds it true. */
  reason?: string
  evidence: (Evidence & { subject?: string; day?: string })[]
  /** What could stand in its place. */
  replacements: string[]
  dismissed: boolean
}

export interface PageLine {
  /** Together they are the line. A part has a mark where it is the anchor of a claim. */
  parts: { text: string; mark?: Mark }[]
  /** Unset where the line states nothing: blank, a heading, an opinion, a comment. */
  mark?: Mark
  isHeading?: true
  proofs: Proof[]
}

export interface PageFile {
  path: string
  aliases: string[]
  agents: string[]
  loaded: Loading
  tokens: number
  health: number | null
  coverage: Coverage
  lines: PageLine[]
}

export interface PageFinding {
  file: string
  line: number
  mark: Mark
  reason: string
}

export interface PageNote {
  file: string
  line?: number
  message: string
}

export interface AgentTokens {
  agent: string
  always: number
  /** Of `always`: in lines that hold a contradicted claim. */
  misleading: number
  onDemand: number
}

export interface Figures {
  health: number | null
  coverage: Coverage
  contradicted: number
}

export interface HealthPoint extends Figures {
  /** Unset for the work tree, which comes last. */
  commit?: string
  subject: string
  /** How many commits came before it since the first memory file. */
  position: number
  /** In milliseconds. */
  time: number
}

export interface HealthHistory {
  depth: Verification['history'] | 'partial'
  /** Oldest first. */
  points: HealthPoint[]
  /** How many commits there are since the first memory file, and how many of them are to be replayed. */
  commits: number
  sampled: number
  /** Why some are missing, where time is not the cause. */
  failure?: string
}

export interface RepositorySummary extends Figures {
  name: string
  /** With `~` for the home folder. */
  root: string
  /** The findings that nobody has dismissed. */
  open: { false: number; suspect: number }
  /** The files that could not be checked. */
  skipped: number
  /** Estimated, of the files that some agent always loads. */
  alwaysLoaded: number
  history: HealthHistory
}

export interface RepositoryPage extends RepositorySummary {
  head?: string
  files: PageFile[]
  findings: PageFinding[]
  notes: PageNote[]
  agents: AgentTokens[]
  /** Whether `agents` counts files of the user's own, whose text is never shown. */
  hasUserFiles: boolean
}

export type WatchedRepository = RepositorySummary | { name: string; root: string; problem: string }

export interface ReportPage {
  /** ISO time. */
  madeAt: string
  /** Null with `--all` outside a repository. */
  repository: RepositoryPage | null
  /** Only with `--all`. */
  watched?: WatchedRepository[]
  /** Where the page goes unless another place is named. */
  defaultFile: string
}
