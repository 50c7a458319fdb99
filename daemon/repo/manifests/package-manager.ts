import { unique } from '../../support/collections.js'
import { textAt } from '../../support/fields.js'
import { childOf, foldersUpFrom } from '../../support/repo-path.js'
import type { Files } from '../types.js'
import { readData } from './data.js'

/** Managers of one family are rivals. */
const LOCKFILES: Record<string, Record<string, string>> = {
  node: {
    'pnpm-lock.yaml': 'pnpm',
    'yarn.lock': 'yarn',
    'bun.lock': 'bun',
    'bun.lockb': 'bun',
    'package-lock.json': 'npm',
    'npm-shrinkwrap.json': 'npm',
  },
  python: { 'uv.lock': 'uv', 'poetry.lock': 'poetry', 'pdm.lock': 'pdm', 'Pipfile.lock': 'pipenv' },
  jvm: {
    'pom.xml': 'maven',
    'build.gradle': 'gradle',
    'build.gradle.kts': 'gradle',
    'settings.gradle': 'gradle',
    'settings.gradle.kts': 'gradle',
  },
}

export interface ManagerInUse {
  /** More than one where rival lockfiles lie side by side and nothing decides between them. */
  names: string[]
  /** The files that say so. */
  files: string[]
  folder: string
  /** Named by `packageManager` rather than shown by a lockfile. */
  declared: boolean
  version?: string
}

export function familyOf(manager: string): string | undefined {
  return Object.keys(LOCKFILES).find(family => Object.values(LOCKFILES[family] ?? {}).includes(manager))
}

export function lockfilesOf(manager: string): string[] {
  return Object.values(LOCKFILES).flatMap(table => Object.keys(table).filter(name => table[name] === manager))
}

/** The files that can change the answer of `managerIn`. */
export function managerSources(family: string, folder: string): string[] {
  const names = [...Object.keys(LOCKFILES[family] ?? {}), ...(family === 'node' ? ['package.json'] : [])]
  return foldersUpFrom(folder).flatMap(one => names.map(name => childOf(one, name)))
}

/** The nearest folder at or above `start` that has a say decides. Lockfiles are never read. */
export async function managerIn(files: Files, family: string, start: string): Promise<ManagerInUse | undefined> {
  for (const folder of foldersUpFrom(start)) {
    const manifest = childOf(folder, 'package.json')
    const data = family === 'node' ? await readData(files, manifest) : undefined
    const [name, version] = (textAt(data, 'packageManager') ?? textAt(data, 'devEngines', 'packageManager', 'name') ?? '').split(/[@+]/)
    if (name) return { names: [name], files: [manifest], folder, declared: true, version }
    const locks = Object.entries(LOCKFILES[family] ?? {}).filter(([lockfile]) => files.kind(childOf(folder, lockfile)))
    if (locks.length === 0) continue
    return {
      names: unique(locks.map(([, manager]) => manager)),
      files: locks.map(([lockfile]) => childOf(folder, lockfile)),
      folder,
      declared: false,
    }
  }
  return undefined
}

export function describeManager({ names, files, declared }: ManagerInUse): string {
  return declared ? `${files[0]} sets packageManager to ${names[0]}` : `the repository has ${files.join(' and ')}`
}
