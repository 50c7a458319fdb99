import type { TaskList } from '../../repo/manifests/tasks.js'
import { isForeign } from '../../repo/role.js'
import type { Files } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { foldersUpFrom, parentOf, resolveFrom } from '../../support/repo-path.js'
import type { CheckInput } from '../types.js'
import type { CallDetail, ScriptCall } from './find.js'
import { tasksOf } from './runners/index.js'
import type { Fallback, Runner } from './runners/types.js'

export interface Lookup {
  found?: Fallback & { folder: string }
  /** The lists that were searched, the likeliest first. */
  lists: TaskList[]
}

export async function lookUp(runner: Runner, files: Files, folders: string[], call: ScriptCall): Promise<Lookup> {
  const lists: TaskList[] = []
  const present: string[] = []
  for (const folder of folders) {
    const list = await tasksOf(runner, files, folder, call.manifest)
    if (!list) continue
    lists.push(list)
    present.push(folder)
    const task = list.find(call.name)
    if (task) return { lists, found: { ...task, folder, says: `${task.file} defines the ${runner.noun} ${call.name}` } }
  }
  for (const folder of present) {
    const other = await runner.fallback?.(files, folder, call)
    if (other) return { lists, found: { ...other, folder } }
  }
  return { lists }
}

/** Where the command may be meant to run, the likeliest first. Undefined where a `cd` leads to no known folder. */
export function foldersFor({ file, detail }: CheckInput<CallDetail>, { inherits }: Runner, files: Files): string[] | undefined {
  const starts = unique([file.scope, parentOf(file.path), ''])
  const existing = (written: string, from: string[]): string[] =>
    from.flatMap(start => resolveFrom(start, written) ?? []).flatMap(path => (files.kind(path) === 'dir' ? [path] : []))
  const near = detail.near.flatMap(written => starts.flatMap(start => resolveFrom(start, written) ?? [])).filter(path => files.kind(path))
  const implied = unique([file.scope, ...near, ...foldersUpFrom(file.scope), ...[...near, parentOf(file.path)].flatMap(foldersUpFrom)])
  if (detail.cwd === null) return undefined
  // In a fence of separate examples each `cd` starts afresh, so the end of the path may be all of it.
  const tails = detail.cwd.split('/').map((_, at, parts) => parts.slice(at).join('/'))
  const entered = detail.cwd === '' ? implied : (tails.map(tail => existing(tail, implied)).find(found => found.length > 0) ?? [])
  if (entered.length === 0) return undefined
  const { folder, runner, atRoot } = detail.call
  const bases = detail.cdIsDistant ? [...entered, ...implied] : entered
  const named = folder === undefined ? bases : existing(folder, bases)
  if (atRoot) return nonEmpty(unique(named.flatMap(foldersUpFrom)).sort((a, b) => a.length - b.length))
  if (folder !== undefined) return nonEmpty(unique(inherits ? named.flatMap(foldersUpFrom) : named))
  // make reads only the folder it runs in; the others search upwards for their manifest.
  return unique(runner === 'make' ? bases : [...bases, ...bases.flatMap(base => upToManifest(files, base, runner))])
}

function upToManifest(files: Files, folder: string, runner: string): string[] {
  const folders = foldersUpFrom(folder)
  const nearest = runner === 'node' ? folders.findIndex(one => files.list(one).includes('package.json')) : -1
  return nearest < 0 ? folders : folders.slice(0, nearest + 1)
}

function nonEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined
}

/** Every folder in which this runner has a manifest of the project's own. */
export function allFolders(runner: Runner, files: Files): string[] {
  return unique([
    '',
    ...runner.manifests
      .flatMap(name => files.named(name))
      .filter(path => !isForeign(path))
      .map(parentOf),
  ])
}

export async function foldersDefining(runner: Runner, files: Files, folders: string[], name: string): Promise<string[]> {
  const lists = await Promise.all(folders.map(folder => tasksOf(runner, files, folder)))
  return folders.filter((_, at) => lists[at]?.tasks.has(name))
}
