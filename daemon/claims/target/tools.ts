import type { Word } from '../../markdown/types.js'
import type { CatalogName } from './catalogs.js'

/** A word of a command that names something in a build file. */
export interface Target {
  word: Word
  catalog: CatalogName
  /** The part of the word that is the name. */
  name: string
}

interface Tool {
  /** Matches the command up to the tool's own arguments. */
  command: RegExp
  /** Options that take a value, each with the catalog that its value is from, if any. */
  options: Record<string, CatalogName | ''>
  positionals?: (words: Word[]) => Target[]
}

const from = (catalog: CatalogName | '', names: string): Record<string, CatalogName | ''> =>
  Object.fromEntries(names.split(' ').map(name => [name, catalog]))
const each = (catalog: CatalogName, words: Word[]): Target[] => words.map(word => ({ word, catalog, name: word.value }))
const part = (catalog: CatalogName, word: Word, name: string | undefined): Target[] => (name ? [{ word, catalog, name }] : [])

const TOOLS: Tool[] = [
  {
    command: /^(?:\S*\/)?gradlew?(?:\.bat)? /,
    options: { ...from('', '--tests --args -p --project-dir'), ...from('gradleTask', '-x') },
    positionals: words =>
      words.flatMap(word => {
        const parts = word.value.split(':')
        return [...part('gradleProject', word, parts.at(-2)), ...part('gradleTask', word, parts.at(-1))]
      }),
  },
  { command: /^(?:\S*\/)?mvn[wd]? /, options: { ...from('mavenModule', '-pl --projects -rf'), ...from('mavenProfile', '-P') } },
  {
    command: /^cargo /,
    options: {
      ...from('crate', '-p --package --exclude'),
      ...from('cargoTarget', '--bin --example --test --bench'),
      ...from('cargoFeature', '--features -F'),
    },
  },
  {
    command: /^(?:(?:pnpm|yarn|bun) )?nx /,
    options: { ...from('nxProject', '-p --projects'), ...from('nxTarget', '-t --target --targets'), ...from('', '-c --base --head') },
    positionals([first, second]) {
      if (!first || !second || /^(?:g|generate|add|show|migrate)$/.test(first.value)) return []
      const [project, target] = second.value.split(':')
      return first.value === 'run'
        ? [...part('nxProject', second, project), ...part('nxTarget', second, target)]
        : [...each('nxTarget', [first]), ...each('nxProject', [second])]
    },
  },
  {
    command: /^(?:(?:pnpm|yarn|bun) )?turbo (?:run |watch )?/,
    options: { ...from('npmPackage', '--filter -F'), ...from('', '--concurrency') },
    positionals: words => each('turboTask', words),
  },
  {
    command: /^bazel(?:isk)? /,
    options: {},
    positionals: words =>
      each(
        'bazelTarget',
        words.filter(({ value }) => /^\/\/[\w/.-]*:(?!all$)[\w.-]+$/.test(value)),
      ),
  },
  {
    command: /^dotnet (?:build|run|test|watch|publish|pack|msbuild) /,
    options: {
      ...from('dotnetProject', '--project'),
      ...from('launchProfile', '--launch-profile -lp'),
      ...from('msbuildTarget', '-t'),
      ...from('', '-c -f -o --filter'),
    },
    positionals: words => each('dotnetProject', words.slice(0, 1)),
  },
  {
    command: /^(?:docker|podman)[ -]compose /,
    options: from('', '-f --file -p --project-name --profile --env-file -e -u --user -w --tail -n --entrypoint'),
    positionals: ([verb, ...words]) =>
      each('composeService', /^(?:exec|run)$/.test(verb?.value ?? '') ? words.slice(0, 1) : verb?.value === 'cp' ? [] : words),
  },
]

export function targetsIn(words: Word[]): Target[] {
  const line = `${words.map(word => word.value).join(' ')} `
  const tool = TOOLS.find(({ command }) => command.test(line))
  if (!tool) return []
  const args = words.slice(tool.command.exec(line)?.[0].trim().split(' ').length)
  const [targets, positionals]: [Target[], Word[]] = [[], []]
  for (let word = args.shift(); word && word.value !== '--'; word = args.shift()) {
    const [, option = '', attached] = /^(-P(?=\w)|-[\w-]+)[=:]?(.+)?$/.exec(word.value) ?? []
    const catalog = tool.options[option]
    if (!word.value.startsWith('-')) positionals.push(word)
    const holder = catalog === undefined ? undefined : attached ? word : args.shift()
    if (catalog && holder)
      for (const name of (attached ?? holder.value).split(/[, ]/)) targets.push(...part(catalog, holder, name.replace(/^[:!]/, '')))
  }
  return [...targets, ...(tool.positionals?.(positionals) ?? [])].filter(({ word }) => !word.dynamic)
}
