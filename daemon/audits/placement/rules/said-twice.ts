import { direct } from '../../../checks/outcomes.js'
import { groupBy, sum } from '../../../support/collections.js'
import { plural } from '../../../support/text.js'
import { isSafety, removableBlocks } from '../../prose/cuts.js'
import { isProse, isStep, type Statement } from '../../prose/statements.js'
import { excerpt } from '../../prose/words.js'
import { keeping, offer, removingBlocks } from '../fixes.js'
import { restates } from '../restating.js'
import { bySection, spanOver, titleOf, tokensOf } from '../sections.js'
import type { Rule } from '../types.js'

/** Shorter phrases recur by nature, as in the entries of a parameter list. */
const LEAST_CONTENT = 4

export const saidTwice: Rule = {
  id: 'N',
  group: 'Density',
  severity: 'JUDGMENT',
  yieldsTo: ['B', 'J', 'O'],
  check(audited) {
    const { statements, file } = audited
    const candidates = statements.filter(each => isProse(each) && each.block.kind !== 'row' && each.content.length + each.code.length >= LEAST_CONTENT)
    const byWord = groupBy(candidates.flatMap(statement => statement.content.map(word => ({ word, statement }))), ({ word }) => word)
    const originalOf = (later: Statement): Statement | undefined =>
      byWord.get(later.content[0] ?? '')?.find(({ statement }) => statement.start < later.start && restates(later, statement))?.statement
    const originals = new Map(candidates.map(statement => [statement, originalOf(statement)]))

    return bySection(statements).flatMap(([section, own]) => {
      // A sentence that comes again beside others says something of its new subject.
      const blocks = removableBlocks(own, statement => Boolean(originals.get(statement)) && !isStep(statement))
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
          fixes: keeping(repeats.flatMap(repeat => originals.get(repeat) ?? []), audited, offer('keep only the first', removingBlocks(audited, cut))),
        },
      ]
    })
  },
}
