import { holds } from '../../../markdown/inlines.js'
import type { Section } from '../../../model/document.js'
import { direct } from '../../../model/evidence.js'
import type { Operation } from '../../../model/finding.js'
import type { MemoryFile } from '../../../model/source.js'
import { plural } from '../../../support/text.js'
import { isSafety, removableBlocks } from '../../prose/cuts.js'
import { isBoilerplate, isDirective, refersBack } from '../../prose/signals.js'
import { isProse, isStep, type Statement } from '../../prose/statements.js'
import { excerpt, isLeadIn } from '../../../markdown/words.js'
import { withImports } from '../../score/subjects.js'
import { auto, keeping, removingBlocks, removingSentences, removingSpans } from '../fixes.js'
import { restates } from '../restating.js'
import { bySection, outermost, spanOver, titleOf, within } from '../sections.js'
import type { Audited, Hit, Rule } from '../types.js'

type Originals = Map<Statement, Statement>

const PRONOUN = /\b(?:it|its|they|them|this|these|those|here|there|both|the other)\b/i

export const restatedRule: Rule = {
  id: 'B',
  group: 'CCP',
  severity: 'FAIL',
  appliesTo: ({ parents }) => parents.length > 0,
  check(audited) {
    const { file, statements } = audited
    const inherited = inheritedFiles(audited).flatMap(part => audited.site.statementsOf(part))
    const originals: Originals = new Map()
    for (const statement of statements) {
      const original = inherited.find(other => restates(statement, other))
      if (original && !isBoilerplate(statement)) originals.set(statement, original)
    }
    const copied = outermost(
      file.document.sections
        .map(section => ({ section, all: within(section, statements) }))
        .filter(({ section, all }) => isCopy(section, all, originals)),
    )
    const rest = bySection(statements).filter(([section]) => !copied.some(each => holds(each.section, section.start)))
    return [
      ...copied.map(({ section, all }) => wholeSection(section, all, originals, audited)),
      ...rest.flatMap(([, own]) => inSection(own, originals, audited)),
    ]
  },
}

/** The files whose rules need no saying again in this one. */
export function inheritedFiles({ site, file, parents }: Audited): MemoryFile[] {
  // The copy may go only if every agent that reads it also reads the original.
  const covering = parents.filter(parent => site.namesOf(file).every(name => site.namesOf(parent).includes(name)))
  // Another folder's file is no parent even where a parent imports it: each of the two would be the other's copy.
  const isOtherFolders = (part: MemoryFile): boolean => site.files.includes(part) && !parents.includes(part)
  const imported = covering.flatMap(parent =>
    withImports(
      parent,
      site.verification.files.filter(part => !isOtherFolders(part)),
    ),
  )
  return imported.filter(part => !site.partsOf(file).includes(part))
}

function isCopy(section: Section, statements: Statement[], originals: Originals): boolean {
  return section.depth > 1 && statements.some(isRule) && statements.every(statement => originals.has(statement))
}

/** It goes whole or not at all: to cut around its safety lines would leave fragments. Comments at its end are another tool's markers, and stay. */
function wholeSection(section: Section, statements: Statement[], originals: Originals, audited: Audited): Hit {
  const end = within(section, audited.file.document.blocks).findLast(block => !block.text.startsWith('<!--'))?.outer.end ?? section.end
  const canGo = !statements.some(statement => isProse(statement) && isSafety(statement))
  return hitFor(statements, originals, canGo ? removingSpans(audited, [{ start: section.start, end }]) : [], audited)
}

function inSection(own: Statement[], originals: Originals, audited: Audited): Hit[] {
  const restated = own.filter(
    statement => originals.has(statement) && isRule(statement) && !isStep(statement) && statement.block.kind !== 'row',
  )
  // A paragraph that is copied whole takes along its sentences that are too slight to be rules.
  const isInCopy = ({ block }: Statement): boolean =>
    restated.some(rule => rule.block === block) && own.every(other => other.block !== block || (originals.has(other) && !isSafety(other)))
  const spare = new Set(own.filter(statement => isInCopy(statement) || (restated.includes(statement) && !isSafety(statement))))
  // What the next sentence leans on is its context, and no mere copy.
  for (const [at, statement] of [...own.entries()].reverse()) {
    const next = own[at + 1]
    if (next?.block === statement.block && !spare.has(next) && (refersBack(next) || leansOnContext(next))) spare.delete(statement)
  }
  const blocks = removableBlocks(own, statement => spare.has(statement))
  const sentences = [...spare].filter(each => !isLeadIn(each.text) && own.some(other => other.block === each.block && !spare.has(other)))
  const going = own.filter(statement => blocks.includes(statement.block) || sentences.includes(statement))
  const operations = [...removingBlocks(audited, blocks), ...removingSentences(audited, sentences, own)]
  return [going, restated.filter(isSafety)].flatMap(found =>
    found.length > 0 ? [hitFor(found, originals, found === going ? operations : [], audited)] : [],
  )
}

function isRule(statement: Statement): boolean {
  return (
    isProse(statement) && !leansOnContext(statement) && statement.content.length + statement.code.length >= (isDirective(statement) ? 2 : 4)
  )
}

function leansOnContext({ start, block, code, prose }: Statement): boolean {
  return start > block.start && code.length === 0 && PRONOUN.test(prose)
}

function hitFor(copies: Statement[], originals: Originals, operations: Operation[], audited: Audited): Hit {
  const sources = copies.flatMap(copy => originals.get(copy) ?? [])
  const [first] = copies
  const subject =
    first && copies.length === 1
      ? `"${excerpt(first.text)}" restates`
      : `${plural(copies.length, 'line')} of ${first && titleOf(first.block.section)} restate`
  return {
    line: first?.line ?? 1,
    span: spanOver(copies),
    covers: copies,
    reason: `${subject} ${sources[0]?.file.path}${operations.length === 0 ? ' (safety: rewrite only)' : ''}`,
    evidence: sources.slice(0, 3).map(({ file, line, text }) => direct(`${file.path}:${line} says "${excerpt(text)}"`)),
    fixes: keeping(sources, audited, auto('delete the copy', operations)),
  }
}
