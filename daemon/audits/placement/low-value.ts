import type { Section } from '../../model/document.js'
import type { Files } from '../../repo/types.js'
import { childOf, foldersUpFrom } from '../../support/repo-path.js'
import { isSafety } from '../prose/cuts.js'
import { givesReason } from '../prose/signals.js'
import { isProse, type Statement } from '../prose/statements.js'

const SOURCE_OF_TRUTH = /\b(?:source of truth|authoritative|canonical|(?:full|complete) list|defined in|generated from|in sync with)\b/i
const TEACHING = /\b(?:examples?|templates?|samples?|checklists?)\b/i
const FORMATTING =
  /\b(?:(?:\d|two|four)[- ]spaces?|tabs? (?:for )?indent\w*|indent\w* with|tabs,? (?:not|over) spaces|(?:single|double) quotes|semicolons?|trailing (?:commas?|whitespace)|line (?:length|width)|sort(?:ed)? imports|import (?:order|sorting)|unused (?:imports|variables))\b/i
const FORMATTER =
  /^(?:\.prettierrc|prettier\.config\.|\.?eslint(?:rc|\.config\.)|biome\.json|\.?ruff\.toml|\.?rustfmt\.toml|\.rubocop\.yml|\.clang-format|\.golangci\.|\.oxfmtrc|dprint\.json)/

/** Catalogues that point to a source of truth, safety checklists, tables and teaching examples are never low-value. */
export function isProtected(section: Section, statements: Statement[]): boolean {
  const isExample = (statement: Statement): boolean =>
    statement.block.kind === 'fence' && !['', 'text', 'txt'].includes(statement.block.lang ?? '')
  const protects = (statement: Statement): boolean =>
    isSafety(statement) || isExample(statement) || statement.block.kind === 'row' || SOURCE_OF_TRUTH.test(statement.prose)
  return TEACHING.test(section.title) || statements.some(protects)
}

/** A rule of layout, without a reason or exception that a formatter would not know of. */
export function isFormattingRule(statement: Statement): boolean {
  return (
    isProse(statement) &&
    FORMATTING.test(statement.prose) &&
    statement.content.length <= 8 &&
    statement.claims.every(claim => claim.type === 'DEP') &&
    !givesReason(statement)
  )
}

/** The config of a formatter or linter that covers the folder. */
export async function formatterOf(scope: string, files: Files): Promise<string | undefined> {
  for (const folder of foldersUpFrom(scope)) {
    const name = files.list(folder).find(each => FORMATTER.test(each))
    if (name) return childOf(folder, name)
    const pyproject = childOf(folder, 'pyproject.toml')
    if (/^\[tool\.(?:ruff|black)\b/m.test((await files.read(pyproject)) ?? '')) return pyproject
  }
  return undefined
}
