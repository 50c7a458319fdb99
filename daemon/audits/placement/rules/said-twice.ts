import type { Document, Section } from '../../../model/document.js'
import { direct } from '../../../model/evidence.js'
import { groupBy, sum } from '../../../support/collections.js'
import { oneLine, plural } from '../../../support/text.js'
import { isSafety, removableBlocks } from '../../prose/cuts.js'
import { isProse, isStep, type Statement } from '../../prose/statements.js'
import { excerpt } from '../../../markdown/words.js'
import { keeping, offer, removingBlocks, removingSpans } from '../fixes.js'
import { meaningOf, restates } from '../restating.js'
import { bySection, spanOver, titleOf, tokensOf } from '../sections.js'
import type { Audited, Hit, Rule } from '../types.js'

/** Shorter phrases recur by nature, as in the entries of a parameter list. */
const LEAST_CONTENT = 5
/** What stands under such a label is repeated on purpose. */
const RECAP = /\b(?:critical|important|remember|reminders?|summary|recap|checklist|quick reference|tl;?dr|examples?)\b/i

export const saidTwice: Rule = {
  id: 'N',
  group: 'Density',
  severity: 'JUDGMENT',
  settledBy: 'density',
  yieldsTo: ['B', 'J', 'O'],
  check(audited) {
    const { statements, file } = audited
    const candidates = statements.filter(
      each => isProse(each) && each.block.kind !== 'row' && each.content.length + each.code.length >= LEAST_CONTENT,
    )
    const byWord = groupBy(
      candidates.flatMap(statement => meaningOf(statement).stems.map(word => ({ word, statement }))),
      ({ word }) => word,
    )
    const originalOf = (later: Statement): Statement | undefined =>
      byWord.get(meaningOf(later).stems[0] ?? '')?.find(({ statement }) => statement.start < later.start && restates(later, statement))
        ?.statement
    const originals = new Map(candidates.map(statement => [statement, originalOf(statement)]))

    const sections = bySection(statements)
    const firstWith = new Map(sections.toReversed().map(([section, own]) => [wholeTextOf(section, file.document), own]))

    return sections.flatMap(([section, own]) => {
      const twin = firstWith.get(wholeTextOf(section, file.document)) ?? own
      if (twin !== own && own.some(statement => candidates.includes(statement))) return [repeatedSection(section, own, twin, audited)]
      // A sentence that comes again beside others says something of its new subject.
      const blocks = removableBlocks(own, statement => Boolean(originals.get(statement)) && !isStep(statement) && !isRecap(statement))
      const repeats = own.filter(statement => blocks.includes(statement.block))
      const [first] = repeats
      if (!first) return []
      const cut = blocks.filter(block => !repeats.some(statement => statement.block === block && isSafety(statement)))
      return [
        {
          line: first.line,
          span: spanOver(repeats),
          reason: `${titleOf(section)} says ${plural(repeats.length, 'thing')} a second time: "${excerpt(first.text)}"`,
          evidence: repeats.slice(0, 3).map(repeat => direct(`line ${repeat.line} repeats line ${originals.get(repeat)?.line}`)),
          tokensSaved: sum(blocks.map(block => tokensOf(file.document, block.outer))),
          fixes: keeping(
            repeats.flatMap(repeat => originals.get(repeat) ?? []),
            audited,
            offer('keep only the first', removingBlocks(audited, cut)),
          ),
        },
      ]
    })
  },
}

/** With the heading above it, since the same section under another topic speaks of that topic. */
function wholeTextOf(section: Section, { text }: Document): string {
  return `${section.parent?.start} ${oneLine(text.slice(section.start, section.blocks.at(-1)?.outer.end))}`
}

function repeatedSection(section: Section, own: Statement[], twin: Statement[], audited: Audited): Hit {
  const { document } = audited.file
  const span = { start: section.start, end: section.blocks.at(-1)?.outer.end ?? section.end }
  const canGo = !own.some(isSafety) && !document.sections.some(other => other.parent === section)
  return {
    line: section.line,
    span,
    reason: `${titleOf(section)} comes a second time, word for word`,
    evidence: [direct(`it repeats line ${twin[0]?.block.section.line}`)],
    tokensSaved: tokensOf(document, span),
    fixes: keeping(twin, audited, offer('keep only the first', canGo ? removingSpans(audited, [span]) : [])),
  }
}

function isRecap({ block }: Statement): boolean {
  return RECAP.test(block.section.title) || RECAP.test(block.leadIn?.text.slice(-40) ?? '')
}
