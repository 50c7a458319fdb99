import { direct, inferred } from '../../model/evidence.js'
import { type Facts, factsOf, unsettled, upheld } from '../facts.js'
import type { CallDetail } from './find.js'
import type { Evidence } from '../../model/claim.js'
import { dependencyIndex, keyOf } from '../../repo/manifests/dependencies.js'
import { packageNames } from '../../repo/manifests/package-json.js'
import type { TaskList } from '../../repo/manifests/tasks.js'
import type { Snapshot } from '../../repo/types.js'
import { nameOf } from '../../support/repo-path.js'
import type { Runner } from './runners/types.js'
import type { CheckInput } from '../types.js'
import { removalOf } from './removal.js'
import { allFolders, foldersDefining, lookUp } from './resolve.js'

/** A task that is not where the command runs. */
interface Miss {
  input: CheckInput<CallDetail>
  runner: Runner
  snapshot: Snapshot
  folders: string[]
  lists: TaskList[]
  /** The runner has a command of that name, which now runs in the task's place. */
  hasBuiltIn: boolean
}

/** No dependency installs a program of such a name. */
const SCRIPT_LIKE = /:|^(test|lint|build|dev|start|format|fmt|check|type-?check|clean|watch|coverage|preview)s?($|[-_])/

export async function whyMissing(miss: Miss): Promise<Facts | undefined> {
  const { input, runner, snapshot, folders } = miss
  const { call, cwd, cdIsDistant } = input.detail
  const then = (await snapshot.history()).at(await input.writtenAt())
  const heldWhenWritten = (await lookUp(runner, then, folders, call)).found !== undefined
  if (miss.hasBuiltIn) return heldWhenWritten ? behindBuiltIn(miss) : undefined
  if (call.may === 'built-in' && !heldWhenWritten) return undefined
  const elsewhere = call.packages || call.manifest ? [] : await foldersDefining(runner, snapshot, allFolders(runner, snapshot), call.name)
  if (call.may === 'built-in')
    return elsewhere.length > 0 || (await dependencyIndex(snapshot)).has(keyOf(call.name)) ? undefined : removal(miss)

  // What was not there even when the line was written takes more proof: the line may speak of another place.
  const saysWhere = call.folder !== undefined || (cwd !== '' && !cdIsDistant)
  const mayBeDelegated = elsewhere.length > 0 && miss.lists.some(list => list.incomplete)
  const removed = heldWhenWritten && !mayBeDelegated ? await removal(miss, saysWhere ? [] : elsewhere) : undefined
  const facts = removed ?? (await (elsewhere.length > 0 && !saysWhere ? inAnotherFolder(miss, elsewhere) : neverDefined(miss)))
  if ((facts?.state !== 'lost' && facts?.state !== 'unworkable') || facts.correction || elsewhere.length === 0) return facts
  return { ...facts, gone: undefined, evidence: [...facts.evidence, direct(`it is defined in ${listed(elsewhere)}`)] }
}

/** The command still works, so only a new name for what it ran proves the line wrong. */
async function behindBuiltIn(miss: Miss): Promise<Facts | undefined> {
  const removed = await removal(miss)
  if (!removed?.loss || removed.correction || removed.candidates) return removed
  return {
    ...removed,
    gone: undefined,
    loss: { ...removed.loss, explanation: `${miss.input.detail.call.program} now runs its own command of that name` },
  }
}

async function inAnotherFolder(miss: Miss, elsewhere: string[]): Promise<Facts> {
  const { input, runner, snapshot, lists } = miss
  const isOnlyPackage = lists.length === 0 && elsewhere.length === 1
  const meant = isOnlyPackage ? elsewhere : await foldersNamedNearby(miss, elsewhere)
  const { found } = await lookUp(runner, snapshot, meant, input.detail.call)
  if (found) return upheld(found.says, [found.file])
  const open = unsettled(`it is defined in ${listed(elsewhere)}, and the line does not say where it runs`)
  if (lists.length === 0 || lists.some(list => list.incomplete) || mayRunIn(input, elsewhere)) return open

  // Commands that are listed together run in one place.
  const working = await workingSiblings(miss)
  const homes = await Promise.all(working.map(name => foldersDefining(runner, snapshot, elsewhere, name)))
  const couldAllRunThere = elsewhere.some(folder => homes.every(others => others.includes(folder)))
  const isOddOneOut = working.length >= 2 && (!couldAllRunThere || working.length === input.detail.siblings.length)
  return (await removal(miss)) ?? (isOddOneOut ? factsOf('outlier', lack(miss)) : open)
}

