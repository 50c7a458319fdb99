import type { CheckedClaim, Evidence } from '../../model/claim.js'
import type { Span } from '../../model/document.js'
import type { Finding, Fix, Quote } from '../../model/finding.js'
import type { MemoryFile } from '../../model/source.js'
import type { Statement } from '../prose/statements.js'
import type { Aspect, Flaw, Judged } from './judgement.js'
import type { Site } from './site.js'

/** The roles of files that stand outside the chain of CLAUDE.md, AGENTS.md and GEMINI.md files. */
export type SideRole = 'rule' | 'skill'
export type Role = 'root' | 'ancestor' | 'child' | 'local' | SideRole
export type Group = 'CCP' | 'CRP' | 'ADP' | 'Schema' | 'Hygiene' | 'CodeDir' | 'Density' | 'Cost' | 'Other'
export type Severity = 'FAIL' | 'JUDGMENT' | 'INFO'
export type Bucket = 'AUTO' | 'DISCUSS' | 'SPECIAL'

/** The file under audit. */
export interface Audited {
  file: MemoryFile
  role: Role
  /** The files that load ahead of it, nearest first. For a local file, the shared one. */
  parents: MemoryFile[]
  statements: Statement[]
  claims: CheckedClaim[]
  /** It sits among code or warns about code, rather than describing a project. */
  isCodeDirectory: boolean
  site: Site
  judged?: Judged
  /** All the files of this audit. */
  among?: MemoryFile[]
}

export interface Hit {
  line: number
  /** Names the signal that fired. */
  reason: string
  /** The text that it is about. It gives the finding an id that outlasts edits to other lines. */
  span?: Span
  /** All the text that it is about, where that is not just `span`. */
  covers?: Span[]
  /** What it is known by in place of a span, where it is about whole files. */
  facts?: string[]
  evidence?: Evidence[]
  /** The default first. A proven one puts the finding in the AUTO bucket. */
  fixes?: Fix[]
  /** Where it differs from the rule's. */
  severity?: Severity
  /** The claim behind it, whose fix verification has queued already. */
  claim?: string
  tokensSaved?: number
  /** Set where it rests on a reader. */
  reading?: { flaw: Flaw; rewrite?: string; target?: string; quotes: Quote[] }
}

export interface Rule {
  /** Its key in the config's `rules`. */
  id: string
  /** The row of the audit's table, where several rules share one. That key switches them all. */
  row?: string
  group: Group
  severity: Severity
  /** A rule runs on rule files and skills only if it names them here. */
  alsoFor?: SideRole[]
  /** By default every file but a local one. */
  appliesTo?(audited: Audited): boolean
  /** It says nothing of text that one of these earlier rules has found. */
  yieldsTo?: string[]
  /** Its hits are only candidates, which give way to a reader's answer on this aspect. */
  settledBy?: Aspect
  check(audited: Audited): Hit[] | Promise<Hit[]>
}

export interface PlacementFinding extends Finding, Pick<Hit, 'claim' | 'tokensSaved'> {
  /** It rests on a reader's answer. */
  byReader?: true
  group: Group
  severity: Severity
  bucket: Bucket
}

export interface FileAudit {
  path: string
  role: Role
  dimension: 'classic' | 'code-directory'
  /** Null also for a child whose parent cannot be found. */
  parent: string | null
  lines: number
  tokens: number
  findings: PlacementFinding[]
  /** The ids of the rules that ran and found nothing. */
  passed: string[]
}
