import { textHas } from '../repo/code/scanner.js'
import { camelCase, searchFor, type Shape } from '../repo/code/shapes.js'
import { successorsOf } from '../repo/history/renames.js'
import { isDataFile } from '../repo/manifests/settings.js'
import { roleOf } from '../repo/role.js'
import type { Files, History, Snapshot } from '../repo/types.js'
import { escapeRegExp } from '../support/text.js'
import { changedFilesOf } from './changed-files.js'
import { endFacts, firstWithout, type Mention, writtenFor } from './definitions.js'
import { type Facts, upheld } from './facts.js'
import { successorOf } from './symbol/successor.js'
import type { CheckInput } from './types.js'

/** A flag, subcommand or route, which only the shape of a line of code declares. */
export interface Declared extends Mention {
  shape: Shape
  /** What to search for, if that is more than the name. */
  search?: string
  /** The one file that would declare it. */
  home?: string
}

const MAX_MOVES = 6
/** Stands for a hyphen while a name is taken for an identifier. */
const HYPHEN = '_0_'

/** As `definitionFacts`, for what the identifier index finds by its shape. */
export async function declaredFacts(input: CheckInput<unknown>, snapshot: Snapshot, declared: Declared): Promise<Facts | undefined> {
  const { shape, name, home } = declared
  const search = searchFor(shape, declared.search ?? name)
  const declares = async (files: Files, path: string): Promise<boolean> => textHas(await files.read(path), search)
  const what = `the ${shape} ${shape === 'flag' || shape === 'property' ? '--' : ''}${name}`
  const [present] = home === undefined ? (await snapshot.mentions(search)).filter(isSource) : (await declares(snapshot, home)) ? [home] : []
  if (present !== undefined) return upheld(`${present} declares ${what}`, [present])

  const history = await snapshot.history()
  let since = await writtenFor(input, history)
  if (since < 0) return undefined
  let [path] = home === undefined ? (await history.formerUses(search, since, [''])).filter(isSource) : [home]
  for (let moves = 0; path !== undefined && moves < MAX_MOVES && (await declares(history.at(since), path)); moves++) {
    const from = path
    const commit = await firstWithout(history, [from], since, files => declares(files, from))
    if (commit === undefined) return undefined
    const takers = await history.remember(commit, `took ${search}\0${from}`, () => filesThatTook(history, commit, from, declared))
    const moved = await Promise.all(takers.map(taker => declares(history.at(commit), taker)))
    ;[path, since] = [takers[moved.indexOf(true)], commit]
    // Otherwise it may be declared in a way that memd does not know.
    if (takers.length > 0) continue
    const successor = shape === 'route' ? undefined : await successorIn(history, commit, from, name)
    const isAlive = successor !== undefined && (await snapshot.mentions(searchFor(shape, successor))).some(isSource)
    return endFacts(input, snapshot, { commit, path: from, what, successor: isAlive ? successor : undefined }, declared)
  }
  return undefined
}

function isSource(path: string): boolean {
  return roleOf(path) === 'source' && !isDataFile(path)
}

/** The files in which the commit wrote the name on a new line: as a string, a key or a member, and not inside a message. */
async function filesThatTook(history: History, commit: number, from: string, { name, shape, search }: Declared): Promise<string[]> {
  const word = shape === 'route' ? (/[\w-]+(?=(?:\/[:{<[][^/]*)*\/?$)/.exec(name)?.[0] ?? name) : name
  const spellings = [word, word.replaceAll('-', '_'), camelCase(word), camelCase(`-${word}`)].map(escapeRegExp).join('|')
  const mention = new RegExp(spellings)
  const naming = new RegExp(
    String.raw`["'\x60](?:(?:-\w, )?--|[\w/:{}]*/)?(?:${spellings})(?:["'\x60=/]| [<[])|(?:^|\b(?:def|pub|class|func|val) )(?:${spellings})[:({,)]`,
  )
  const changed = (await changedFilesOf(history, commit, 'source')).files.filter(({ path, text }) => isSource(path) && mention.test(text))
  const [before, after] = [history.at(commit - 1), history.at(commit)]
  const linesOf = async (files: Files, path: string): Promise<string[]> =>
    ((await files.read(path)) ?? '')
      .split('\n')
      .flatMap(line => (line.length < 1000 && mention.test(line) && naming.test(line.trim()) ? line.trim() : []))
  const paths = [...(after.kind(from) ? [] : (await successorsOf(history, from, commit)).paths), ...changed.map(({ path }) => path)]
  const took = await Promise.all(
    paths.map(async path => {
      const [old, now] = await Promise.all([linesOf(before, path), linesOf(after, path)])
      const added = now.filter(line => !old.includes(line))
      // A route that is still declared, but for another method or prefix, is not the one that was meant.
      const isRedeclared = shape === 'route' && path === from && !textHas(await after.read(path), searchFor(shape, search ?? name))
      return added.length > 0 && !isRedeclared
    }),
  )
  return paths.filter((_, at) => took[at])
}

async function successorIn(history: History, commit: number, path: string, name: string): Promise<string | undefined> {
  const texts = await Promise.all([history.at(commit - 1).read(path), history.at(commit).read(path)])
  const [before = '', after = ''] = texts.map(text => text?.replace(/(?<=\w)-(?=\w)/g, HYPHEN))
  const spellings = [name.replaceAll('-', HYPHEN), name.replaceAll('-', '_'), camelCase(name), camelCase(`-${name}`)]
  const successor = spellings.map(spelling => successorOf(spelling, before, after)).find(one => one?.certain)
  return successor?.name
    .replaceAll(HYPHEN, '-')
    .replace(/_|(?<=[a-z\d])(?=[A-Z])/g, '-')
    .toLowerCase()
}
