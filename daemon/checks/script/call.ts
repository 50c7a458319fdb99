import type { CallDetail } from '../../claims/extract/script.js'
import type { Outcome } from '../../model/claim.js'
import { dependencyIndex, keyOf } from '../../repo/manifests/dependencies.js'
import { packageNames } from '../../repo/manifests/package-json.js'
import type { Snapshot } from '../../repo/types.js'
import { nameOf } from '../../support/repo-path.js'
import { confirmed, contradicted, direct, inferred, stale, unverifiable } from '../outcomes.js'
import type { Runner } from '../runners/types.js'
import type { Question } from '../types.js'
import { removalOf } from './removal.js'
import { allFolders, foldersDefining, foldersFor, type Lookup, lookUp } from './resolve.js'
import { misspelling } from './spelling.js'

/** No dependency installs a program of such a name. */
const SCRIPT_LIKE = /:|^(test|lint|build|dev|start|format|fmt|check|type-?check|clean|watch|coverage|preview)s?($|[-_])/

/** Words with which text sends the reader to a folder that it need not name. */
const SOME_FOLDER = /^(each|individual|relevant|affected|respective|sub-?packages?|per-package|package-level|package-specific|cd|directory|folder|inside|within)$/

type Asked = Question<CallDetail>

export async function checkCall(question: Asked, runner: Runner, snapshot: Snapshot): Promise<Outcome | undefined> {
  const { call } = question.detail
  const isRequired = question.modality === 'requires-present'
  const isEverywhere = call.packages?.includes('*')
  const picked = isEverywhere ? allFolders(runner, snapshot) : call.packages && (await runner.select?.(snapshot, call.packages))
  const folders = call.packages ? picked : foldersFor(question, snapshot)
  if (!folders) return call.may ? undefined : unverifiable('the folder in which it runs is not known')
  if (folders.length === 0) return isRequired ? missingPackage(question, runner, snapshot) : undefined

  // A package may use the programs that the workspace root installs.
  const lookup = await lookUp(runner, snapshot, folders, call)
  const found = lookup.found ?? (call.may === 'program' && (await runner.fallback?.(snapshot, '', call)))
  if (found) return (isRequired && lookup.found?.body && (await misspelling(question, snapshot, lookup.found.folder))) || confirmed(found.says, [found.file])
  if (!isRequired) return undefined
  return whyMissing(question, runner, snapshot, folders, lookup)
}

async function whyMissing(question: Asked, runner: Runner, snapshot: Snapshot, folders: string[], { lists }: Lookup): Promise<Outcome | undefined> {
  const { call, cwd, cdIsDistant } = question.detail
  const history = await snapshot.history()
  const heldWhenWritten = (await lookUp(runner, history.at(await question.writtenAt()), folders, call)).found !== undefined
  const elsewhere = call.packages || call.manifest ? [] : await foldersDefining(runner, snapshot, allFolders(runner, snapshot), call.name)
  const removal = async (): Promise<Outcome | undefined> => withElsewhere(await removalOf(question, runner, history, folders), elsewhere)
  if (call.may === 'built-in') {
    const isStillProvided = elsewhere.length > 0 || (await dependencyIndex(snapshot)).has(keyOf(call.name))
    return heldWhenWritten && !isStillProvided ? removal() : undefined
  }
  const removed = heldWhenWritten ? await removal() : undefined
  if (removed) return removed

  // It was not there even when the line was written. That takes more proof: the line may speak of another place.
  const incomplete = lists.find(list => list.incomplete)?.incomplete
  const lacks = direct(`${call.packages?.includes('*') ? 'no package has a' : `${lists[0]?.file} has no`} ${runner.noun} ${call.name}`)
  const isPinned = call.folder !== undefined || (cwd !== '' && !cdIsDistant)
  const siblings = await resolvingSiblings(question, runner, snapshot, folders)
  if (elsewhere.length > 0 && !isPinned) {
    const isOnlyPackage = lists.length === 0 && elsewhere.length === 1
    const meant = isOnlyPackage ? elsewhere[0] : await packageMeant(question, snapshot, elsewhere)
    const there = meant === undefined ? undefined : (await lookUp(runner, snapshot, [meant], call)).found
    if (there) return confirmed(there.says, [there.file])
    const open = unverifiable(`it is defined in ${listed(elsewhere)}, and the line does not say where it runs`)
    if (incomplete || lists.length === 0 || mayRunIn(question, elsewhere)) return open
    // Commands that are listed together run in one place.
    const homes = await Promise.all(siblings.map(name => foldersDefining(runner, snapshot, elsewhere, name)))
    const couldAllRunThere = elsewhere.some(folder => homes.every(others => others.includes(folder)))
    const isOddOneOut = siblings.length >= 2 && (!couldAllRunThere || siblings.length === question.detail.siblings.length)
    return (await removal()) ?? (isOddOneOut ? withElsewhere(contradicted(lacks), elsewhere) : open)
  }

  const mayBeProse = (call.may === 'program' || call.lacksRun) && !SCRIPT_LIKE.test(call.name)
  if (lists.length === 0) return mayBeProse || /^(just|task)$/.test(runner.id) ? undefined : unverifiable(`no ${runner.manifests.at(-1)} applies here`)
  if (incomplete) return unverifiable(`no such ${runner.noun} is written down, but ${incomplete}`)
  const isAmongScripts = question.anchor.includes(' run ') || siblings.length >= 2
  if (call.name.includes('/') || (mayBeProse && (call.lacksRun || (siblings.length === 0 && !isAmongScripts)))) return undefined
  if (mayBeProse && (!isAmongScripts || (await mayBeInstalled(call.name, snapshot)))) return (await removal()) ?? stale(lacks, inferred('a dependency may install a program of that name'))
  // Skills are often copied from other projects, or tell of the projects that they are used on.
  const mayBeForeign = question.file.kind === 'skill' && siblings.length * 2 <= question.detail.siblings.length && !call.packages
  if (mayBeForeign) return stale(lacks)
  return (call.packages?.includes('*') ? undefined : await removal()) ?? withElsewhere(contradicted(lacks), elsewhere)
}

