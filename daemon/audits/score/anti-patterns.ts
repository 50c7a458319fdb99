import type { Span } from '../../model/document.js'
import { fillersIn, isGeneric, tellsOfIncident } from '../prose/signals.js'
import type { Statement } from '../prose/statements.js'
import { contentOf, isLeadIn } from '../../markdown/words.js'
import type { AntiPatternName, CriterionName } from './types.js'

export interface AntiPattern {
  name: AntiPatternName
  label: string
  /** It takes one step from this criterion once `limit` statements show it. */
  costs: CriterionName
  limit: number
  shows(statement: Statement): boolean
}

const EMPTY_WORDS = contentOf(
  'file folder directory contains holds defines function class method component code related various main implementation called named',
)
const LONGEST_SENTENCE = 60

export const ANTI_PATTERNS: AntiPattern[] = [
  { name: 'restates-code', label: 'restates what the code says', costs: 'patterns', limit: 3, shows: restatesCode },
  { name: 'generic-advice', label: 'generic advice', costs: 'actionability', limit: 1, shows: isGeneric },
  { name: 'one-off-incident', label: 'a one-off incident made a rule', costs: 'patterns', limit: 1, shows: tellsOfIncident },
  { name: 'wordy-prose', label: 'wordy prose', costs: 'conciseness', limit: 2, shows: isWordy },
]

/** The words that a statement adds to the names in it. */
export function addedWords({ content, claims, code }: Statement): string[] {
  const names = contentOf([...claims.map(claim => claim.anchor), ...code.map(span => span.value)].join(' '))
  const echoes = (word: string): boolean => names.some(name => name === word || (name.length >= 3 && word.startsWith(name)))
  return content.filter(word => !echoes(word) && !EMPTY_WORDS.includes(word))
}

/** A name with a gloss that only spells it out. A terse gloss on a name that does not hold counts too, or a misspelling would lift the cost. */
function restatesCode(statement: Statement): boolean {
  const names = statement.claims.filter(claim => claim.type === 'PATH' || claim.type === 'SYMBOL')
  if (names.length !== 1 || statement.content.length === 0 || statement.claims.some(claim => claim.type === 'SCRIPT')) return false
  if (!names.every(name => isSubjectOf(statement, name))) return false
  const isUnproven = names.some(claim => claim.modality === 'requires-present' && claim.verdict !== 'CONFIRMED')
  const gloss = statement.content.filter(word => !EMPTY_WORDS.includes(word))
  return gloss.length <= 2 && (isUnproven || addedWords(statement).length === 0)
}

/** Not so for a command's argument, a link's target, an import, or the place in which a line says to look. */
function isSubjectOf({ file, start, text }: Statement, name: Span): boolean {
  const before = contentOf(file.document.text.slice(start, name.start))
  return before.every(word => EMPTY_WORDS.includes(word)) && !isLeadIn(text) && !/^@\S+$/.test(text)
}

function isWordy(statement: Statement): boolean {
  const fillers = fillersIn(statement)
  const isLong = statement.block.kind !== 'row' && statement.prose.split(' ').length > LONGEST_SENTENCE
  return isLong || fillers.length > 1 || fillers.some(filler => filler.split(' ').length > 3)
}
