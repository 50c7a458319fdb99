import type { Evidence } from '../../model/claim.js'
import type { Section, Span } from '../../model/document.js'
import type { Quote } from '../../model/finding.js'
import type { Statement } from '../prose/statements.js'

/** The two things that a reader is asked about a section, each in a task of its own. */
export type Aspect = 'placement' | 'density'

/** The rule under which each of a reader's verdicts is reported. */
export const RULE_OF = {
  'wrong-scope': 'A',
  restated: 'B',
  depends: 'D',
  team: 'G',
  personal: 'G2',
  passing: 'G2',
  changed: 'I',
  wordy: 'L',
  reference: 'M',
  repeated: 'N',
  needless: 'O',
} as const

export type Flaw = keyof typeof RULE_OF

/** What a reader found wrong with some text, checked and at the place where that text is now. */
export interface Judgement {
  flaw: Flaw
  why: string
  section: Section
  /** Those that it is about, in order. */
  statements: Statement[]
  /** It is about all of the section's own text. */
  isWhole: boolean
  /** For `wrong-scope` a folder, and for `depends` a memory file. */
  target?: string
  /** For `restated` and `repeated`: where it is said first. */
  originals: Statement[]
  /** The reader's own text. */
  edit?: Span & { text: string }
  /** Of the code that it rests on. */
  quotes: Quote[]
  evidence: Evidence[]
}

/** All that a reader has settled in one file. */
export interface Judged {
  judgements: Judgement[]
  /** The sections whose own text has a full answer. There the reader's word stands in place of the word lists' candidates. */
  settled: Record<Aspect, Set<Section>>
}
