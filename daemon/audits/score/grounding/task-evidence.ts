import { definedCommands } from '../../../claims/script/runners/index.js'
import { searchTermsOf } from '../../../markdown/search-terms.js'
import { indentedBelow } from '../../../repo/manifests/tasks.js'
import type { Files } from '../../../repo/types.js'
import { childOf, foldersUpFrom, parentOf } from '../../../support/repo-path.js'
import type { Invocation } from '../types.js'
import { type Evidence, type Library, nameEvidence, pathEvidence, textEvidence } from './evidence.js'

/** What common tools and task names do, since a body such as `vitest` or `tsc` does not say it. */
const KNOWN_WORK: [tools: string, work: string][] = [
  ['test vitest jest mocha tap ava pytest tox rspec phpunit pest nextest', 'test unit suite spec single specific full whole'],
  ['e2e playwright cypress', 'end test browser'],
  ['lint eslint oxlint biome clippy ruff flake8 rubocop vet phpstan', 'lint linter style check static analysis quality'],
  ['fmt format prettier biome black rustfmt gofmt pint', 'format formatter style'],
  ['tsc typecheck mypy pyright', 'type typecheck check checker typescript'],
  ['build compile assemble package tsc esbuild webpack rollup', 'build compile bundle source artifact'],
  ['install sync ci', 'install dependency package fetch setup'],
  ['dev serve start vite', 'start development server local watch hot reload app'],
  ['migrate migration', 'database schema apply pending update'],
  ['coverage cov', 'coverage report'],
  ['bench', 'benchmark performance'],
  ['gen generate codegen', 'generate regenerate'],
]
const WORK_BY_TOOL = KNOWN_WORK.map(([tools, work]) => ({ tools: searchTermsOf(tools), work }))
const MOST_CALLED = 8

/** The task's body with its comments and the tasks and scripts that it calls, and what the documents say beside the command. */
export async function taskEvidence({ name, line, file }: Invocation, library: Library): Promise<Evidence[]> {
  const { files, index } = library
  const mentioned = nameEvidence(line.split(' ').slice(0, 4).join(' '), index)
  if (file === name) return [...(await pathEvidence(file, library)), textEvidence(withKnownWork(line)), ...mentioned]
  const { text, scripts } =
    file === undefined ? { text: '', scripts: [] } : await files.memo(`task ${name} of ${file}`, own => taskText(name, file, own))
  const called = await Promise.all(scripts.map(script => pathEvidence(script, library)))
  return [textEvidence(withKnownWork(`${line}\n${text}`)), ...called.flat(), ...mentioned]
}

async function taskText(name: string, file: string, files: Files): Promise<{ text: string; scripts: string[] }> {
  const folders = foldersUpFrom(parentOf(file))
  const tasks = (await Promise.all(folders.map(folder => definedCommands(files, folder)))).flat()
  const body = tasks.find(task => task.name === name && task.file === file)?.body ?? ''
  const own = `${body}\n${definitionIn((await files.read(file)) ?? '', name)}`
  const words = new Set(own.split(/[\s"',;&|()[\]]+/))
  const called = tasks.filter(task => task.name !== name && task.file === file && words.has(task.name)).slice(0, MOST_CALLED)
  const text = [own, ...called.map(task => task.body)].join('\n')
  const scripts = (text.match(/[\w./-]+\.[a-z]{2,3}\b/g) ?? [])
    .map(written => childOf(parentOf(file), written.replace(/^\.\//, '')))
    .filter(path => files.kind(path) === 'file')
  return { text, scripts: scripts.slice(0, MOST_CALLED) }
}

/** The line that defines a task, with the comments above it and what is indented below, where its description stands. */
function definitionIn(manifest: string, name: string): string {
  const lines = manifest.split(/\r?\n/)
  const at = lines.findIndex(line => /^[\s@"'[]*(?:tasks\.["']?)?([\w:./-]*[\w/-])[^:=\]]*[:=\]]/.exec(line)?.[1] === name)
  if (at < 0) return ''
  const start = lines.slice(0, at).findLastIndex(line => !/^\s*(?:#|\.PHONY|desc )/.test(line)) + 1
  const table = lines[at]?.startsWith('[') ? lines.slice(at + 1, at + 4).filter(line => line.startsWith('description')) : []
  return [...lines.slice(Math.max(start, at - 6), at + 1), indentedBelow(lines, at).slice(0, 2000), ...table].join('\n')
}

function withKnownWork(text: string): string {
  const terms = new Set(searchTermsOf(text))
  return [text, ...WORK_BY_TOOL.flatMap(({ tools, work }) => (tools.some(tool => terms.has(tool)) ? work : []))].join('\n')
}