function mayRunIn({ file, detail: { surroundings, visited } }: Asked, folders: string[]): boolean {
  if (file.kind === 'skill' || file.kind === 'import' || surroundings.some(word => SOME_FOLDER.test(word))) return true
  return folders.some(folder => visited.some(written => `/${folder}`.endsWith(`/${written}`) || written.endsWith(`/${folder}`)))
}

/** A program's name is often a part of its package's, or an abbreviation. */
async function mayBeInstalled(name: string, snapshot: Snapshot): Promise<boolean> {
  return name.length <= 4 || [...(await dependencyIndex(snapshot)).keys()].some(key => key.includes(keyOf(name)) || (key.length > 3 && keyOf(name).startsWith(key)))
}

async function resolvingSiblings({ detail }: Asked, runner: Runner, snapshot: Snapshot, folders: string[]): Promise<string[]> {
  const homes = await Promise.all(detail.siblings.map(name => foldersDefining(runner, snapshot, folders, name)))
  return detail.siblings.filter((_, at) => homes[at]?.length)
}

/** The one package among those that define the task which the text around the command names. */
async function packageMeant({ detail }: Asked, snapshot: Snapshot, folders: string[]): Promise<string | undefined> {
  const names = new Map(detail.call.runner === 'node' ? await packageNames(snapshot) : [])
  const words = new Set(detail.surroundings.flatMap(word => [word, ...word.split('/')]))
  return folders.find(folder => [folder, nameOf(folder), names.get(folder)].some(name => name && words.has(name.toLowerCase())))
}

async function missingPackage(question: Asked, runner: Runner, snapshot: Snapshot): Promise<Outcome> {
  const { packages = [] } = question.detail.call
  const history = await snapshot.history()
  const [folder] = (await runner.select?.(history.at(await question.writtenAt()), packages)) ?? []
  const manifest = folder === undefined ? undefined : `${folder}/package.json`.replace(/^\//, '')
  const step = manifest && (await history.whenBroken([manifest], async files => Boolean((await runner.select?.(files, packages))?.length)))
  if (!manifest || !step) return unverifiable(`no package of this repository is called ${packages.join(' or ')}`)
  return contradicted(await history.cite(step, `${snapshot.kind(manifest) ? 'renamed' : 'removed'} the package ${packages.join(', ')}`, manifest))
}

function withElsewhere(outcome: Outcome | undefined, folders: string[]): Outcome | undefined {
  if (!outcome || folders.length === 0 || outcome.correction) return outcome
  return { ...outcome, gone: undefined, evidence: [...outcome.evidence, direct(`it is defined in ${listed(folders)}`)] }
}

function listed(folders: string[]): string {
  const shown = folders.slice(0, 3).map(folder => folder || 'the root').join(', ')
  return folders.length > 3 ? `${shown} and ${folders.length - 3} more` : shown
}
