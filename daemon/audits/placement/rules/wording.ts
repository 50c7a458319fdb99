import { isSafety } from '../../prose/cuts.js'
import { givesReason, isBoilerplate, isGeneric, isVague } from '../../prose/signals.js'
import { isProse, type Statement } from '../../prose/statements.js'
import { excerpt } from '../../../markdown/words.js'
import { formatterOf, isFormattingRule } from '../low-value.js'
import type { Audited, Rule } from '../types.js'

const BAN_ON_A_MEANS = /^\W*(?:never|do not|don['’]t|avoid) (?:use|using|call|calling|import|importing)\b/i
const ALTERNATIVE = /\b(?:instead|rather|prefer|use|unless|except|only|without)\b|[;—–:(]| - /i
const PERSONA =
  /^\W*(?:you are|you're|act as|behave like) an? (?:[\w-]+,? ){0,6}(?:expert|senior|engineer|developer|programmer|architect|assistant|specialist)\b/i

/** The hygiene checks that one sentence can fail. */
export const WORDING_RULES: Rule[] = [
  sentenceRule('H-4', 'a ban with no alternative', isBareBan),
  sentenceRule('H-5', 'persona text', statement => PERSONA.test(statement.prose)),
  sentenceRule('H-6', 'generic advice', isGeneric),
  sentenceRule('H-7', 'a vague warning', isVague),
  sentenceRule(
    'H-8',
    'a rule that a linter can enforce',
    async (statement, { file, site }) => isFormattingRule(statement) && Boolean(await formatterOf(file.scope, site.snapshot)),
  ),
  sentenceRule('H-10', 'text left over from /init', isBoilerplate),
]

function sentenceRule(id: string, label: string, fails: (statement: Statement, audited: Audited) => boolean | Promise<boolean>): Rule {
  return {
    id,
    row: 'F',
    group: 'Hygiene',
    severity: 'INFO',
    alsoFor: ['rule'],
    async check(audited) {
      const failing: Statement[] = []
      for (const statement of audited.statements.filter(isProse)) if (await fails(statement, audited)) failing.push(statement)
      return failing.map(statement => ({ line: statement.line, span: statement, reason: `${label}: "${excerpt(statement.text)}"` }))
    },
  }
}

/** Bans on an act ("never force-push") need no alternative, so only bans on a means count. */
function isBareBan(statement: Statement, { statements }: Audited): boolean {
  const ban = BAN_ON_A_MEANS.exec(statement.prose)
  if (!ban || isSafety(statement) || givesReason(statement) || ALTERNATIVE.test(statement.prose.slice(ban[0].length))) return false
  const at = statements.indexOf(statement)
  const neighbours = [statements[at - 1], statements[at + 1]].filter(other => other?.block.section === statement.block.section)
  return !neighbours.some(
    other => other && !BAN_ON_A_MEANS.test(other.prose) && /\b(?:instead|prefer|use[sd]?|always)\b/i.test(other.prose),
  )
}
