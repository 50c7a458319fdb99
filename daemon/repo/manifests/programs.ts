import { entriesAt, fieldAt, textAt } from '../../support/fields.js'
import { childOf, nameOf, parentOf } from '../../support/repo-path.js'
import { roleOf } from '../role.js'
import type { Files } from '../types.js'
import { readData, readText } from './data.js'

type Reader = (files: Files, path: string) => Promise<(string | undefined)[]> | string[]

const keysAt = (data: unknown, ...keys: string[]): string[] => entriesAt(data, ...keys).map(([name]) => name)
const scriptsIn: Reader = (files, folder) => (files.kind(folder) === 'dir' ? files.list(folder).map(name => name.replace(/\.rs$/, '')) : [])

/** By the name of the file or folder that declares them. */
const READERS: Record<string, Reader> = {
  async 'package.json'(files, path) {
    const data = await readData(files, path)
    return textAt(data, 'bin') ? [nameOf(textAt(data, 'name') ?? '')] : keysAt(data, 'bin')
  },
  async 'pyproject.toml'(files, path) {
    const data = await readData(files, path)
    return [...keysAt(data, 'project', 'scripts'), ...keysAt(data, 'tool', 'poetry', 'scripts')]
  },
  async 'Cargo.toml'(files, path) {
    const data = await readData(files, path)
    const isProgram = files.kind(childOf(parentOf(path), 'src/main.rs')) !== undefined
    return [isProgram ? textAt(data, 'package', 'name') : undefined, ...[fieldAt(data, 'bin')].flat().map(bin => textAt(bin, 'name'))]
  },
  async 'main.go'(files, path) {
    const module = /^module \S*?([\w.-]+)(?:\/v\d+)?\s/m.exec((await readText(files, childOf(parentOf(path), 'go.mod'))) ?? '')?.[1]
    return [module ?? nameOf(parentOf(path))]
  },
  'setup.py': async (files, path) =>
    Array.from(((await readText(files, path)) ?? '').matchAll(/["']([\w-]+) ?= ?[\w.]+:\w+["']/g), match => match[1]),
  '__main__.py': (_, path) => [nameOf(parentOf(path))],
  bin: scriptsIn,
  exe: scriptsIn,
}

/** The names of the programs that this repository builds or installs. */
export function ownPrograms(files: Files): Promise<Set<string>> {
  return files.memo('own-programs', async own => {
    const names = Object.entries(READERS).flatMap(([name, read]) => ownFiles(own, name).map(async path => read(own, path)))
    return new Set((await Promise.all(names)).flat().filter(name => name !== undefined))
  })
}

/** Files of these names, but not those of tests, examples and dependencies. */
export function ownFiles(files: Files, ...names: string[]): string[] {
  return names.flatMap(name => files.named(name)).filter(path => roleOf(childOf(parentOf(path), 'file')) === 'source')
}
