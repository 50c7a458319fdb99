import type { ScriptCall } from './find.js'
import type { Outcome } from '../../model/claim.js'
import type { TaskList } from '../../repo/manifests/tasks.js'
import type { Files, History, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { childOf } from '../../support/repo-path.js'
import { escapeRegExp } from '../../support/text.js'
import { unlessInHindsight } from '../written-after.js'
import { contradicted, inferred } from '../outcomes.js'
import type { Runner } from './runners/types.js'
import type { CheckInput } from '../types.js'
import { type Lookup, lookUp } from './resolve.js'
import { respell } from './spelling.js'

const MAX_RENAMES = 5

type Finder = (files: Files, name: string) => Promise<Lookup>

/** The contradiction for a task that these folders once had, with its successor if one took over its body. */
export async function removalOf(
  input: CheckInput<{ call: ScriptCall }>,
  runner: Runner,
  snapshot: Snapshot,
  folders: string[],
): Promise<Outcome | undefined> {
  const { call } = input.detail
  const find: Finder = (files, name) => lookUp(runner, files, folders, { ...call, name })
  const history = await snapshot.history()
  const { present } = history
  const then = history.at(await input.writtenAt())
  const known = await Promise.all([find(present, call.name), find(then, call.name)])
  const manifests = folders.flatMap(folder => runner.manifests.map(name => childOf(folder, name)))
  const sources = unique([...manifests, ...known.flatMap(({ lists }) => lists.flatMap(list => list.sources))])
  const brokenAt = (name: string): Promise<number | undefined> =>
    history.whenBroken(sources, async files => Boolean((await find(files, name)).found))

  const commit = await brokenAt(call.name)
  const lost = commit === undefined ? undefined : (await find(history.at(commit - 1), call.name)).found
  if (commit === undefined || !lost) return undefined
  if (await mayBeHidden(present, known[0].lists, (await find(history.at(commit - 1), '')).lists, call.name)) return undefined

  let successors = await successorsOf(find, history, commit, call.name)
  for (let hop = 0; hop < MAX_RENAMES && successors.length === 1 && !(await find(present, successors[0] ?? '')).found; hop++) {
    const [successor = ''] = successors
    const next = await brokenAt(successor)
    successors = next === undefined ? [] : await successorsOf(find, history, next, successor)
  }
  const living = await Promise.all(
    successors.map(async successor =>
      (await find(present, successor)).found ? [await respell(input, present, lost.folder, successor)] : [],
    ),
  )
  const replacements = living.flat()

  const what = lost.body === '' ? call.name : `the ${runner.noun} ${call.name}`
  const did = replacements.length === 1 ? `renamed ${what} to ${successors[0]} in ${lost.file}` : `removed ${what} from ${lost.file}`
  const outcome = { ...contradicted(await history.cite(commit, did, lost.file)), targets: [lost.file] }
  const [replacement, ...others] = replacements
  if (replacement && others.length === 0) outcome.evidence.push(inferred(`${successors[0]} runs what ${call.name} ran`))
  const remedy =
    others.length > 0 ? { candidates: replacements } : replacement ? { correction: { replacement, proven: true } } : { gone: true }
  return unlessInHindsight({ ...outcome, ...remedy }, commit, input, snapshot)
}

/** The task may have moved to a file that memd cannot read, or be one of those that code makes from a list of names. */
async function mayBeHidden(files: Files, lists: TaskList[], before: TaskList[], name: string): Promise<boolean> {
  const open = lists.filter(list => list.incomplete)
  if (open.some(list => !before.some(old => old.incomplete === list.incomplete))) return true
  const paths = open.flatMap(list => list.sources).flatMap(path => (files.kind(path) === 'dir' ? files.filesUnder(path) : [path]))
  const texts = await Promise.all(paths.map(path => files.read(path)))
  const word = new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?![\\w:-])`)
  return texts.some(text => word.test(text?.replace(/^[ \t]*(#|\.PHONY).*/gm, '') ?? ''))
}

/** The tasks that the commit added with the body of the one that it removed. */
async function successorsOf(find: Finder, history: History, commit: number, name: string): Promise<string[]> {
  const [lost, before, after] = await Promise.all([
    find(history.at(commit - 1), name),
    find(history.at(commit - 1), ''),
    find(history.at(commit), ''),
  ])
  const body = lost.found?.body
  if (!body) return []
  const added = after.lists.flatMap(list =>
    [...list.tasks].filter(([other]) => !before.lists.some(old => old.file === list.file && old.tasks.has(other))),
  )
  return unique(added.filter(([other, task]) => task.body === body || task.body === body.replaceAll(name, other)).map(([other]) => other))
}
