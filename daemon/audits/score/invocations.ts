import { holds } from '../../markdown/inlines.js'
import { sentencesOf } from '../../markdown/sentences.js'
import { commandsIn } from '../../markdown/shell.js'
import type { ShellCommand } from '../../markdown/types.js'
import { type CheckedClaim, isContradicted } from '../../model/claim.js'
import type { Files } from '../../repo/types.js'
import { groupBy, unique } from '../../support/collections.js'
import { childOf, foldersUpFrom } from '../../support/repo-path.js'
import { isProven, type Statement } from '../prose/statements.js'
import type { Invocation, Runnable } from './types.js'

/** Tasks that a tool brings along, so that no manifest defines them. They are real wherever the tool's manifest is, given by its name or its extension. */
const BUILT_IN: [command: RegExp, manifests: string[]][] = [
  [/^cargo (?:\+\S+ )?(build|test|check|clippy|fmt|run|bench|doc)(?: |$)/, ['Cargo.toml']],
  [/^go (build|test|vet|run|generate|fmt)(?: |$)/, ['go.mod']],
  [/^(?:npm|pnpm|yarn|bun) (install|ci)(?: -|$)/, ['package.json']],
  [/^(?:uv|poetry|pdm) (sync|install|build)(?: -|$)/, ['pyproject.toml']],
  [/^(?:\.\/)?(?:gradlew?) (?:\S*:)?(build|test|check|assemble)(?: |$)/, ['build.gradle', 'build.gradle.kts']],
  [/^(?:\.\/)?mvnw? (?:clean )?(compile|test|package|verify|install)(?: |$)/, ['pom.xml']],
  [/^bundle (install)(?: |$)/, ['Gemfile']],
  [/^swift (build|test|run)(?: |$)/, ['Package.swift']],
  [/^mix (compile|test|format|docs|deps\.get)(?: |$)/, ['mix.exs']],
  [/^dotnet (build|test|run|restore|format)(?: |$)/, ['global.json', 'Directory.Build.props', '.sln', '.slnx', '.csproj', '.fsproj']],
  [/^php artisan (test|migrate|serve|tinker)(?: |$)/, ['artisan']],
  [/^composer (install)(?: |$)/, ['composer.json']],
  [/^(?:bin\/|bundle exec )?rails (test|server|console|db:migrate)(?: |$)/, ['config.ru']],
  [/^(?:pio|platformio) (run|test|check)(?: |$)/, ['platformio.ini']],
  [/^(cmake|ctest) -/, ['CMakeLists.txt']],
  [/^(?:flutter|dart) (test|analyze|run|build|format)(?: |$)/, ['pubspec.yaml']],
  [/^zig (build)(?: |$)/, ['build.zig']],
  [/^docker[ -]compose (up|build)(?: |$)/, ['compose.yaml', 'compose.yml', 'docker-compose.yml', 'docker-compose.yaml']],
]
const PYTHON_TOOL = /^(?:(?:uv|poetry|pdm) run (?:-\S+ )*|python3? -m )?(pytest|ruff|mypy|pyright|black|flake8|pre-commit|mkdocs)(?: |$)/
const PHP_TOOL = /^(?:\.\/)?vendor\/bin\/([\w-]+)(?: |$)/
/** Tools that are real where a manifest names them. */
const DEPENDED_ON: [command: RegExp, manifests: string[]][] = [
  [PYTHON_TOOL, ['pyproject.toml', 'requirements.txt', 'requirements-dev.txt', 'setup.cfg']],
  [PHP_TOOL, ['composer.json']],
  [/^bundle exec (rspec|rubocop|standardrb)(?: |$)/, ['Gemfile']],
]
const INTERPRETER = /^(?:(?:ba|z)?sh|pwsh|node|tsx|bun|(?:\S*\/)?python3?|ruby|php|uv run(?: python)?)$/

/** Adds to each statement the commands in it that would run in this repository. */
export async function withCommands(statements: Statement[], files: Files | undefined): Promise<Runnable[]> {
  const commandsByBlock = groupBy(
    unique(statements.map(({ file }) => file.document)).flatMap(document => commandsIn(document, sentencesOf(document))),
    command => command.block,
  )
  return Promise.all(
    statements.map(async statement => {
      const written = (commandsByBlock.get(statement.block) ?? []).filter(command => holds(statement, command.start))
      const found = files ? await Promise.all(written.map(command => invocationOf(command, statement, files))) : []
      return { invocations: found.flatMap(invocation => invocation ?? []), ...statement }
    }),
  )
}

type Task = Pick<Invocation, 'name' | 'file'>

async function invocationOf(command: ShellCommand, { claims, file }: Statement, files: Files): Promise<Invocation | undefined> {
  const inside = claims.filter(claim => holds(command, claim.start))
  if (inside.some(claim => isContradicted(claim) || (claim.verdict === 'STALE' && claim.modality === 'requires-present'))) return undefined
  const line = command.words.map(word => word.value).join(' ')
  const task = scriptIn(inside) ?? programIn(command, inside) ?? (await builtInTask(line, file.scope, files))
  return task && { ...task, line, start: command.start, end: command.end }
}

function scriptIn(claims: CheckedClaim[]): Task | undefined {
  const script = claims.find(claim => claim.type === 'SCRIPT' && isProven(claim))
  const name = script?.anchor.split(/\s+/).findLast(word => !word.startsWith('-'))
  return name === undefined ? undefined : { name, file: script?.targets?.[0] }
}

/** A file of the repository that is run, not one that is only an argument. */
function programIn({ words }: ShellCommand, claims: CheckedClaim[]): Task | undefined {
  const path = claims.find(claim => claim.type === 'PATH' && isProven(claim))
  if (!path) return undefined
  const ahead = words
    .filter(word => word.end <= path.start)
    .map(word => word.value)
    .join(' ')
  const isRun = ahead === '' ? /^\.\/[\w/-]+$|(?:^|\/)bin\/[\w-]+$|\.sh$/.test(path.anchor) : INTERPRETER.test(ahead)
  const file = path.targets?.[0] ?? path.anchor
  return isRun ? { name: file, file } : undefined
}

async function builtInTask(line: string, scope: string, files: Files): Promise<Task | undefined> {
  const above = (name: string): string[] =>
    foldersUpFrom(scope).flatMap(folder =>
      (name.startsWith('.') ? files.list(folder).filter(entry => entry.endsWith(name)) : [name])
        .map(entry => childOf(folder, entry))
        .filter(path => files.kind(path)),
    )
  for (const [pattern, manifests] of BUILT_IN) {
    const task = pattern.exec(line)?.[1]
    if (task && manifests.flatMap(above).length > 0) return { name: task }
  }
  for (const [pattern, manifests] of DEPENDED_ON) {
    const tool = pattern.exec(line)?.[1]
    if (!tool) continue
    for (const manifest of manifests.flatMap(above)) if ((await files.read(manifest))?.includes(tool)) return { name: tool }
  }
  return undefined
}
