import { isBoilerplate, isDirective } from '../../prose/signals.js'
import { isProse, type Statement } from '../../prose/statements.js'
import { defersOn, isTopFile, loadedStatements } from '../top.js'
import type { Rule } from '../types.js'

const INTRODUCTION =
  /\b(?:overview|about|introduction|purpose|what (?:is|this)|stack|technolog\w+|summary|context)\b|^(?:the )?project(?! (?:structure|layout|scope|rules|conventions|set-?up))/i
const DEFINITION =
  /\b(?:is|are|contains|provides|implements) (?:an?|the) (?:[\w./+-]+,? ){0,6}(?:library|framework|app|application|tool|toolkit|cli|service|server|sdk|platform|monorepo|repository|engine|api|system|website|plugin|package|daemon|monolith|extension|integration|game|bot|client|backend|frontend|site|dashboard|project)\b/i
const ELSEWHERE =
  /\bwhat (?:this|the) (?:project|repo\w*|app) (?:is|does)\b|\b(?:project|product) (?:overview|context|description|background)\b/i
const ABOUT_ITSELF = /\b(?:this (?:file|document|guide)|instructions|guidelines|guidance|audience|last[- ]reviewed)\b/i
const OPENING_LINES = 15

export const noIdentity: Rule = {
  id: 'H-1',
  row: 'F',
  group: 'Hygiene',
  severity: 'FAIL',
  appliesTo: isTopFile,
  check(audited) {
    if (defersOn(ELSEWHERE, audited)) return []
    const introduces = loadedStatements(audited).some(
      statement => isProse(statement) && !isBoilerplate(statement) && describesProject(statement),
    )
    return introduces
      ? []
      : [{ line: 1, reason: 'nothing says what the project is and what it is built with; open with 1 to 3 lines that do' }]
  },
}

function describesProject(statement: Statement): boolean {
  const { section } = statement.block
  const isOpening = section.depth === 0 || section === statement.file.document.sections.find(each => each.depth === 1)
  const isEarly = isOpening || statement.line <= OPENING_LINES
  if (DEFINITION.test(statement.prose) && (isEarly || /^\W*(?:this|the) (?:repo|project|codebase|is)/i.test(statement.prose))) return true
  const isStatement = statement.content.length >= 2 && !ABOUT_ITSELF.test(statement.prose) && !/^\W*see\b/i.test(statement.prose)
  return isStatement && ((isOpening && !isDirective(statement)) || INTRODUCTION.test(section.title))
}
