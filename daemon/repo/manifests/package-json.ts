import { entriesAt, textAt } from '../../support/fields.js'
import { childOf, nameOf, parentOf } from '../../support/repo-path.js'
import type { Files } from '../types.js'
import { readData } from './data.js'
import { fitsPattern } from './tasks.js'

export const NPM_DEPENDENCY_TABLES = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies']

/** Programs whose name cannot be told from their package's. */
const PACKAGE_OF_PROGRAM: Record<string, string> = {
  tsc: 'typescript',
  tsgo: '@typescript/native-preview',
  ng: '@angular/cli',
  sb: 'storybook',
  cap: '@capacitor/cli',
  'svelte-kit': '@sveltejs/kit',
  nuxi: 'nuxt',
  'run-p': 'npm-run-all',
  'run-s': 'npm-run-all',
  cz: 'commitizen',
  vp: 'vite-plus',
}

/** The package behind a program that `pnpm x` would find in this folder. Nothing need be installed. */
export async function installedProgram(files: Files, folder: string, program: string): Promise<{ file: string; from: string } | undefined> {
  const file = childOf(folder, 'package.json')
  const data = await readData(files, file)
  const dependencies = NPM_DEPENDENCY_TABLES.flatMap(table => entriesAt(data, table)).map(([name]) => name)
  const from = dependencies.find(name => name === program) ?? dependencies.find(name => provides(name, program))
  if (from) return { file, from }
  const startsScript = (body: unknown): boolean =>
    typeof body === 'string' && body.split(/&&|\|\||;/).some(part => part.trim().split(' ')[0] === program)
  const isUsed =
    entriesAt(data, 'scripts').some(([, body]) => startsScript(body)) || entriesAt(data, 'bin').some(([name]) => name === program)
  return isUsed ? { file, from: program } : undefined
}

function provides(dependency: string, program: string): boolean {
  if (dependency.startsWith('@types/')) return false
  const [, scope, name = ''] = /^(?:@([^/]+)\/)?(.*)$/s.exec(dependency) ?? []
  const isScopeTool =
    (name === 'cli' || name === 'test' || name === 'core') &&
    [program, `${program}s`, `${program}js`, `${program}-apps`].includes(scope ?? '')
  return (
    dependency === PACKAGE_OF_PROGRAM[program] ||
    name === `${program}-cli` ||
    isScopeTool ||
    (name === program && scope?.startsWith(program) === true)
  )
}

/** The folder of each package.json, with the package's name. */
export function packageNames(files: Files): Promise<[folder: string, name: string][]> {
  return files.memo('package-names', own => {
    const manifests = own.named('package.json').filter(path => !path.includes('node_modules/'))
    return Promise.all(
      manifests.map(async (path): Promise<[string, string]> => [parentOf(path), textAt(await readData(own, path), 'name') ?? '']),
    )
  })
}

/** The folders that workspace filters pick, by name, name without scope, or path. Undefined for a filter that depends on git or on the dependency graph. */
export async function selectPackages(files: Files, filters: string[]): Promise<string[] | undefined> {
  if (filters.some(filter => /[[\]{}!^<$]|\.\.\./.test(filter) || filter === '' || filter === '.')) return undefined
  const patterns = filters.map(filter => filter.replace(/^\.\/|\/$/g, ''))
  const picked = (await packageNames(files)).filter(([folder, name]) =>
    patterns.some(pattern => [name, nameOf(name), folder].some(one => fitsPattern(pattern, one))),
  )
  return picked.map(([folder]) => folder)
}
