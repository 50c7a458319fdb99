import { fieldAt, stringsOf, textAt } from '../../support/fields.js'
import { childOf, foldersUpFrom } from '../../support/repo-path.js'
import type { Files } from '../types.js'
import { readData, readText } from './data.js'

export interface RuntimeVersion {
  file: string
  range: string
  /** A `minimum` is what the project supports; a `pin` is what its developers run. */
  role: 'minimum' | 'pin'
}

interface Source {
  file: string
  role: RuntimeVersion['role']
  read(files: Files, path: string): Promise<string | undefined>
}

const field = (role: Source['role'], file: string, ...keys: string[]): Source => ({
  file,
  role,
  async read(files, path) {
    const value = fieldAt(await readData(files, path), ...keys)
    return stringsOf(value)[0] ?? textAt(value, 'version')
  },
})
const line = (role: Source['role'], file: string, pattern: RegExp): Source => ({
  file,
  role,
  read: async (files, path) => pattern.exec((await readText(files, path)) ?? '')?.[1]?.replace('_', '.'),
})
const versionFile = (file: string): Source => line('pin', file, /^(?:[a-z]+-|v)?(\d[\d.]*)/)
const managed = (tool: string, alias = tool): Source[] => [
  line('pin', '.tool-versions', new RegExp(`^(?:${tool}|${alias}) +(?:[a-z]+-)?(\\d[\\d.]*)`, 'm')),
  ...['mise.toml', '.mise.toml'].map(file => field('pin', file, 'tools', tool)),
]
const nodeTool = (tool: string): Source[] => [
  line('pin', 'package.json', new RegExp(`"packageManager": *"${tool}@(\\d[\\d.]*)`)),
  field('minimum', 'package.json', 'engines', tool),
  ...managed(tool),
]
const GRADLE_JAVA = /(?:sourceCompatibility\s*=\s*(?:JavaVersion\.VERSION_|['"])?|JavaLanguageVersion\.of\(|jvmToolchain\()(?:1[._])?(\d+)/

const SOURCES: Record<string, Source[]> = {
  node: [
    field('minimum', 'package.json', 'engines', 'node'),
    versionFile('.nvmrc'),
    versionFile('.node-version'),
    field('pin', 'package.json', 'volta', 'node'),
    ...managed('node', 'nodejs'),
  ],
  npm: nodeTool('npm'),
  pnpm: nodeTool('pnpm'),
  yarn: nodeTool('yarn'),
  bun: [...nodeTool('bun'), versionFile('.bun-version')],
  deno: managed('deno'),
  python: [
    field('minimum', 'pyproject.toml', 'project', 'requires-python'),
    field('minimum', 'pyproject.toml', 'tool', 'poetry', 'dependencies', 'python'),
    line('minimum', 'setup.py', /python_requires\s*=\s*['"]([^'"]+)/),
    versionFile('.python-version'),
    ...managed('python'),
  ],
  go: [
    line('minimum', 'go.mod', /^go (\d[\d.]*)/m),
    line('pin', 'go.mod', /^toolchain go(\d[\d.]*)/m),
    versionFile('.go-version'),
    ...managed('go', 'golang'),
  ],
  rust: [
    field('minimum', 'Cargo.toml', 'package', 'rust-version'),
    field('minimum', 'Cargo.toml', 'workspace', 'package', 'rust-version'),
    field('pin', 'rust-toolchain.toml', 'toolchain', 'channel'),
    versionFile('rust-toolchain'),
    ...managed('rust'),
  ],
  ruby: [versionFile('.ruby-version'), line('minimum', 'Gemfile', /^ruby ['"]([^'"]+)/m), ...managed('ruby')],
  java: [
    line('minimum', 'pom.xml', /<(?:maven\.compiler\.(?:release|source)|java\.version)>(?:1\.)?(\d+)/),
    ...['build.gradle', 'build.gradle.kts'].map(file => line('minimum', file, GRADLE_JAVA)),
    versionFile('.java-version'),
    ...managed('java'),
  ],
  php: [field('minimum', 'composer.json', 'require', 'php'), ...managed('php')],
}

const ALIASES: Record<string, string> = { golang: 'go', jdk: 'java', msrv: 'rust' }

export function runtimeOf(key: string): string | undefined {
  return [key, ALIASES[key] ?? ''].find(name => Object.hasOwn(SOURCES, name))
}

export function runtimeSources(runtime: string, folder: string): string[] {
  return foldersUpFrom(folder).flatMap(one => (SOURCES[runtime] ?? []).map(({ file }) => childOf(one, file)))
}

/** What the folder and those above it say of a runtime's version, the nearest first. */
export async function runtimeVersions(files: Files, runtime: string, folder: string): Promise<RuntimeVersion[]> {
  const found = foldersUpFrom(folder).flatMap(one =>
    (SOURCES[runtime] ?? []).map(async (source): Promise<RuntimeVersion[]> => {
      const file = childOf(one, source.file)
      const range = files.kind(file) ? await source.read(files, file) : undefined
      return range && /\d/.test(range) && !/^(nightly|beta)/.test(range) ? [{ file, range, role: source.role }] : []
    }),
  )
  return (await Promise.all(found)).flat()
}
