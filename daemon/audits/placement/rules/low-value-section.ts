import { isTreeListing } from '../../../markdown/tree-listing.js'
import type { Section } from '../../../model/document.js'
import { removableBlocks } from '../../prose/cuts.js'
import { isEmptyAdvice } from '../../prose/signals.js'
import { isStep, type Statement } from '../../prose/statements.js'
import { isLeadIn } from '../../../markdown/words.js'
import { addedWords } from '../../score/anti-patterns.js'
import { isDocument } from '../dimension.js'
import { offer, removingBlocks } from '../fixes.js'
import { formatterOf, isFormattingRule, isProtected } from '../low-value.js'
import { bySection, spanOver, titleOf } from '../sections.js'
import { isTopFile } from '../top.js'
import type { Audited, Hit, Rule } from '../types.js'

const LEAST_ENTRIES = 4

export const lowValueSection: Rule = {
  id: 'J',
  group: 'CodeDir',
  severity: 'JUDGMENT',
  appliesTo: audited => audited.isCodeDirectory,
  yieldsTo: ['B'],
  async check(audited) {
    const formatter = await formatterOf(audited.file.scope, audited.site.snapshot)
    return bySection(audited.statements).flatMap(([section, own]) => {
      if (isProtected(section, own)) return []
      const said = own.filter(statement => !isLeadIn(statement.text))
      const isMostly = (found: Statement[], least: number, share: number): boolean =>
        found.length >= least && found.length >= said.length * share
      const bare = said.filter(isBareName)
      const defaults = said.filter(isEmptyAdvice)
      const enforced = formatter ? said.filter(isFormattingRule) : []
      if (isMostly(bare, LEAST_ENTRIES, 0.8)) {
        // Even a bare list of folders is the overview that the top file must have.
        const isOverview = isTopFile(audited) && bare.some(({ text }) => /\/\W{0,4}$/.test(text))
        return [hitFor(section, own, bare, 'is a bare inventory, which a directory listing gives too', audited, !isOverview)]
      }
      if (isMostly(defaults, 2, 0.5)) return [hitFor(section, own, defaults, 'asks for what any agent does by default', audited)]
      return isMostly(enforced, 2, 0.5) ? [hitFor(section, own, enforced, `repeats what ${formatter} is there to enforce`, audited)] : []
    })
  },
}

function isBareName(statement: Statement): boolean {
  const { block, claims, content, text } = statement
  if (block.kind === 'fence') return isTreeListing(block) && content.length === 0 && !/\w\S*\s+\S*\w/.test(text)
  const names = claims.filter(claim => claim.type === 'PATH' && !isDocument(claim.targets?.[0] ?? claim.anchor))
  // A numbered list gives an order, which no listing does.
  return (
    block.kind === 'item' &&
    !isStep(statement) &&
    names.length === 1 &&
    addedWords(statement).length === 0 &&
    !/\b(?:must|never|not|only|when|update)\b/i.test(block.leadIn?.text ?? '')
  )
}

function hitFor(section: Section, own: Statement[], found: Statement[], why: string, audited: Audited, canCut = true): Hit {
  const trees = section.blocks.filter(
    block => block.kind === 'fence' && own.every(statement => statement.block !== block || found.includes(statement)),
  )
  const blocks = canCut ? [...removableBlocks(own, statement => found.includes(statement)), ...trees] : []
  return {
    line: section.line,
    span: spanOver(section.blocks),
    reason: `${titleOf(section)} ${why}`,
    fixes: offer('cut those lines', removingBlocks(audited, blocks)),
  }
}
