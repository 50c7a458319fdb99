import { holds } from '../../markdown/inlines.js'
import { sentencesOf } from '../../markdown/sentences.js'
import { commandsIn } from '../../markdown/shell.js'
import type { ShellCommand } from '../../markdown/types.js'
import { type CheckedClaim, isContradicted } from '../../model/claim.js'
import type { Files } from '../../repo/types.js'
import { groupBy, unique } from '../../support/collections.js'
import { childOf, foldersUpFrom } from '../../support/repo-path.js'
import { isProven, type Statement } from '../prose/statements.js'
import type { Runnable } from './types.js'

/** Tasks that a tool brings along, so that no manifest defines them. They are real wherever the tool's manifest is. */
const BUILT_IN: [command: RegExp, manifests: string[]][] = [
  [/^cargo (?:\+\S+ )?(build|test|check|clippy|fmt|run|bench|doc)(?: |$)/, ['Cargo.toml']],
  [/^go (build|test|vet|run|generate|fmt)(?: |$)/, ['go.mod']],
  [/^(?:npm|pnpm|yarn|bun) (install|ci)(?: -|$)/, ['package.json']],
  [/^(?:uv|poetry|pdm) (sync|install|build)(?: -|$)/, ['pyproject.toml']],
  [/^(?:\.\/)?(?:gradlew?) (?:\S*:)?(build|test|check|assemble)(?: |$)/, ['build.gradle', 'build.gradle.kts']],
  [/^(?:\.\/)?mvnw? (?:clean )?(compile|test|package|verify|install)(?: |$)/, ['pom.xml']],
  [/^bundle (install)(?: |$)/, ['Gemfile']],
  [/^swift (build|test|run)(?: |$)/, ['Package.swift']],
  [/^mix (compile|test|format)(?: |$)/, ['mix.exs']],
]
const PYTHON_TOOL = /^(?:(?:uv|poetry|pdm) run (?:-\S+ )*|python3? -m )?(pytest|ruff|mypy|pyright|black|flake8|pre-commit|mkdocs)(?: |$)/
const INTERPRETER = /^(?:(?:ba|z)?sh|node|tsx|bun|python3?|ruby|uv run(?: python)?)$/

/**
 * Adds to each statement the commands in it that would run in this repository. A command goes by what it runs:
 * `npm test` and `npm run test -- -u` have one name.
 */
export async function withCommands(statements: Statement[], files: Files | undefined): Promise<Runnable[]> {
  const commandsByBlock = groupBy(
    unique(statements.map(({ file }) => file.document)).flatMap(document => commandsIn(document, sentencesOf(document))),
    command => command.block,
  )
  return Promise.all(
    statements.map(async statement => {
      const written = (commandsByBlock.get(statement.block) ?? []).filter(command => holds(statement, command.start))
      const names = files ? await Promise.all(written.map(command => realNameOf(command, statement, files))) : []
      return { ...statement, commands: names.flatMap(name => name ?? []) }
    }),
  )
}

async function realNameOf(command: ShellCommand, { claims, file }: Statement, files: Files): Promise<string | undefined> {
  const inside = claims.filter(claim => holds(command, claim.start))
  if (inside.some(claim => isContradicted(claim) || (claim.verdict === 'STALE' && claim.modality === 'requires-present'))) return undefined
  return scriptName(inside) ?? programName(command, inside) ?? (await builtInName(command, file.scope, files))
}

function scriptName(claims: CheckedClaim[]): string | undefined {
  const script = claims.find(claim => claim.type === 'SCRIPT' && isProven(claim))
  return script?.anchor.split(/\s+/).findLast(word => !word.startsWith('-'))
}

/** A file of the repository that is run, not one that is only an argument. */
function programName({ words }: ShellCommand, claims: CheckedClaim[]): string | undefined {
  const path = claims.find(claim => claim.type === 'PATH' && isProven(claim))
  if (!path) return undefined
  const ahead = words
    .filter(word => word.end <= path.start)
    .map(word => word.value)
    .join(' ')
  const isRun = ahead === '' ? /^\.\/[\w/-]+$|(?:^|\/)bin\/[\w-]+$|\.sh$/.test(path.anchor) : INTERPRETER.test(ahead)
  return isRun ? (path.targets?.[0] ?? path.anchor) : undefined
}

async function builtInName({ words }: ShellCommand, scope: string, files: Files): Promise<string | undefined> {
  const line = words.map(word => word.value).join(' ')
  const above = (name: string): string[] =>
    foldersUpFrom(scope)
      .map(folder => childOf(folder, name))
      .filter(path => files.kind(path))
  for (const [pattern, manifests] of BUILT_IN) {
    const task = pattern.exec(line)?.[1]
    if (task && manifests.flatMap(above).length > 0) return task
  }
  const tool = PYTHON_TOOL.exec(line)?.[1]
  if (!tool) return undefined
  for (const manifest of ['pyproject.toml', 'requirements.txt', 'requirements-dev.txt', 'setup.cfg'].flatMap(above)) {
    if ((await files.read(manifest))?.includes(tool)) return tool
  }
  return undefined
}
