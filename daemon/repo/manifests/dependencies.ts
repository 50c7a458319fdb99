import { cached, groupBy, unique } from '../../support/collections.js'
import { textAt } from '../../support/fields.js'
import { sharedCache } from '../../support/recent.js'
import { childOf, foldersUpFrom, nameOf, parentOf } from '../../support/repo-path.js'
import { isForeign } from '../role.js'
import type { Files } from '../types.js'
import { readData, readLines } from './data.js'
import { type Declared, READERS } from './ecosystems.js'

export interface Dependency extends Declared {
  file: string
}

export const MANIFEST_NAMES = Object.keys(READERS)

/** Parts of a package's name that people leave out: `@playwright/test` is Playwright, `laravel/framework` Laravel. */
const MAIN_PART = /^(core|cli|test|framework|kit|client|node|react|sdk|api)$/

const knownKeys = sharedCache(new Map<string, string[]>())

/** The same for `Next.js` and `next`, `Tailwind CSS` and `tailwindcss`, `cdp_use` and `cdp-use`. */
export function keyOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[\s._-]/g, '')
    .replace(/(?<=\w{3})(js|css)$/, '')
}

/** The keys under which people may name a package, its full name first. */
export function keysOf(name: string): string[] {
  return cached(knownKeys, name, () => spellingsOf(name))
}

function spellingsOf(name: string): string[] {
  const parts = name.replace(/\/v\d+$/, '').split(/[/:]/)
  const [owner = '', last = ''] = parts.slice(-2)
  if (parts.length === 1 || owner === '@types' || name.startsWith('golang.org/x/')) return [keyOf(name)]
  const family = owner.replace(/^@|^.*\./, '')
  // In npm the part after the scope is rarely a name of its own: `@babel/parser` is not "parser".
  const standsAlone = !name.startsWith('@') || keyOf(family).startsWith(keyOf(last)) || last.split('-').length > 2
  const shortened = MAIN_PART.test(last) ? [family] : standsAlone ? [last] : []
  const artifactFamily = name.includes(':') ? [last.replace(/-(starter|jupiter|core|api|bom)\b.*/, '')] : []
  return unique([name, ...shortened, ...artifactFamily, `${family.replace('framework', '')}${last}`].map(keyOf))
}

export function dependenciesIn(files: Files, file: string): Promise<Dependency[]> {
  return files.memo(`dependencies:${file}`, async own =>
    ((await READERS[nameOf(file)]?.(own, file)) ?? []).map(declared => ({ ...declared, file })),
  )
}

export async function declaredIn(files: Files, manifests: string[], key: string): Promise<Dependency[]> {
  const all = await Promise.all(manifests.map(file => dependenciesIn(files, file)))
  return all.flat().filter(({ name }) => keysOf(name).includes(key))
}

/** The dependency with the version and file that decide: a workspace's catalog, or Gemfile.lock, since a Gemfile rarely has versions. */
export async function withVersion(files: Files, dependency: Dependency): Promise<Dependency> {
  const { name, range, file } = dependency
  if (nameOf(file) === 'Gemfile') {
    const locked = (await readLines(files, `${file}.lock`))?.find(line => line.startsWith(`    ${name} (`))
    return locked ? { name, range: /\(([\d.]*)/.exec(locked)?.[1], file: `${file}.lock` } : dependency
  }
  if (!range?.startsWith('catalog:')) return dependency
  const catalog = range.slice('catalog:'.length)
  const keys = catalog && catalog !== 'default' ? ['catalogs', catalog, name] : ['catalog', name]
  for (const home of foldersUpFrom(parentOf(file)).flatMap(folder => [
    childOf(folder, 'pnpm-workspace.yaml'),
    childOf(folder, 'package.json'),
  ])) {
    const data = await readData(files, home)
    const listed = textAt(data, ...keys) ?? textAt(data, 'workspaces', ...keys)
    if (listed) return { name, range: listed, file: home }
  }
  return dependency
}

/** What all of the project's own manifests declare, by key. */
export function dependencyIndex(files: Files): Promise<Map<string, Dependency[]>> {
  return files.memo('dependency-index', async own => {
    const manifests = MANIFEST_NAMES.flatMap(name => own.named(name)).filter(file => !isForeign(file))
    const all = (await Promise.all(manifests.map(file => dependenciesIn(own, file)))).flat()
    const index = new Map<string, Dependency[]>()
    for (const [name, dependencies] of groupBy(all, dependency => dependency.name)) {
      for (const key of keysOf(name)) for (const dependency of dependencies) cached(index, key, () => []).push(dependency)
    }
    return index
  })
}
