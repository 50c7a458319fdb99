import { isContradicted } from '../../../model/claim.js'
import { removableBlocks } from '../../prose/cuts.js'
import { isConstraint } from '../../prose/signals.js'
import { isProven, type Statement } from '../../prose/statements.js'
import { excerpt } from '../../../markdown/words.js'
import { appendingTo, offer, removingBlocks, removingSpans, textFor } from '../fixes.js'
import { bySection, spanOver, titleOf, within } from '../sections.js'
import type { Rule } from '../types.js'

const PERSONAL =
  /\b(?:I|[Mm]y|me|mine|[Pp]ersonal\w*|this (?:machine|laptop))\b|~\/|\/(?:Users|home)\/|\b[A-Z]:\\|localhost|127\.0\.0\.1|:\/\//
/** The shared file is tracked, so anything that may be a credential stays where it is. */
export const SECRET = /\b(?:secret|passw|token|credential|api[ _-]?key)|_(?:KEY|TOKEN|SECRET|PASSWORD)\b|\b(?=[\w-]{0,60}\d)[\w-]{20,}/i

export const teamContent: Rule = {
  id: 'G',
  group: 'CCP',
  severity: 'JUDGMENT',
  appliesTo: ({ role }) => role === 'local',
  settledBy: 'placement',
  yieldsTo: ['B'],
  check(audited) {
    const { file, site, statements } = audited
    const shared = site.inFolder(file.scope, file)
    const isShareable = ({ text, block, claims }: Statement): boolean =>
      ![text, block.section.title].some(each => PERSONAL.test(each) || SECRET.test(each)) && !claims.some(isContradicted)
    const isAboutProject = (statement: Statement): boolean =>
      statement.claims.some(claim => isProven(claim) && (claim.targets ?? []).every(target => site.snapshot.tracked(target))) ||
      (isConstraint(statement) && /\b(?:we|our|team|everyone|all|every)\b/i.test(statement.prose))

    return bySection(statements).flatMap(([section, own]) => {
      const needed = own.filter(statement => isShareable(statement) && isAboutProject(statement))
      const [first] = needed
      if (!first) return []
      const movesWhole =
        section.depth > 1 && within(section, statements).length === own.length && own.every(isShareable) && isClean(section)
      const blocks = removableBlocks(
        own,
        statement => isShareable(statement) && needed.some(other => other.block === statement.block),
      ).filter(block => !block.parent && isClean(block.outer))
      const spans = movesWhole ? [section] : blocks.map(block => block.outer)
      const texts = spans.map(span => textFor(shared?.path ?? file.path, file, span, site))
      const heading = !movesWhole && section.depth > 1 ? [`## ${section.title}`] : []
      const removal = movesWhole ? removingSpans(audited, spans) : removingBlocks(audited, blocks)
      const addition = [...heading, texts.join(blocks.every(block => block.kind === 'item') ? '\n' : '\n\n')].join('\n\n')
      return [
        {
          line: first.line,
          span: spanOver(needed),
          reason: `${titleOf(section)} holds what the team needs too: "${excerpt(first.text)}"`,
          fixes: shared && spans.length > 0 ? offer(`move to ${shared.path}`, appendingTo(audited, shared, addition, removal)) : [],
        },
      ]
    })

    // Comments and table headers are in no statement, and would move along.
    function isClean({ start, end }: { start: number; end: number }): boolean {
      return !SECRET.test(file.document.text.slice(start, end))
    }
  },
}
