import { batched } from '../../support/batch.js'
import { unique } from '../../support/collections.js'
import { messageOf } from '../../support/errors.js'
import { type LogEntry, readCommits, readParents, shaOf } from '../git/log.js'
import type { Store } from '../store.js'
import type { CommitLine } from './timeline.js'

/** The first-parent line of a merge's second parent, back to where it left the line that it was merged into. */
export interface Branch {
  /** The last commit that both lines have. */
  fork: number
  /** Oldest first. */
  entries: LogEntry[]
}

const MAX_COMMITS = 1000
/** How many commits of the first-parent line a branch may have stayed open for. */
const MAX_AGE = 2000
/** Their ids must fit on a command line. */
const COMMITS_PER_CALL = 500

/** Reads merged branches. Two git calls serve all that are asked for together, since a memory file may have come in hundreds. */
export class BranchReader {
  constructor(
    private readonly store: Store,
    private readonly firstParents: CommitLine,
  ) {}

  /**
   * `landingOf` gives the commit of the first-parent line that brought in a commit of `line`.
   * Undefined for a branch that is too long or too old, that has no commit in common with the line, or that the clone lacks part of.
   */
  async read(line: CommitLine, merge: number, landingOf: (commit: number) => number): Promise<Branch | undefined> {
    const { sha = '' } = line.commitAt(merge)
    const oldest = landingOf(merge) - MAX_AGE
    const parents = await this.#parentsSince({ merge: sha, oldest })
    const ancestors: string[] = []
    for (let next = parents.get(sha)?.[1]; next && ancestors.length <= MAX_COMMITS; next = parents.get(next)?.[0]) ancestors.push(next)

    const length = countOff(line, ancestors)
    const shared = ancestors[length]
    if (length === 0 || shared === undefined) return undefined
    const fork = line.indexOf(shared)
    // Another request may have made git look further back, and that must not change this answer.
    if (landingOf(fork) < oldest) return undefined
    const own = ancestors.slice(0, length).reverse()
    const known = await this.#entriesOf(own)
    const entries = own.flatMap(one => known.get(one) ?? [])
    return entries.length === length ? { fork, entries } : undefined
  }

  readonly #parentsSince = batched(async (requests: { merge: string; oldest: number }[]): Promise<Map<string, string[]>[]> => {
    const oldest = Math.min(...requests.map(request => request.oldest))
    const tips = requests.flatMap(({ merge }) => [merge, `${merge}^2`])
    const range = oldest > 0 ? [...tips, `^${this.firstParents.commitAt(oldest).sha}`] : tips
    const parents = await readParents(this.store.root, range).catch((error: unknown) => {
      this.store.noteFailure('rev-list', messageOf(error))
      return new Map<string, string[]>()
    })
    return requests.map(() => parents)
  })

  readonly #entriesOf = batched(async (requests: string[][]): Promise<Map<string, LogEntry>[]> => {
    const shas = unique(requests.flat())
    const entries = new Map<string, LogEntry>()
    for (let from = 0; from < shas.length; from += COMMITS_PER_CALL) {
      const log = await readCommits(this.store.root, shas.slice(from, from + COMMITS_PER_CALL))
      if (log.failure) this.store.noteFailure('log', log.failure)
      else for (const entry of log.entries) entries.set(shaOf(entry), entry)
    }
    return requests.map(() => entries)
  })
}

/** How many of a commit's first parents come before the first that is on the line. All after that one are on it too. */
function countOff(line: CommitLine, ancestors: string[]): number {
  let [off, on] = [-1, ancestors.length]
  while (on - off > 1) {
    const middle = (off + on) >> 1
    if (line.indexOf(ancestors[middle] as string) >= 0) on = middle
    else off = middle
  }
  return on
}
