import { readData, readText } from '../../repo/manifests/data.js'
import { dependenciesIn, type Dependency, dependencyIndex, keyOf } from '../../repo/manifests/dependencies.js'
import { packageNames } from '../../repo/manifests/package-json.js'
import type { History, Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { entriesAt, textAt } from '../../support/fields.js'
import { nameOf, parentOf } from '../../support/repo-path.js'
import { nearestManifests } from './holders.js'

/* What became of a dependency that left its manifest. */

/** Where a project gets tools that no manifest lists. Those of the second list are not on a command's path. */
const INSTALLERS = ['mise.toml', '.mise.toml', '.tool-versions', 'flake.nix', 'Brewfile']
const OWN_ENVIRONMENTS = ['.pre-commit-config.yaml', 'docker-compose.yml', 'compose.yaml', 'compose.yml']

const EXTENSIONS: Record<string, string> = { typescript: 'ts', markdown: 'md', sass: 'scss', yaml: '{yml,yaml}', protobuf: 'proto' }

/** It left the manifest but not the project. */
export async function livesOn(snapshot: Snapshot, lost: Dependency, key: string, isRun = false): Promise<boolean> {
  // A language or format, such as TypeScript or YAML, outlives the package of its name.
  if (snapshot.glob(`**/*.${EXTENSIONS[key] ?? key}`).length > 0) return true
  return (await isOwnPackage(snapshot, lost)) || (await hasRelative(snapshot, key)) || isInstalledAnotherWay(snapshot, lost, isRun)
}

async function isOwnPackage(snapshot: Snapshot, { name, range = '' }: Dependency): Promise<boolean> {
  const isPackageFolder = (path: string): boolean => nearestManifests(snapshot, path).some(manifest => parentOf(manifest) === path)
  return (
    /^(workspace|file|link):/.test(range) ||
    snapshot.named(name.replace(/.*:/, '')).some(isPackageFolder) ||
    (await packageNames(snapshot)).some(([, own]) => own === name)
  )
}

/** `ioredis` in place of `redis` is still Redis. A plugin that was left behind is no sign of life. */
async function hasRelative(snapshot: Snapshot, key: string): Promise<boolean> {
  const names = unique([...(await dependencyIndex(snapshot)).values()].flat().map(({ name }) => name.toLowerCase()))
  const parts = names.filter(name => !/(plugin|config|loader|types)\b/.test(name)).flatMap(name => name.split(/[@/:_.-]/))
  return parts.some(part => keyOf(part) === key || (key.length > 4 && part.endsWith(key)))
}

async function isInstalledAnotherWay(snapshot: Snapshot, { name, file }: Dependency, isRun: boolean): Promise<boolean> {
  // In TOML it may be a project's own name, or stand in a table that only a build plugin reads.
  const paths = [...INSTALLERS, ...(isRun ? [] : [...OWN_ENVIRONMENTS, ...(file.endsWith('.toml') ? snapshot.named(nameOf(file)) : [])])]
  const texts = await Promise.all(paths.map(async path => (await readText(snapshot, path))?.replace(/#.*/g, '') ?? ''))
  const scripts = entriesAt(await readData(snapshot, 'package.json'), 'scripts').map(([, body]) => textAt(body) ?? '')
  const words = new Set([...texts, ...scripts].flatMap(text => text.toLowerCase().split(/[^\w-]+/)))
  return words.has(name.toLowerCase()) || words.has(`${name}-pre-commit`)
}

/** The new dependency that the scripts run where they ran the lost one. */
export async function successorOf(history: History, commit: number, lost: Dependency): Promise<string | undefined> {
  if (nameOf(lost.file) !== 'package.json') return undefined
  const [before, after] = await Promise.all([readData(history.at(commit - 1), lost.file), readData(history.present, lost.file)])
  const runs = (body: unknown, name: string): boolean => (textAt(body) ?? '').split(/\s+/).includes(name)
  const bodies = entriesAt(before, 'scripts')
    .filter(([, body]) => runs(body, lost.name))
    .map(([script, body]) => [body, textAt(after, 'scripts', script)])
  const names = (await dependenciesIn(history.present, lost.file)).map(({ name }) => name)
  const successors = unique(
    names.filter(name =>
      bodies.some(([old, now]) => [name, nameOf(name)].some(one => runs(now, one) && !runs(old, one)) && !runs(now, lost.name)),
    ),
  )
  return successors.length === 1 ? nameOf(successors[0] ?? '') : undefined
}
