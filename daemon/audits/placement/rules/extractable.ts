import type { Block, Section } from '../../../model/document.js'
import { sum } from '../../../support/collections.js'
import { isConstraint } from '../../prose/signals.js'
import { extracting, loadsUnasked } from '../extraction.js'
import { offer } from '../fixes.js'
import { isFolderTopic, isSampleCode, lineCountOf, outermost, titleOf, tokensOf, topicsOf, within } from '../sections.js'
import type { Audited, Hit, Rule } from '../types.js'

const LEAST_LINES = 30
const LEAST_SHARE = 0.5
/** A section this large is what the file is about. */
const MOST_OF_FILE = 0.7
const LEAST_RULES = 2
const RULES_TITLE = /\b(?:conventions?|rules?|standards?|style|guidelines?|architecture)\b/i
const POINTER_TOKENS = 30
const CONTRAST = /[✅❌]|^\s*(?:\/\/|#|<!--|--|\*\*)\s*(?:good|bad|wrong|correct|incorrect|avoid|don't)\b/im

export const extractable: Rule = {
  id: 'M',
  group: 'Density',
  severity: 'JUDGMENT',
  appliesTo: loadsUnasked,
  settledBy: 'density',
  yieldsTo: ['A', 'B', 'C', 'J', 'O'],
  async check(audited) {
    const { document } = audited.file
    const candidates = topicsOf(document).flatMap(section => {
      const lookUp = sum(
        within(section, document.blocks)
          .filter(isLookUp)
          .map(block => lineCountOf(document, block.outer)),
      )
      const lines = lineCountOf(document, section)
      const isBulky = lookUp >= LEAST_LINES && lookUp >= lines * LEAST_SHARE && lines < document.lineCount * MOST_OF_FILE
      return isBulky && !holdsRules(section, audited) && !isFolderTopic(section, audited.file.scope) ? [{ section, lookUp }] : []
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

/** An agent does not look up a rule that it has never heard of. */
function holdsRules(section: Section, { statements }: Audited): boolean {
  const rules = within(section, statements).filter(statement => statement.block.kind !== 'row' && isConstraint(statement))
  return rules.length >= LEAST_RULES || RULES_TITLE.test(section.title)
}

/** Commands and maps of the code are for every day, and a right way shown beside a wrong one is a rule, so they do not count. */
function isLookUp(block: Block): boolean {
  if (block.kind === 'row') return !/`[^`]*\/[^`]*`/.test(block.text)
  if (CONTRAST.test(block.text) || CONTRAST.test(block.leadIn?.text ?? '')) return false
  return isSampleCode(block) && !/^(?:(?:ba|z)?sh|shell|console|mermaid)$/.test(block.lang ?? '')
}
