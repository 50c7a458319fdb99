import { successorsOf } from '../../repo/history/renames.js'
import type { Files, History } from '../../repo/types.js'
import { changedFilesOf } from '../changed-files.js'
import { firstWithout } from '../definitions.js'
import { type Successor, successorOf } from './successor.js'
import { linesUsing } from './uses.js'

export interface Removal {
  commit: number
  /** The file that held the name until then. */
  path: string
  successor?: Successor
}

const MAX_HOPS = 6

export async function fileUses(files: Files, path: string, name: string): Promise<boolean> {
  return linesUsing(await files.read(path), name).length > 0
}

/** A commit after `since` at which the file stopped using the name, which it did use at `since`. */
export function lossIn(history: History, path: string, name: string, since: number): Promise<number | undefined> {
  return firstWithout(history, [path], since, files => fileUses(files, path, name))
}

/** Follows the name from the file that had it at `since`, through moves to other files, to its end. */
export async function removalOf(history: History, path: string, name: string, since: number, hops = 0): Promise<Removal | undefined> {
  const commit = await lossIn(history, path, name, since)
  if (commit === undefined) return undefined
  const next =
    hops < MAX_HOPS ? await history.remember(commit, `took ${name}\0${path}`, () => fileThatTook(history, commit, name, path)) : undefined
  const later = next === undefined ? undefined : await removalOf(history, next, name, commit, hops + 1)
  return (
    later ?? {
      commit,
      path,
      successor: await history.remember(commit, `successor ${name}\0${path}`, () => successorIn(history, commit, path, name)),
    }
  )
}

async function fileThatTook(history: History, commit: number, name: string, from: string): Promise<string | undefined> {
  const successors = history.at(commit).kind(from) ? [] : (await successorsOf(history, from, commit)).paths
  const changed = (await changedFilesOf(history, commit, 'code')).files.filter(({ text }) => text.includes(name))
  const files = [...successors, ...changed.map(({ path }) => path)]
  const took = await Promise.all(
    files.map(async file => (await fileUses(history.at(commit), file, name)) && !(await fileUses(history.at(commit - 1), file, name))),
  )
  return files[took.indexOf(true)]
}

async function successorIn(history: History, commit: number, path: string, name: string): Promise<Successor | undefined> {
  const [successor = path] = history.at(commit).kind(path) ? [] : (await successorsOf(history, path, commit)).paths
  const [before = '', after = ''] = await Promise.all([history.at(commit - 1).read(path), history.at(commit).read(successor)])
  return successorOf(name, before, after)
}
