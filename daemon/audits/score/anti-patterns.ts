import type { Span } from '../../model/document.js'
import { searchTermsOf, tellingTermsOf } from '../../markdown/search-terms.js'
import { groupBy, unique } from '../../support/collections.js'
import { fillersIn, givesReason, isCommonplace, isConstraint, isDirective, isGeneric, saysWhen, tellsOfIncident } from '../prose/signals.js'
import { isProse, type Statement } from '../prose/statements.js'
import { contentOf, isLeadIn } from '../../markdown/words.js'
import type { AntiPatternName, CriterionName, Weighed } from './types.js'

export interface AntiPattern {
  name: AntiPatternName
  label: string
  /** It takes one step from this criterion. */
  costs: CriterionName
  foundIn(statements: Weighed[]): Weighed[]
  /** From how many such statements on it costs. */
  limitFor(found: Weighed[]): number
}

const EMPTY_WORDS = contentOf(
  'file folder directory contains holds defines function class method component code related various main implementation called named',
)
const EMPTY_TERMS = new Set(
  searchTermsOf('function method class component module type helper returns handles manages provides represents responsible given'),
)
const CONVENTIONAL_FILE =
  /^(?:\.\/)?(?:(?:package|composer|tsconfig)\.json|(?:cargo|pyproject)\.toml|pom\.xml|go\.(?:mod|sum)|gemfile|requirements\.txt|\.gitignore|(?:readme|licen[cs]e|changelog)(?:\.\w+)?|[\w-]+[.-]lock(?:\.\w+)?)$/i
const OF_CONVENTIONS = new Set(
  searchTermsOf(`list declare define describe hold contain specify track record pin lock project package module dependency script metadata manifest
  configuration setting option version compiler typescript git ignore ignored exclude readme overview introduction documentation license term change history s`),
)
const MOST_ADDED_TO_NAME = 2
const LONGEST_SENTENCE = 60
const LONG_PARAGRAPH = 25
const OF_ARCHITECTURE =
  /\b(?:architectur|layer|component|modul|service|system|abstraction|concern|coupl|decoupl|scalab|maintainab|extensib|flexib|responsibilit|design|pattern)/gi

export const ANTI_PATTERNS: AntiPattern[] = [
  {
    name: 'restates-code',
    label: 'restates what the code says',
    costs: 'patterns',
    foundIn: statements =>
      statements.filter(statement => spellsOutName(statement) || restatesCode(statement) || explainsConvention(statement)),
    // A map of the folders has some whose names say it all.
    limitFor: found => (found.some(spellsOutName) ? 1 : 3),
  },
  {
    name: 'generic-advice',
    label: 'generic advice',
    costs: 'actionability',
    foundIn: statements => statements.filter(statement => isGeneric(statement) || isCommonplace(statement)),
    limitFor: () => 1,
  },
  {
    name: 'one-off-incident',
    label: 'a one-off incident made a rule',
    costs: 'patterns',
    foundIn: statements => statements.filter(tellsOfIncident),
    limitFor: () => 1,
  },
  {
    name: 'wordy-prose',
    label: 'wordy prose',
    costs: 'conciseness',
    foundIn: statements => {
      const airy = new Set([...groupBy(statements, ({ block }) => block).values()].filter(namesNothing).map(([first]) => first))
      return statements.filter(statement => airy.has(statement) || isWordy(statement))
    },
    limitFor: found => (found.every(isWordy) ? 2 : 1),
  },
]

/** The words that a statement adds to the names in it. */
export function addedWords({ content, claims, code }: Statement): string[] {
  const names = contentOf([...claims.map(claim => claim.anchor), ...code.map(span => span.value)].join(' '))
  const echoes = (word: string): boolean => names.some(name => name === word || (name.length >= 3 && word.startsWith(name)))
  return content.filter(word => !echoes(word) && !EMPTY_WORDS.includes(word))
}

/** A sentence whose verb is the name over again: "The `parse` function in a.js parses arguments". */
function spellsOutName(statement: Statement): boolean {
  const { code, text, prose, start, file } = statement
  const [name] = code
  if (!name || !isProse(statement) || /\s/.test(name.value) || !isSubjectOf(statement, name) || isDirective(statement)) return false
  const places = /\b(?:in|of|from) \S*\w[./]\w\S*/g
  const verb = /^\s*(?:\w+ )?(?:in \S+ )?(?:is (?:used|responsible) (?:to|for) (\w+)|(\w+s)\b)/.exec(
    file.document.text.slice(name.end, start + text.length),
  )
  if (!verb || givesReason(statement) || saysWhen(statement) || /\d/.test(prose) || code.length > 2) return false
  const inName = new Set(searchTermsOf(name.value))
  const terms = unique(tellingTermsOf(prose.replace(places, ''))).filter(term => !EMPTY_TERMS.has(term))
  const added = terms.filter(term => !inName.has(term))
  const echoes = searchTermsOf(verb[1] ?? verb[2] ?? '').some(term => inName.has(term))
  return echoes ? added.length <= MOST_ADDED_TO_NAME : added.length === 0 && terms.length > 0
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

/** A few words on a file that has the same job in every project: "`package.json`: dependencies and scripts". */
function explainsConvention(statement: Statement): boolean {
  const { claims, code, content } = statement
  const [name] = claims
  if (!name || claims.length > 1 || code.length > 1 || !CONVENTIONAL_FILE.test(name.anchor) || !isSubjectOf(statement, name)) return false
  return content.length > 0 && tellingTermsOf(statement.prose).every(term => OF_CONVENTIONS.has(term)) && !isDirective(statement)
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

/** A paragraph on the design at large, from which nobody could find one of its parts. */
function namesNothing(sentences: Weighed[]): boolean {
  const block = sentences[0]?.block
  if (block?.kind !== 'paragraph' || block.inlines.some(({ kind }) => kind !== 'comment') || isLeadIn(block.text)) return false
  if (sentences.some(({ claims }) => claims.length > 0) || sentences.some(isConstraint)) return false
  const prose = sentences.map(sentence => sentence.prose).join(' ')
  const properNames = prose.match(/(?<![.!?:] |^)\b\p{Lu}\p{L}+/gu) ?? []
  const abstractions = unique(`${block.section.title} ${prose}`.toLowerCase().match(OF_ARCHITECTURE) ?? [])
  return prose.split(' ').length >= LONG_PARAGRAPH && abstractions.length >= 2 && properNames.length < 2
}
