import { messageOf } from '../../support/errors.js'
import { firstParentsOf, type Log, type LogEntry, readLog } from '../git/log.js'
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

/** Undefined for a branch that is too long, that has no commit in common with the line, or that the clone lacks part of. */
export async function readBranch(store: Store, line: CommitLine, merge: number): Promise<Branch | undefined> {
  const { sha } = line.commitAt(merge)
  const own = await logOf(store, `${sha}^2`, `${sha}^`)
  if (!own.complete || !own.parent) return undefined
  const fork = line.indexOf(own.parent)
  if (fork >= 0) return { fork, entries: own.entries }

  // It was cut from another branch, or was merged once before, and so the first parent already had its older commits.
  const older = await firstParentsOf(store.root, own.parent, MAX_COMMITS - own.entries.length).catch((error: unknown) => {
    store.noteFailure('rev-list', messageOf(error))
    return []
  })
  const shared = firstOn(line, older)
  if (!shared) return undefined
  const rest = await logOf(store, own.parent, shared)
  return rest.complete && rest.parent === shared ? { fork: line.indexOf(shared), entries: [...rest.entries, ...own.entries] } : undefined
}

/** All the first parents of a commit on the line are on it too, so the first of them can be found by bisection. */
function firstOn(line: CommitLine, shas: string[]): string | undefined {
  let [off, on] = [-1, shas.length]
  while (on - off > 1) {
    const middle = (off + on) >> 1
    if (line.indexOf(shas[middle] as string) >= 0) on = middle
    else off = middle
  }
  return shas[on]
}

async function logOf(store: Store, tip: string, excluded: string): Promise<Log> {
  const log = await store.memo(`log ${excluded}..${tip}`, () => readLog(store.root, [tip, `^${excluded}`], MAX_COMMITS))
  if (log.failure) store.noteFailure('log', log.failure)
  return log
}
