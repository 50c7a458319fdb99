import type { Config } from '../../../config/defaults.js'
import type { Paths } from '../../../config/paths.js'
import type { CheckedClaim, Evidence } from '../../model/claim.js'
import type { Span } from '../../model/document.js'
import type { Basis } from '../../model/finding.js'
import type { Workspace } from '../../verify/workspace.js'
import type { PersonalFile } from '../shared/files.js'
import type { Statement } from '../../markdown/statement.js'

export type Category = 'outdated' | 'incorrect' | 'superseded' | 'duplicate' | 'contradicted'

export interface LtmRequest extends Omit<Basis, 'roots' | 'folder'> {
  paths: Paths
  config: Config
  now: Date
  /** The repositories whose project files are audited. With `all` the other files are too, as far as that goes without one. */
  workspaces: Workspace[]
}

export interface LtmFile extends PersonalFile {
  name: string
  tier: 'global' | 'project'
  /** A project file's repository, where it was found. */
  workspace?: Workspace
}

/** The span holds the entry with its `- `, and any lines indented beneath it. */
export interface Entry extends Span {
  file: LtmFile
  line: number
  section: string
  pinned: boolean
  /** Entries of the profile sections have neither a date nor a type. */
  date?: string
  type?: string
  source: string
  /** What follows the date and type. */
  text: string
  statement: Statement
}

/** What was learned by checking an entry against its repository. */
export interface Checked {
  entry: Entry
  workspace: Workspace
  claims: CheckedClaim[]
}

export interface Audited {
  entries: Entry[]
  /** Leaves out preferences, and entries that have no repository to answer to. */
  checked: Checked[]
}

export interface Suspicion {
  entry: Entry
  category: Category
  reason: string
  evidence: Evidence[]
  /** What it rests on, in no words of memd's own. A dismissal lasts while these stay the same. */
  facts: string[]
  judgment?: boolean
  /** It, or its correction, rests on a reader's answer. */
  reader?: true
  /** The entry's text as it should read. */
  corrected?: string
  /** The entry that it repeats or opposes, and that stays if this one is archived. */
  other?: Entry
}

export type Detector = (audited: Audited) => Suspicion[] | Promise<Suspicion[]>
