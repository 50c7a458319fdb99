import { readData, readText } from '../../repo/manifests/data.js'
import { packageNames } from '../../repo/manifests/package-json.js'
import { ownFiles } from '../../repo/manifests/programs.js'
import { isForeign, roleOf } from '../../repo/role.js'
import type { Files, Snapshot } from '../../repo/types.js'
import { entriesAt, fieldAt, textAt } from '../../support/fields.js'
import { childOf, nameOf, parentOf } from '../../support/repo-path.js'
import { matchesIn } from '../../support/text.js'
import type { Catalog, Definition } from '../definitions.js'

type Found = Omit<Definition, 'path'>
type Reader = (files: Files, path: string, name: string) => Promise<Found[]> | Found[]
type Finder = (files: Files, name: string) => string[]

const named =
  (...names: string[]): Finder =>
  files =>
    names.flatMap(name => files.named(name)).filter(path => !isForeign(path))
const matching =
  (glob: string): Finder =>
  files =>
    files.glob(glob).filter(path => !isForeign(path))

/** The keys of a table, each with its value as the body. */
const keys =
  (...tables: string[]): Reader =>
  async (files, path) => {
    const data = await readData(files, path)
    return tables.flatMap(table => entriesAt(data, table)).map(([name, body]) => ({ name, body: JSON.stringify(body) }))
  }

/** The pattern's first group that matches is the name, and what follows up to a line that closes a block is the body. */
const pattern =
  (source: RegExp): Reader =>
  async (files, path) => {
    const text = ((await readText(files, path)) ?? '').replace(/<!--[^]*?-->|^\s*(?:\/\/|#).*/gm, '')
    return matchesIn(text, source).map(({ 0: whole, index, ...groups }) => {
      const body = /^[^]{0,2000}?(?:\n[})]|<\/(?:profile|Target)>|$)/.exec(text.slice(index + whole.length))?.[0].trim()
      return { name: [groups[1], groups[2], groups[3]].find(Boolean) ?? '', body: body && /\w/.test(body) ? body : undefined }
    })
  }

/** A package keeps its folder when its name changes, and its manifest when its folder does. */
const unit = (name: string | undefined, path: string): Found[] => (name ? [{ name, body: path, isFile: true }] : [])
const folderUnit: Reader = (_, path) => (parentOf(path) ? [{ name: nameOf(parentOf(path)), isFile: true }] : [])
const npmPackage: Reader = async (files, path) => unit(textAt(await readData(files, path), 'name'), path)

/** Plugins and macros define names too, and those are written somewhere. */
async function isStillNamed(files: Snapshot, name: string): Promise<boolean> {
  return (await files.mentions(name)).some(
    path => /\.(?:gradle|kts|kt|groovy|bzl|props|targets)$|BUILD/.test(path) && roleOf(path) === 'source',
  )
}

function catalog(noun: string, sources: [Finder, Reader][], mayHide?: Catalog['mayHide']): (name: string) => Catalog {
  const list = async (files: Files, name: string): Promise<Definition[]> => {
    const found = sources.flatMap(([find, read]) =>
      find(files, name).map(async path => (await read(files, path, name)).map(one => ({ ...one, path }))),
    )
    return (await Promise.all(found)).flat()
  }
  // Only a Bazel label says where to look.
  const keyOf = (name: string): string => `catalog ${noun} ${/^\/\/[^:]*/.exec(name)?.[0] ?? ''}`
  return name => ({ noun, mayHide, list: files => files.memo(keyOf(name), own => list(own, name)) })
}

