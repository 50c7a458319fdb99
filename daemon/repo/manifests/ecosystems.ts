import { entriesAt, fieldAt, stringsOf, textAt } from '../../support/fields.js'
import type { Files } from '../types.js'
import { readData, readLines } from './data.js'
import { NPM_DEPENDENCY_TABLES } from './package-json.js'

export interface Declared {
  name: string
  /** The version or range as its manifest writes it. A bare version that allows later ones, as in Cargo, gets its `^`. */
  range?: string
}

type Reader = (files: Files, path: string) => Promise<Declared[]>

const fromData =
  (read: (data: unknown) => Declared[]): Reader =>
  async (files, path) =>
    read(await readData(files, path))
const fromText =
  (read: (text: string) => Declared[]): Reader =>
  async (files, path) =>
    read((await readLines(files, path))?.join('\n') ?? '')

function matches(text: string, pattern: RegExp): Declared[] {
  return Array.from(text.matchAll(pattern), ([, name = '', range]) => ({ name, range }))
}

function table(data: unknown, ...keys: string[]): Declared[] {
  const rangeOf = (value: unknown): string | undefined =>
    textAt(value, 'path') ? `file:${textAt(value, 'path')}` : (textAt(value) ?? textAt(value, 'version'))
  return entriesAt(data, ...keys).map(([name, value]) => ({ name, range: rangeOf(value) }))
}

function requirements(lines: string[]): Declared[] {
  return lines.flatMap(line => matches(line.trim(), /^([A-Za-z][\w.-]*)(?:\[[^\]]*\])?\s*(?:\(?([<>=~!][^;#)]*)|[;#@]|$)/g))
}

function pyproject(data: unknown): Declared[] {
  const groups = [['project', 'optional-dependencies'], ['dependency-groups'], ['tool', 'pdm', 'dev-dependencies']].flatMap(keys =>
    entriesAt(data, ...keys),
  )
  const environments = entriesAt(data, 'tool', 'hatch', 'envs').map(([, environment]) => fieldAt(environment, 'dependencies'))
  const lists = [
    fieldAt(data, 'project', 'dependencies'),
    fieldAt(data, 'build-system', 'requires'),
    fieldAt(data, 'tool', 'uv', 'dev-dependencies'),
  ]
  const poetry = fieldAt(data, 'tool', 'poetry')
  return [
    ...requirements([...lists, ...groups.map(([, list]) => list), ...environments].flatMap(stringsOf)),
    ...[poetry, ...entriesAt(poetry, 'group').map(([, group]) => group)].flatMap(group => [
      ...table(group, 'dependencies'),
      ...table(group, 'dev-dependencies'),
    ]),
  ].filter(({ name }) => name !== 'python')
}

function cargo(data: unknown): Declared[] {
  const owners = [data, fieldAt(data, 'workspace'), ...entriesAt(data, 'target').map(([, target]) => target)]
  const declared = owners.flatMap(owner => ['dependencies', 'dev-dependencies', 'build-dependencies'].flatMap(key => table(owner, key)))
  return declared.map(({ name, range }) => ({ name, range: range?.replace(/^\d/, '^$&') }))
}

function pom(source: string): Declared[] {
  const text = source.replace(/<!--[^]*?(-->|$)/g, '')
  const tag = (xml: string, name: string): string | undefined => xml.split(`<${name}>`)[1]?.split('<')[0]?.trim()
  const properties = new Map(Array.from(text.matchAll(/<([\w.-]+)>([^<]*)/g), ([, name, value]) => [name, value]))
  return text
    .split(/<(?:dependency|plugin|parent)>/)
    .slice(1)
    .map(part => {
      const [entry = ''] = part.split(/<\/(?:dependency|plugin|parent)>|<exclusions>/)
      const range = tag(entry, 'version')?.replace(/^\$\{(.+)\}$/, (_, property: string) => properties.get(property) ?? '')
      return { name: `${tag(entry, 'groupId') ?? ''}:${tag(entry, 'artifactId') ?? ''}`, range }
    })
}

function gradle(text: string): Declared[] {
  return [
    ...matches(text, /['"]([\w.-]+:[\w.-]+)(?::(?:(\d[\w.-]*)|[^'"\s]*))?['"]/g),
    ...Array.from(
      text.matchAll(/group: *['"]([\w.-]+)['"], *name: *['"]([\w.-]+)['"](?:, *version: *['"](\d[\w.-]*))?/g),
      ([, group, name, range]) => ({ name: `${group}:${name}`, range }),
    ),
    ...matches(text, /\bid[ (]+['"]([\w.-]+)['"]\)?(?: +version +['"](\d[\w.-]*))?/g).map(({ name, range }) => ({
      name: name.replace(/\.(?=[^.]*$)/, ':'),
      range,
    })),
  ]
}

function versionCatalog(data: unknown): Declared[] {
  return entriesAt(data, 'libraries').map(([, library]) => {
    const [group, name, version] = (
      textAt(library) ??
      textAt(library, 'module') ??
      `${textAt(library, 'group')}:${textAt(library, 'name')}`
    ).split(':')
    return {
      name: `${group}:${name}`,
      range: version ?? textAt(library, 'version') ?? textAt(data, 'versions', textAt(library, 'version', 'ref') ?? ''),
    }
  })
}

const requirementsFile = fromText(text => requirements(text.split(/\r?\n/)))

/** By the manifest's file name. */
export const READERS: Record<string, Reader> = {
  'package.json': fromData(data => NPM_DEPENDENCY_TABLES.flatMap(key => table(data, key))),
  'pyproject.toml': fromData(pyproject),
  'requirements.txt': requirementsFile,
  'requirements-dev.txt': requirementsFile,
  'requirements-test.txt': requirementsFile,
  'dev-requirements.txt': requirementsFile,
  Pipfile: fromData(data => [...table(data, 'packages'), ...table(data, 'dev-packages')]),
  'Cargo.toml': fromData(cargo),
  'go.mod': fromText(text => matches(text, /^(?:require)?[ \t]+([\w.-]+\.\w+\/\S+) v(\d\S*)(?!.*\/\/ indirect)/gm)),
  Gemfile: fromText(text => matches(text, /^[ \t]*gem[ (]+['"]([\w.-]+)['"](?:, *['"]([^'"]+)['"])?/gm)),
  'pom.xml': fromText(pom),
  'build.gradle': fromText(gradle),
  'build.gradle.kts': fromText(gradle),
  'libs.versions.toml': fromData(versionCatalog),
  'composer.json': fromData(data => [...table(data, 'require'), ...table(data, 'require-dev')].filter(({ name }) => name.includes('/'))),
}
