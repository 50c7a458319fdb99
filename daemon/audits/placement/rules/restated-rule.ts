import { direct } from '../../../checks/outcomes.js'
import type { Section } from '../../../model/document.js'
import type { Operation } from '../../../model/finding.js'
import { plural } from '../../../support/text.js'
import { isSafety, removableBlocks } from '../../prose/cuts.js'
import { isBoilerplate, isDirective, refersBack } from '../../prose/signals.js'
import { isProse, isStep, type Statement } from '../../prose/statements.js'
import { excerpt } from '../../prose/words.js'
import { auto, keeping, removingBlocks, removingSpans, replacing } from '../fixes.js'
import { restates } from '../restating.js'
import { bySection, spanOver, titleOf, within } from '../sections.js'
import type { Audited, Hit, Rule } from '../types.js'

type Originals = Map<Statement, Statement>

const PRONOUN = /\b(?:it|its|they|them|this|these|those|here|there|both|the other)\b/i

export const restatedRule: Rule = {
  id: 'B',
  group: 'CCP',
  severity: 'FAIL',
  appliesTo: ({ parents }) => parents.length > 0,
  check(audited) {
    const { site, file, parents, statements } = audited
    // The copy may go only if every agent that reads it also reads the original.
    const covering = parents.filter(parent => site.namesOf(file).every(name => site.namesOf(parent).includes(name)))
    const inherited = covering.flatMap(parent => site.partsOf(parent)).filter(part => !site.partsOf(file).includes(part)).flatMap(part => site.statementsOf(part))
    const originals: Originals = new Map()
    for (const statement of statements) {
      const original = inherited.find(other => restates(statement, other))
      if (original && !isBoilerplate(statement)) originals.set(statement, original)
    }
    return bySection(statements).flatMap(([section, own]) => inSection(section, own, originals, audited))
  },
}

function inSection(section: Section, own: Statement[], originals: Originals, audited: Audited): Hit[] {
  const isCopy = section.depth > 1 && within(section, audited.statements).every(statement => originals.has(statement) && !isSafety(statement))
  const hasSubsections = audited.file.document.sections.some(other => other.parent === section)
  if (isCopy && !hasSubsections && own.some(isRule)) return [hitFor(own, originals, removingSpans(audited, [section]), audited)]

  const restated = own.filter(statement => originals.has(statement) && isRule(statement) && !isStep(statement) && statement.block.kind !== 'row')
  const spare = new Set(restated.filter(statement => !isSafety(statement)))
  // What the next sentence leans on is its context, and no mere copy.
  for (const [at, statement] of [...own.entries()].reverse()) {
    const next = own[at + 1]
    if (next?.block === statement.block && !spare.has(next) && refersBack(next)) spare.delete(statement)
  }
  const blocks = removableBlocks(own, statement => spare.has(statement))
  const sentences = [...spare].filter(each => !/:\W{0,4}$/.test(each.text) && own.some(other => other.block === each.block && !spare.has(other)))
  const going = own.filter(statement => blocks.includes(statement.block) || sentences.includes(statement))
  const operations = [...removingBlocks(audited, blocks), ...removingSentences(audited, sentences, own)]
  return [going, restated.filter(isSafety)].flatMap(found => (found.length > 0 ? [hitFor(found, originals, found === going ? operations : [], audited)] : []))
}

function isRule(statement: Statement): boolean {
  const leansOnContext = statement.start > statement.block.start && statement.code.length === 0 && PRONOUN.test(statement.prose)
  return isProse(statement) && !leansOnContext && statement.content.length + statement.code.length >= (isDirective(statement) ? 2 : 4)
}

/** Each run of sentences goes with the space that parts it from the rest of its paragraph. */
function removingSentences(audited: Audited, sentences: Statement[], own: Statement[]): Operation[] {
  return sentences.flatMap(sentence => {
    const siblings = own.filter(other => other.block === sentence.block)
    const at = siblings.indexOf(sentence)
    const previous = siblings[at - 1]
    if (previous && sentences.includes(previous)) return []
    const next = siblings.slice(at).find(other => !sentences.includes(other))
    return [replacing(audited, next ? { start: sentence.start, end: next.start } : { start: previous?.end ?? sentence.start, end: spanOver(siblings).end }, '')]
  })
}

function hitFor(copies: Statement[], originals: Originals, operations: Operation[], audited: Audited): Hit {
  const sources = copies.flatMap(copy => originals.get(copy) ?? [])
  const [first] = copies
  const subject = first && copies.length === 1 ? `"${excerpt(first.text)}" restates` : `${plural(copies.length, 'line')} of ${first && titleOf(first.block.section)} restate`
  return {
    line: first?.line ?? 1,
    span: spanOver(copies),
    reason: `${subject} ${sources[0]?.file.path}${operations.length === 0 ? ' (safety: rewrite only)' : ''}`,
    evidence: sources.slice(0, 3).map(({ file, line, text }) => direct(`${file.path}:${line} says "${excerpt(text)}"`)),
    fixes: keeping(sources, audited, auto('delete the copy', operations)),
  }
}
