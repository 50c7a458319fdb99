import { inferred } from '../../model/evidence.js'
import { type Facts, upheld } from '../facts.js'
import { lost, namesBaseSince } from '../loss.js'
import type { ScriptCall } from './find.js'
import type { TaskList } from '../../repo/manifests/tasks.js'
import type { Files, History, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { childOf } from '../../support/repo-path.js'
import { escapeRegExp } from '../../support/text.js'
import type { Runner } from './runners/types.js'
import type { CheckInput } from '../types.js'
import { type Lookup, lookUp } from './resolve.js'
import { respell } from './spelling.js'

const MAX_RENAMES = 5

type Finder = (files: Files, name: string) => Promise<Lookup>

/** For a task that these folders once had, with its successor if one took over its body. The folders `elsewhere` define it now. */
export async function removalOf(
  input: CheckInput<{ call: ScriptCall }>,
  runner: Runner,
  snapshot: Snapshot,
  folders: string[],
  elsewhere: string[] = [],
): Promise<Facts | undefined> {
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
  const old = commit === undefined ? undefined : (await find(history.at(commit - 1), call.name)).found
  if (commit === undefined || !old) return undefined
  if (await mayBeHidden(present, known[0].lists, (await find(history.at(commit - 1), '')).lists, call.name)) return undefined
  for (const folder of elsewhere) {
    const moved = (await namesBaseSince(commit, folder, input, snapshot)) && (await lookUp(runner, present, [folder], call)).found
    if (moved) return upheld(moved.says, [moved.file])
  }

  let successors = await successorsOf(find, history, commit, call.name)
  for (let hop = 0; hop < MAX_RENAMES && successors.length === 1 && !(await find(present, successors[0] ?? '')).found; hop++) {
    const [successor = ''] = successors
    const next = await brokenAt(successor)
    successors = next === undefined ? [] : await successorsOf(find, history, next, successor)
  }
  const living = await Promise.all(
    successors.map(async successor =>
      (await find(present, successor)).found ? [await respell(input, present, old.folder, successor)] : [],
    ),
  )
  const replacements = living.flat()

  const what = old.body === '' ? call.name : `the ${runner.noun} ${call.name}`
  const did = replacements.length === 1 ? `renamed ${what} to ${successors[0]} in ${old.file}` : `removed ${what} from ${old.file}`
  const [replacement, ...others] = replacements
  const successor = others.length === 0 && replacement ? successors[0] : undefined
  const facts = await lost(input, snapshot, {
    commit,
    evidence: [await history.cite(commit, did, old.file), ...(successor ? [inferred(`${successor} runs what ${call.name} ran`)] : [])],
    successor: replacement,
    path: old.file,
    // A skill or subagent is for a task, which may well lie in the package that still has it.
    match: elsewhere.length > 0 && input.file.kind === 'skill' && !successor ? 'loose' : 'exact',
    failsAnyway: !input.statement.isProse && !call.may && known[0].lists.length > 0 && !known[0].lists.some(list => list.incomplete),
  })
  const remedy =
    replacement && successor
      ? { correction: { replacement, proven: true }, rename: { from: call.name, to: successor } }
      : replacement
        ? { candidates: replacements }
        : { gone: true }
  return { ...facts, ...remedy, targets: [old.file] }
}

/** The task may have moved to a file that memd cannot read, or be one of those that code makes from a list of names. */
async function mayBeHidden(files: Files, lists: TaskList[], before: TaskList[], name: string): Promise<boolean> {
  const open = lists.filter(list => list.incomplete)
  if (open.some(list => !before.some(one => one.incomplete === list.incomplete))) return true
  const paths = open.flatMap(list => list.sources).flatMap(path => (files.kind(path) === 'dir' ? files.filesUnder(path) : [path]))
  const texts = await Promise.all(paths.map(path => files.read(path)))
  const word = new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?![\\w:-])`)
  return texts.some(text => word.test(text?.replace(/^[ \t]*(#|\.PHONY).*/gm, '') ?? ''))
}

/** The tasks that the commit added with the body of the one that it removed. */
async function successorsOf(find: Finder, history: History, commit: number, name: string): Promise<string[]> {
  const [old, before, after] = await Promise.all([
    find(history.at(commit - 1), name),
    find(history.at(commit - 1), ''),
    find(history.at(commit), ''),
  ])
  const body = old.found?.body
  if (!body) return []
  const added = after.lists.flatMap(list =>
    [...list.tasks].filter(([other]) => !before.lists.some(one => one.file === list.file && one.tasks.has(other))),
  )
  return unique(added.filter(([other, task]) => task.body === body || task.body === body.replaceAll(name, other)).map(([other]) => other))
}
