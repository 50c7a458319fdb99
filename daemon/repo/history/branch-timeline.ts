import { cached, unique } from '../../support/collections.js'
import type { BlobId } from '../git/blob-id.js'
import { versionAfter, versionBefore } from '../git/log.js'
import type { PathIndex } from '../path-index.js'
import type { Tree } from '../tree.js'
import type { Change, Commit } from '../types.js'
import type { Branch } from './merged-branch.js'
import { type CommitLine, commitOf, KINDS, parentCountOf } from './timeline.js'

interface Event extends Change {
  before?: BlobId
}

/**
 * A line of commits that runs through a merged branch: `base` up to the fork, the branch, the merge as a change to the
 * branch, and `base` after the merge. It stores only the part in the middle, so it costs little in a long history.
 */
export class BranchTimeline implements CommitLine {
  readonly fork: number
  /** The merge's index on this line. */
  readonly merge: number
  /** The last commit up to the merge that changed a file. */
  readonly lastChange: number
  readonly #shift: number
  readonly #commits: string[]
  readonly #byPath = new Map<string, Event[]>()
  readonly #byCommit = new Map<number, Event[]>()
  #paths?: PathIndex

  constructor(
    private readonly base: CommitLine,
    private readonly mergeInBase: number,
    { fork, entries }: Branch,
    headTree: Tree,
  ) {
    this.fork = fork
    this.merge = fork + entries.length + 1
    this.#shift = this.merge - mergeInBase
    this.#commits = entries.map(entry => entry.commit)

    const atTip = new Map<string, BlobId | undefined>()
    for (const [at, { events }] of entries.entries()) {
      for (const event of events) {
        const kind = KINDS[event.kind as keyof typeof KINDS]
        this.#add({ commit: fork + 1 + at, path: event.path, kind, before: kind === 'added' ? undefined : versionBefore(event) })
        atTip.set(event.path, kind === 'deleted' ? undefined : versionAfter(event))
      }
    }

    // Both sides' changes are known, so git need not be asked how the merge differs from the branch.
    const inBase = (path: string, commit: number): BlobId | undefined => {
      const blobId = base.blobIdAt(path, commit)
      return blobId === undefined ? headTree.blobIds.get(path) : (blobId ?? undefined)
    }
    for (const path of unique([...atTip.keys(), ...pathsChangedIn(base, fork + 1, mergeInBase)]).sort()) {
      const [before, after] = [atTip.has(path) ? atTip.get(path) : inBase(path, fork), inBase(path, mergeInBase)]
      if (before !== after) this.#add({ commit: this.merge, path, kind: !before ? 'added' : after ? 'modified' : 'deleted', before })
    }
    this.lastChange = Math.max(fork, ...this.#byCommit.keys())
  }

  get length(): number {
    return this.base.length + this.#shift
  }

  get paths(): PathIndex {
    return (this.#paths ??= this.base.paths.with(
      [...this.#byPath.keys()].filter(path => this.base.lastChangeTo(path) < 0),
      [],
    ))
  }

  /** Whether the commit is one of the branch's, which `base` does not have. */
  isOnBranch(commit: number): boolean {
    return this.fork < commit && commit < this.merge
  }

  /** The same commit in `base`, or the merge for one of the branch. */
  inBase(commit: number): number {
    return commit <= this.fork ? commit : Math.max(commit, this.merge) - this.#shift
  }

  indexOf(sha: string): number {
    const own = this.#commits.findIndex(entry => entry.startsWith(sha))
    if (own >= 0) return this.fork + 1 + own
    const index = this.base.indexOf(sha)
    return index <= this.fork ? index : index < this.mergeInBase ? -1 : index + this.#shift
  }

  commitAt(index: number): Commit {
    return this.isOnBranch(index) ? commitOf(index, this.#entryAt(index)) : { ...this.base.commitAt(this.inBase(index)), index }
  }

  isMerge(index: number): boolean {
    return this.isOnBranch(index) ? parentCountOf(this.#entryAt(index)) > 1 : this.base.isMerge(this.inBase(index))
  }

  parentFollowedAt(index: number): number {
    return index === this.merge ? 2 : this.isOnBranch(index) ? 1 : this.base.parentFollowedAt(this.inBase(index))
  }

  lastChangeTo(path: string): number {
    return this.changesTo(path).at(-1)?.commit ?? -1
  }

  changesTo(path: string): Change[] {
    const inBase = this.base.changesTo(path)
    return [
      ...inBase.filter(({ commit }) => commit <= this.fork),
      ...(this.#byPath.get(path) ?? []).map(changeOf),
      ...inBase.filter(({ commit }) => commit > this.mergeInBase).map(change => ({ ...change, commit: change.commit + this.#shift })),
    ]
  }

  changesIn(commit: number): Change[] {
    return this.fork < commit && commit <= this.merge
      ? (this.#byCommit.get(commit) ?? []).map(changeOf)
      : this.base.changesIn(this.inBase(commit)).map(change => ({ ...change, commit }))
  }

  blobIdAt(path: string, commit: number): BlobId | null | undefined {
    const next = this.isOnBranch(commit) ? this.#byPath.get(path)?.find(event => event.commit > commit) : undefined
    return next ? (next.before ?? null) : this.base.blobIdAt(path, this.inBase(commit))
  }

  #entryAt(index: number): string | undefined {
    return this.#commits[index - this.fork - 1]
  }

  #add(event: Event): void {
    cached(this.#byPath, event.path, () => []).push(event)
    cached(this.#byCommit, event.commit, () => []).push(event)
  }
}

/** Both ends are included. */
export function pathsChangedIn(line: CommitLine, first: number, last: number): Set<string> {
  const paths = new Set<string>()
  for (let commit = first; commit <= last; commit++) for (const { path } of line.changesIn(commit)) paths.add(path)
  return paths
}

function changeOf({ commit, path, kind }: Event): Change {
  return { commit, path, kind }
}
