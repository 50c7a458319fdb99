import { follow } from '../repo/history/renames.js'
import type { Change, Files, History, Snapshot } from '../repo/types.js'
import { unique } from '../support/collections.js'
import { phrasePattern } from '../support/text.js'
import { type Facts, upheld } from './facts.js'
import { lost, type LossReport } from './loss.js'
import type { CheckInput } from './types.js'

/** Something that a file of the repository defines by name: a build target, a flag, a skill, a route. */
export interface Definition {
  name: string
  path: string
  /** What it is besides its name. A definition that a commit adds with the body of one that it removes is its successor. */
  body?: string
  /** The file is the definition, so its rename is the definition's. */
  isFile?: boolean
}

/** All definitions of one sort. */
export interface Catalog {
  /** For evidence: "the Compose service db". */
  noun: string
  /** Must read only through `files`, which may be any commit. Given a name, it may leave out the others. */
  list(files: Files, name?: string): Promise<Definition[]>
  /** Whether the name may be defined now in a way that `list` cannot see, so that its loss proves nothing. */
  mayHide?(files: Snapshot, name: string): Promise<boolean>
}

export interface Mention extends Pick<LossReport, 'match' | 'inSample'> {
  name: string
  /** The anchor with another name in it. By default the name is swapped where it stands in the anchor. */
  respell?: (name: string) => string
}

const MAX_RENAMES = 5

/** What defined this name when the line was written, and does it still? Undefined if nothing does now and nothing did then. */
export async function definitionFacts(
  input: CheckInput<unknown>,
  snapshot: Snapshot,
  catalog: Catalog,
  mention: Mention,
): Promise<Facts | undefined> {
  const { name } = mention
  const what = `the ${catalog.noun} ${name}`
  const [present] = await definitionsOf(catalog, snapshot, name)
  if (present) return upheld(`${present.path} defines ${what}`, [present.path])

  const history = await snapshot.history()
  const since = await writtenFor(input, history)
  const end = since < 0 ? undefined : await endOf(catalog, history, name, since)
  if (!end || (await catalog.mayHide?.(snapshot, name))) return undefined
  const successor = await livingSuccessorOf(catalog, history, end)
  return endFacts(input, snapshot, { commit: end.commit, path: end.definition.path, what, successor }, mention)
}

/** The commit whose files the author saw; -1 if there is none. A line that git has not seen yet is about the last one. */
export async function writtenFor(input: CheckInput<unknown>, history: History, text?: string): Promise<number> {
  const written = await input.writtenAt(text)
  return history.commitAt(written).sha ? written : written - 1
}

/** The facts of a definition that a commit removed from a file or renamed. */
export async function endFacts(
  input: CheckInput<unknown>,
  snapshot: Snapshot,
  { commit, path, what, successor, proven = true }: { commit: number; path: string; what: string; successor?: string; proven?: boolean },
  { name, respell, match, inSample }: Mention,
): Promise<Facts> {
  const did = successor ? `renamed ${what} to ${successor} in ${path}` : `removed ${what} from ${path}`
  const evidence = [await (await snapshot.history()).cite(commit, did, path)]
  const explanation = (await snapshot.ignored(path)) ? `git ignores ${path}, so each machine may have its own` : undefined
  const facts = await lost(input, snapshot, { commit, evidence, successor, path, match, inSample, explanation })
  if (!successor) return { ...facts, gone: true, targets: [path] }
  const replacement = respell?.(successor) ?? input.anchor.replace(phrasePattern(name), () => successor)
  return { ...facts, correction: { replacement, proven }, rename: { from: name, to: successor }, targets: [path] }
}

interface End {
  commit: number
  definition: Definition
}

async function definitionsOf(catalog: Catalog, files: Files, name: string): Promise<Definition[]> {
  return (await catalog.list(files, name)).filter(one => one.name === name)
}

/** The commit that took away the last definition of a name that was defined at `since`, which may have moved between files. */
async function endOf(catalog: Catalog, history: History, name: string, since: number): Promise<End | undefined> {
  let definitions = await definitionsOf(catalog, history.at(since), name)
  for (let from = since; definitions.length > 0;) {
    const paths = unique(definitions.map(({ path }) => path))
    const isThere = async (files: Files): Promise<boolean> =>
      (await definitionsOf(catalog, files, name)).some(({ path }) => paths.includes(path))
    const commit = await firstWithout(history, paths, from, isThere)
    if (commit === undefined) return undefined
    const moved = await definitionsOf(catalog, history.at(commit), name)
    const [definition] = moved.length > 0 ? [] : await definitionsOf(catalog, history.at(commit - 1), name)
    if (definition) return { commit, definition }
    ;[definitions, from] = [moved, commit]
  }
  return undefined
}

/** Of the commits after `since` that changed one of `paths`, one at which `holds` turned false. It held at `since`. */
export async function firstWithout(
  history: History,
  paths: string[],
  since: number,
  holds: (files: Files) => Promise<boolean>,
  changesTo = (path: string): Change[] => history.changesTo(path),
): Promise<number | undefined> {
  const commits = unique(paths.flatMap(path => changesTo(path).map(change => change.commit)))
    .filter(commit => commit > since)
    .sort((a, b) => a - b)
  let [holding, broken] = [-1, commits.length]
  while (broken - holding > 1) {
    const middle = (holding + broken) >> 1
    if (await holds(history.at(commits[middle] ?? 0))) holding = middle
    else broken = middle
  }
  return commits[broken]
}

async function livingSuccessorOf(catalog: Catalog, history: History, first: End): Promise<string | undefined> {
  for (let end: End | undefined = first, hops = 0; end && hops < MAX_RENAMES; hops++) {
    const name = await successorOf(catalog, history, end)
    if (name === undefined || (await definitionsOf(catalog, history.present, name)).length > 0) return name
    end = await endOf(catalog, history, name, end.commit)
  }
  return undefined
}

async function successorOf(catalog: Catalog, history: History, { commit, definition }: End): Promise<string | undefined> {
  const [before, after] = await Promise.all([catalog.list(history.at(commit - 1)), catalog.list(history.at(commit))])
  const [oldNames, newNames] = [before, after].map(all => new Set(all.map(({ name }) => name))) as [Set<string>, Set<string>]
  const added = after.filter(({ name }) => !oldNames.has(name))
  const { name, path, body, isFile } = definition
  const [move] = isFile && added.length > 0 ? await follow(history, path) : []
  const movedTo = move?.commit === commit && move.certain ? move.paths : []
  // Where several of one body went, the body does not say which became which.
  const hasTwin = before.some(other => other.name !== name && other.body === body && !newNames.has(other.name))
  const hasItsBody = (other: Definition): boolean =>
    !!body && !hasTwin && [body, body.replaceAll(name, other.name)].includes(other.body ?? '')
  const [successor, rival] = unique(added.filter(other => movedTo.includes(other.path) || hasItsBody(other)).map(other => other.name))
  return rival === undefined ? successor : undefined
}
