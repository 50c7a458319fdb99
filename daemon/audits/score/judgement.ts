import type { Span } from '../../model/document.js'

/** What a reader said of the text at that place. */
export interface Assessed extends Span {
  verdict: 'true' | 'false' | 'incomplete' | 'opinion' | 'unknown' | 'useless' | 'useful'
}

/** A reader's diff for a file, after its checks. */
export interface Revision {
  why: string
  edits: (Span & { text: string })[]
}

/** All that a reader has settled, by the path of the file. */
export interface ScoreJudgements {
  assessed: Map<string, Assessed[]>
  revisions: Map<string, Revision>
}
