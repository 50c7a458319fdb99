import type { LibraryDetail } from '../../claims/extract/dep.js'
import type { Outcome } from '../../model/claim.js'
import { readData, readText } from '../../repo/manifests/data.js'
import { declaredIn, dependenciesIn, type Dependency, dependencyIndex, keyOf, MANIFEST_NAMES } from '../../repo/manifests/dependencies.js'
import { packageNames } from '../../repo/manifests/package-json.js'
import { runtimeOf } from '../../repo/manifests/runtimes.js'
import type { Files, History, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { entriesAt, textAt } from '../../support/fields.js'
import { childOf, foldersUpFrom, isWithin, nameOf, parentOf } from '../../support/repo-path.js'
import { confirmed, contradicted, direct, inferred, stale } from '../outcomes.js'
import type { Question } from '../types.js'
import { formerDependencies } from './former.js'

/** Where a project gets tools that no manifest lists. */
const TOOL_FILES = ['.pre-commit-config.yaml', 'mise.toml', '.mise.toml', '.tool-versions', 'flake.nix', 'Brewfile', 'docker-compose.yml', 'compose.yaml', 'compose.yml']

const EXTENSIONS: Record<string, string> = { typescript: 'ts', markdown: 'md', sass: 'scss', yaml: '{yml,yaml}', protobuf: 'proto' }

type Asked = Question<Omit<LibraryDetail, 'form'>>

/** A name is a dependency because a manifest has it or had it. Any other word is no claim. */
export async function checkLibrary(question: Asked, snapshot: Snapshot): Promise<Outcome | undefined> {
  const { detail, file } = question
  const key = keyOf(detail.name)
  if (runtimeOf(key)) return undefined
  const holders = await holdersOf(snapshot, detail)
  const own = nearestManifests(snapshot, file.scope)
  const holder = holders.find(one => own.includes(one.file)) ?? holders.find(one => isWithin(file.scope, one.file)) ?? holders[0]
  const holds = holder && confirmed(`${holder.file} declares ${holder.name}`, [holder.file])
  if (holder && own.includes(holder.file)) return holds
  if (!detail.cued && !detail.listed) return holds

  const manifests = ((await formerDependencies(snapshot, file.scope)).get(key) ?? []).filter(path => !holder || own.includes(path))
  if (manifests.length === 0) return holds ?? oddOneOut(question, snapshot, own)
  const history = await snapshot.history()
  const step = await history.whenBroken(manifests, async files => (await declaredIn(files, manifests, key)).length > 0)
  const [lost] = step === undefined ? [] : await declaredIn(history.at(step - 1), manifests, key)
  if (step === undefined || !lost || !isSpelledLike(detail, lost)) return holds
  const successor = await successorOf(history, step, lost)
  const wasWrittenBefore = (await question.writtenAt(detail.name)) < step
  if (holder) {
    // Other packages have it, so it may only have moved, unless this package's own list names it or its scripts gave it up.
    const isDropped = successor !== undefined || (detail.listed && file.scope !== '' && !holders.some(one => isWithin(parentOf(one.file), file.scope)))
    if (!isDropped) return holds
  } else if (!successor && (await livesOn(snapshot, lost, key))) return undefined

  const removal = await history.cite(step, `removed ${lost.name} from ${lost.file}`, lost.file)
  const isDistinctive = detail.literal && (detail.listed || /[-/]/.test(detail.name))
  if (!wasWrittenBefore && !isDistinctive && !successor) return holds ?? (detail.listed ? stale(removal) : undefined)
  const outcome = { ...contradicted(removal, ...(holder ? [direct(`only ${holder.file} still declares it`)] : [])), targets: [lost.file] }
  if (!successor) return { ...outcome, gone: true }
  outcome.evidence.push(inferred(`the scripts that ran it now run ${successor}`))
  return { ...outcome, correction: question.anchor === detail.name ? { replacement: successor, proven: false } : undefined }
}

/** A name that no manifest ever had is wrong only if it stands among real dependencies and nothing in the code knows it. */
async function oddOneOut({ detail }: Asked, snapshot: Snapshot, own: string[]): Promise<Outcome | undefined> {
  const { name, parallels = [] } = detail
  const index = await dependencyIndex(snapshot)
  if (parallels.length < 2 || !name.includes('-') || !parallels.every(other => index.has(keyOf(other))) || snapshot.named(name).length > 0) return undefined
  const sightings = await Promise.all([name, name.replaceAll('-', '_')].map(form => snapshot.sightings(form)))
  if (sightings.flat().length > 0 || [...index.keys()].some(key => key.includes(keyOf(name)))) return undefined
  return { ...contradicted(direct(`no manifest declares ${name} and no code names it`), inferred('the other names in its list are dependencies')), targets: own }
}

export async function holdersOf(files: Files, detail: Asked['detail']): Promise<Dependency[]> {
  return ((await dependencyIndex(files)).get(keyOf(detail.name)) ?? []).filter(dependency => isSpelledLike(detail, dependency))
}

/** Code names a package exactly; prose may shorten it, but a word in lower case is then just a word. */
function isSpelledLike({ name, literal }: Asked['detail'], dependency: Dependency): boolean {
  if (!literal && /^[A-Z]/.test(name)) return true
  const plain = (text: string): string => text.toLowerCase().replaceAll('_', '-')
  return [dependency.name, nameOf(dependency.name.replace(/\/v\d+$/, '').replace(':', '/'))].some(one => plain(one) === plain(name))
}

/** The manifests of the nearest folder, at or above `scope`, that has any. */
export function nearestManifests(files: Files, scope: string): string[] {
  const inFolder = (folder: string): string[] => MANIFEST_NAMES.map(name => childOf(folder, name)).filter(path => files.kind(path))
  return foldersUpFrom(scope).map(inFolder).find(found => found.length > 0) ?? []
}

/** It left the manifest but not the project: it became a package or folder here, comes with a relative, or is installed another way. */
async function livesOn(snapshot: Snapshot, lost: Dependency, key: string): Promise<boolean> {
  // A language or format, such as TypeScript or YAML, outlives the package of its name.
  if (snapshot.glob(`**/*.${EXTENSIONS[key] ?? key}`).length > 0) return true
  if (/^(workspace|file|link):/.test(lost.range ?? '') || (await packageNames(snapshot)).some(([, name]) => name === lost.name)) return true
  if (snapshot.named(lost.name).some(path => snapshot.kind(path) === 'dir' && nearestManifests(snapshot, path).some(manifest => parentOf(manifest) === path))) return true
  const relatives = [...(await dependencyIndex(snapshot)).values()].flat().filter(({ name }) => !/^@types\/|(plugin|config|loader|types)\b/.test(name))
  if (relatives.some(({ name }) => name.toLowerCase().split(/[@/:_.-]/).some(part => keyOf(part) === key || (key.length > 4 && part.endsWith(key))))) return true
  // In TOML it may be the project's own name, or stand in a table that only a build plugin reads.
  const lists = lost.file.endsWith('.toml') ? [...TOOL_FILES, lost.file, ...snapshot.named(nameOf(lost.file))] : TOOL_FILES
  const texts = await Promise.all(lists.map(async path => (await readText(snapshot, path))?.replace(/#.*/g, '') ?? ''))
  const scripts = entriesAt(await readData(snapshot, 'package.json'), 'scripts').map(([, body]) => textAt(body) ?? '')
  return [...texts, ...scripts].some(text => text.toLowerCase().split(/[^\w-]+/).some(word => word === lost.name.toLowerCase() || word.startsWith(`${lost.name}-pre`)))
}

/** The new dependency that the scripts run where they ran the lost one. */
async function successorOf(history: History, step: number, lost: Dependency): Promise<string | undefined> {
  if (nameOf(lost.file) !== 'package.json') return undefined
  const [before, after] = await Promise.all([readData(history.at(step - 1), lost.file), readData(history.at(history.now), lost.file)])
  const runs = (body: unknown, name: string): boolean => (textAt(body) ?? '').split(/\s+/).includes(name)
  const bodies = entriesAt(before, 'scripts').filter(([, body]) => runs(body, lost.name)).map(([script, body]) => [body, textAt(after, 'scripts', script)])
  const names = (await dependenciesIn(history.at(history.now), lost.file)).map(({ name }) => name)
  const heirs = unique(names.filter(name => bodies.some(([old, now]) => [name, nameOf(name)].some(one => runs(now, one) && !runs(old, one)) && !runs(now, lost.name))))
  return heirs.length === 1 ? nameOf(heirs[0] ?? '') : undefined
}
