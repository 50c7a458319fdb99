import type { Evidence, Outcome } from '../model/claim.js'
import { direct, inferred } from '../model/evidence.js'

/** What the repository says of a mention. */
export type State =
  /** It resolves to what the line meant, or is absent as the line demands. */
  | 'upheld'
  /** The evidence is partial or old. */
  | 'partial'
  /** It resolved once, and a commit ended that. */
  | 'lost'
  /** It never resolved, and cannot work. */
  | 'unworkable'
  /** It never held, and a manifest, lockfile or the files themselves say otherwise. */
  | 'refuted'
  /** It never resolved, though its neighbours do. */
  | 'outlier'
  /** It is a list that went through a set, which has grown since. */
  | 'incomplete'
  /** It must stay absent, and is there. */
  | 'forbidden'
  | 'unsettled'

export interface Loss {
  /** `loose` where the line may have meant something else of that name. */
  match: 'exact' | 'loose'
  /** `after` includes the commit of the loss itself. Git cannot date a file that it does not track. */
  written: 'before' | 'after' | 'unknown'
  /** The statement also names the successor, or has a word that looks back. */
  isToldOf?: boolean
  /** What in the repository may account for its absence, such as an ignore rule. */
  explanation?: string
  /** Only sample code names it, which may still show a style without it. */
  inSample?: boolean
  /** It would be false even if it had never existed, as a dead link is. */
  failsAnyway?: boolean
  /** The whole folder that went with it, if the same commit also edited the memory file. */
  part?: string
}

/** What a check finds. It holds no offsets, so it stays valid while other lines are edited. `decide.ts` turns it into a verdict. */
export interface Facts extends Omit<Outcome, 'verdict' | 'suspect' | 'row'> {
  state: State
  loss?: Loss
  /** The anchor is a link or a whole path, so it meant this repository whatever the text around it describes. */
  spelledOut?: boolean
  /** An `incomplete` list says that it is complete. */
  saysComplete?: boolean
}

export function upheld(text: string, targets?: string[]): Facts {
  return { state: 'upheld', evidence: [direct(text)], targets }
}

export function unsettled(reason: string): Facts {
  return { state: 'unsettled', evidence: [inferred(reason)] }
}

export function factsOf(state: Exclude<State, 'lost'>, ...evidence: Evidence[]): Facts {
  return { state, evidence }
}