const GRADLE_TASK = /\b(?:register|create|task)(?:<[\w.]+>)?\(?\s*["']([\w-]+)["']|^\s*task +(\w+)|\bval (\w+) by tasks\./gm
const cargoManifests = named('Cargo.toml')

export const CATALOGS = {
  gradleTask: catalog('Gradle task', [[named('build.gradle', 'build.gradle.kts'), pattern(GRADLE_TASK)]], isStillNamed),
  gradleProject: catalog('Gradle project', [
    [named('build.gradle', 'build.gradle.kts'), folderUnit],
    [named('settings.gradle', 'settings.gradle.kts'), pattern(/["':]([\w.-]+)(?=["':])/g)],
  ]),
  mavenModule: catalog('Maven module', [
    [
      named('pom.xml'),
      async (files, path) => {
        const own = ((await readText(files, path)) ?? '').replace(/<parent>[^]*?<\/parent>/, '')
        const artifact = /<artifactId>([^<]+)/.exec(own.split(/<(?:dependencies|build)>/)[0] ?? '')?.[1]
        return [
          ...unit(artifact, path),
          ...(parentOf(path) && artifact !== nameOf(parentOf(path)) ? await folderUnit(files, path, '') : []),
        ]
      },
    ],
  ]),
  mavenProfile: catalog('Maven profile', [[named('pom.xml'), pattern(/<profile>\s*<id>([^<]+)/g)]]),
  crate: catalog('crate', [[cargoManifests, async (files, path) => unit(textAt(await readData(files, path), 'package', 'name'), path)]]),
  cargoFeature: catalog('Cargo feature', [[cargoManifests, keys('features')]], async (files, name) =>
    (await files.mentions(name)).some(path => nameOf(path) === 'Cargo.toml'),
  ),
  cargoTarget: catalog('Cargo target', [
    [
      cargoManifests,
      async (files, path) => {
        const data = await readData(files, path)
        const listed = ['bin', 'example', 'test', 'bench'].flatMap(table => [fieldAt(data, table)].flat())
        return [
          ...listed.flatMap(one => unit(textAt(one, 'name'), textAt(one, 'path') ?? path)),
          ...unit(textAt(data, 'package', 'name'), path),
        ]
      },
    ],
    [
      files =>
        cargoManifests(files, '')
          .flatMap(path => ['src/bin', 'examples', 'tests', 'benches'].map(folder => childOf(parentOf(path), folder)))
          .flatMap(folder => files.list(folder).map(name => childOf(folder, name)))
          .flatMap(path => (path.endsWith('.rs') ? path : files.kind(`${path}/main.rs`) ? `${path}/main.rs` : [])),
      (_, path) => [{ name: nameOf(path.replace(/(?:\/main)?\.rs$/, '')), isFile: true }],
    ],
  ]),
  npmPackage: catalog('package', [[named('package.json'), npmPackage]], async (files, name) =>
    (await packageNames(files)).some(([folder, own]) => nameOf(own) === name || folder === name),
  ),
  nxProject: catalog('Nx project', [
    [named('project.json'), async (files, path) => unit(textAt(await readData(files, path), 'name') ?? nameOf(parentOf(path)), path)],
    [named('package.json'), npmPackage],
  ]),
  nxTarget: catalog(
    'Nx target',
    [
      [named('project.json'), keys('targets')],
      [named('package.json'), keys('scripts')],
    ],
    // Plugins infer targets from a project's config files.
    async files => [fieldAt(await readData(files, 'nx.json'), 'plugins') ?? []].flat().length > 0,
  ),
  turboTask: catalog('Turborepo task', [[named('turbo.json', 'turbo.jsonc'), turboTasks]]),
  bazelTarget: catalog('Bazel target', [
    [
      (files, label) =>
        ['BUILD', 'BUILD.bazel'].map(name => childOf(label.slice(2).split(':')[0] ?? '', name)).filter(path => files.kind(path)),
      async (files, path) =>
        (await pattern(/\bname = "([\w.-]+)"/g)(files, path, '')).map(one => ({ ...one, name: `//${parentOf(path)}:${one.name}` })),
    ],
  ]),
  dotnetProject: catalog('.NET project', [
    [matching('**/*.{cs,fs,vb}proj'), (_, path) => [{ name: nameOf(path).replace(/\.\w+$/, ''), isFile: true }]],
  ]),
  launchProfile: catalog('launch profile', [[named('launchSettings.json'), keys('profiles')]]),
  msbuildTarget: catalog('MSBuild target', [[matching('**/*.{csproj,proj,targets}'), pattern(/<Target Name="(\w+)"/g)]], isStillNamed),
  composeService: catalog('Compose service', [[matching('**/{docker-,}compose*.{yml,yaml}'), keys('services')]]),
}

export type CatalogName = keyof typeof CATALOGS

/** A task's own settings are often empty, so what the packages run under its name tells it from the others. */
async function turboTasks(files: Files, path: string): Promise<Found[]> {
  const manifests = await Promise.all(ownFiles(files, 'package.json').map(manifest => readData(files, manifest)))
  return (await keys('tasks', 'pipeline')(files, path, '')).map(task => {
    const name = task.name.replace(/^.*#/, '')
    return { name, body: manifests.flatMap(manifest => textAt(manifest, 'scripts', name) ?? []).join('\n') }
  })
}
