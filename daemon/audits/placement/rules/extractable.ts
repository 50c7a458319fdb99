import { isTreeListing } from '../../../claims/tree-listing.js'
import type { Block } from '../../../model/document.js'
import { sum } from '../../../support/collections.js'
import { extracting } from '../extraction.js'
import { offer } from '../fixes.js'
import { lineCountOf, outermost, titleOf, tokensOf, topicsOf, within } from '../sections.js'
import type { Hit, Rule } from '../types.js'

const LEAST_LINES = 30
const LEAST_SHARE = 0.5
const POINTER_TOKENS = 30

export const extractable: Rule = {
  id: 'M',
  group: 'Density',
  severity: 'JUDGMENT',
  yieldsTo: ['A', 'B', 'C', 'J', 'O'],
  async check(audited) {
    const { document } = audited.file
    const candidates = topicsOf(document).flatMap(section => {
      const lookUp = sum(within(section, document.blocks).filter(isLookUp).map(block => lineCountOf(document, block.outer)))
      const lines = lineCountOf(document, section)
      return lookUp >= LEAST_LINES && lookUp >= lines * LEAST_SHARE && lines < document.lineCount * 0.8 ? [{ section, lookUp }] : []
    })
    const hits: Hit[] = []
    for (const { section, lookUp } of outermost(candidates)) {
      hits.push({
        line: section.line,
        span: section,
        reason: `${titleOf(section)} has ${lookUp} lines of samples and tables, which an agent could look up when it needs them`,
        tokensSaved: Math.max(0, tokensOf(document, section) - POINTER_TOKENS),
        fixes: offer('extract it to a reference, and leave a pointer', await extracting(audited, section, 'reference')),
      })
    }
    return hits
  },
}

/** Commands and maps of the code are for every day, so they do not count. */
function isLookUp(block: Block): boolean {
  if (block.kind === 'row') return !/`[^`]*\/[^`]*`/.test(block.text)
  return block.kind === 'fence' && !/^(?:(?:ba|z)?sh|shell|console)$/.test(block.lang ?? '') && !isTreeListing(block) && !/^claude_md:/m.test(block.text)
}
