import type { Files, Snapshot } from '../../repo/types.js'
import { firstWithout, writtenFor } from '../definitions.js'
import { type Facts, upheld } from '../facts.js'
import { lost } from '../loss.js'
import type { CheckInput } from '../types.js'

/** Something that is true or false of the files at any commit. */
export interface Predicate {
  /** Only a change to these, or below these, can end it. */
  paths: string[]
  holds(files: Files): Promise<boolean>
  /** Evidence that it holds, and what a commit did to end it. */
  says: string
  did: string
  /** The text by which the line is dated; by default the anchor. */
  name?: string
}

/** Undefined if it was false when the line was written, since the line then meant something else. */
export async function statementFacts(input: CheckInput<unknown>, snapshot: Snapshot, predicate: Predicate): Promise<Facts | undefined> {
  const { paths, says, did, name } = predicate
  if (await predicate.holds(snapshot))
    return upheld(
      says,
      paths.filter(path => path !== '' && snapshot.kind(path)),
    )
  const history = await snapshot.history()
  const since = await writtenFor(input, history, name)
  if (since < 0 || !(await predicate.holds(history.at(since)))) return undefined
  const commit = await firstWithout(history, paths, since, files => predicate.holds(files))
  return commit === undefined ? undefined : lost(input, snapshot, { commit, evidence: [await history.cite(commit, did)], name })
}
