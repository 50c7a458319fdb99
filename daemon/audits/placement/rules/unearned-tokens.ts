import type { Section } from '../../../model/document.js'
import { sum } from '../../../support/collections.js'
import { removableBlocks } from '../../prose/cuts.js'
import { isDirective, isEmptyAdvice } from '../../prose/signals.js'
import { isProse, type Statement } from '../../prose/statements.js'
import { offer, removingBlocks } from '../fixes.js'
import { isProtected } from '../low-value.js'
import { bySection, spanOver, titleOf, tokensOf } from '../sections.js'
import type { Rule } from '../types.js'

interface Kind {
  why: string
  matches(statement: Statement, section: Section): boolean
  least: number
}

const PROGRESS = /^[\s✅]*(?:fixed|added|created|implemented|removed|updated|completed|migrated|refactored)\b|^\s*✅/iu
const PROGRESS_TITLE = /\b(?:updates?|changes|changelog|status|progress|achieve\w+|completed?|history|recent|done|what's new|v\d+\.\d+)\b/i
const PLACEHOLDER =
  /^\W*(?:(?:TBD|TODO|N\/A|none|coming soon|to be (?:written|added|documented))\W{0,4}$|(?:no|none|nothing)\b.{0,40}\byet\b)/i

const KINDS: Kind[] = [
  {
    why: 'is a log of past work, which git keeps',
    least: 3,
    matches: (statement, { title }) => PROGRESS_TITLE.test(title) && PROGRESS.test(statement.prose) && !isDirective(statement),
  },
  { why: 'is a placeholder', least: 1, matches: ({ block }) => PLACEHOLDER.test(block.text.replaceAll('_', ' ')) },
  { why: 'gives advice that fits any project', least: 2, matches: isEmptyAdvice },
]

export const unearnedTokens: Rule = {
  id: 'O',
  group: 'Density',
  severity: 'JUDGMENT',
  alsoFor: ['rule'],
  settledBy: 'density',
  yieldsTo: ['B', 'J'],
  check: audited =>
    bySection(audited.statements).flatMap(([section, own]) => {
      if (isProtected(section, own)) return []
      for (const kind of KINDS) {
        const found = own.filter(statement => isProse(statement) && kind.matches(statement, section))
        if (found.length < kind.least || found.length < own.length / 3) continue
        const blocks = removableBlocks(own, statement => found.includes(statement))
        const tokensSaved = sum(blocks.map(block => tokensOf(audited.file.document, block.outer)))
        const fixes = offer('cut those lines', removingBlocks(audited, blocks))
        return [{ line: section.line, span: spanOver(section.blocks), reason: `${titleOf(section)} ${kind.why}`, tokensSaved, fixes }]
      }
      return []
    }),
}