async function neverDefined(miss: Miss): Promise<Facts | undefined> {
  const { input, runner, snapshot, lists } = miss
  const { call, siblings } = input.detail
  const mayBeNoScript = (call.may === 'program' || call.lacksRun) && !SCRIPT_LIKE.test(call.name)
  if (lists.length === 0) return mayBeNoScript || runner.isCommonWord ? undefined : unsettled(`no ${runner.manifests.at(-1)} applies here`)
  const incomplete = lists.find(list => list.incomplete)?.incomplete
  if (incomplete) return unsettled(`no such ${runner.noun} is written down, but ${incomplete}`)
  if (input.detail.isOneOfMany) return unsettled('it is listed with the commands of other tools, as one of its kind')
  if (input.detail.isDefinedInText) return unsettled(`the text itself defines the ${runner.noun}`)
  // "build/test/lint" stands for several.
  if (call.name.includes('/')) return undefined

  const working = await workingSiblings(miss)
  if (mayBeNoScript) {
    const isAmongScripts = input.anchor.includes(' run ') || working.length >= 2
    if (call.lacksRun || (!isAmongScripts && working.length === 0)) return undefined
    const doubt = factsOf('partial', lack(miss), inferred('a dependency may install a program of that name'))
    if (!isAmongScripts || (await mayBeInstalled(call.name, snapshot))) return (await removal(miss)) ?? doubt
  }
  // A list of commands of which none works more likely shows that memd has misread the manifest.
  if (runner.isProgram && siblings.length > 0 && working.length === 0) return (await removal(miss)) ?? factsOf('partial', lack(miss))
  // Skills are often copied from other projects, or tell of the projects that they are used on.
  if (input.file.kind === 'skill' && (working.length === 0 || working.length < siblings.length) && !call.packages)
    return factsOf('partial', lack(miss))
  return (call.packages?.includes('*') ? undefined : await removal(miss)) ?? factsOf('unworkable', lack(miss))
}

async function removal({ input, runner, snapshot, folders }: Miss, elsewhere: string[] = []): Promise<Facts | undefined> {
  return removalOf(input, runner, snapshot, folders, elsewhere)
}

function lack({ input, runner, lists }: Miss): Evidence {
  const { packages, name } = input.detail.call
  return direct(`${packages?.includes('*') ? 'no package has a' : `${lists[0]?.file} has no`} ${runner.noun} ${name}`)
}

async function workingSiblings({ input, runner, snapshot, folders }: Miss): Promise<string[]> {
  const { siblings } = input.detail
  const homes = await Promise.all(siblings.map(name => foldersDefining(runner, snapshot, folders, name)))
  return siblings.filter((_, at) => homes[at]?.length)
}

async function foldersNamedNearby({ input, runner, snapshot }: Miss, folders: string[]): Promise<string[]> {
  const names = new Map(runner.select ? await packageNames(snapshot) : [])
  const words = new Set(input.detail.surroundings.flatMap(word => [word, ...word.split('/')]))
  return folders.filter(folder => [folder, nameOf(folder), names.get(folder)].some(name => name && words.has(name.toLowerCase())))
}

function mayRunIn({ file, detail: { visited } }: CheckInput<CallDetail>, folders: string[]): boolean {
  if (file.kind === 'skill' || file.kind === 'import') return true
  return folders.some(folder => visited.some(written => `/${folder}`.endsWith(`/${written}`) || written.endsWith(`/${folder}`)))
}

/** A program's name is often a part of its package's, or an abbreviation. */
async function mayBeInstalled(name: string, snapshot: Snapshot): Promise<boolean> {
  const own = keyOf(name)
  return (
    name.length <= 4 ||
    [...(await dependencyIndex(snapshot)).keys()].some(key => key.includes(own) || (key.length > 3 && own.startsWith(key)))
  )
}

function listed(folders: string[]): string {
  const shown = folders.slice(0, 3).map(folder => folder || 'the root')
  return shown.join(', ') + (folders.length > 3 ? ` and ${folders.length - 3} more` : '')
}
