import { MemdError } from '../../support/errors.js'
import { escapeRegExp } from '../../support/text.js'
import { relationOf } from '../../markdown/similarity.js'
import { type Statement, statementOf } from '../../markdown/statement.js'
import { sharedTerms, termsOf } from '../../markdown/terms.js'
import { isWorkaround } from './entries.js'
import type { Entry, Suspicion } from './types.js'

/** What the user has told memd, in a directed audit. */
export interface Context {
  text: string
  statement: Statement
  keywords: Set<string>
  /** What the statement says is no more, and what took its place. */
  change?: { old: string; next?: string }
}

const NAME = String.raw`.+?`
const END = String.raw`(?=$|[,;]|\.(?:\s|$)| (?:for|in|because|last|this|today|yesterday|now|anymore|any more)\b)`
const CHANGES = [
  `\\bfrom (?<old>${NAME}) to (?<next>${NAME})`,
  `\\bto (?<next>${NAME}) from (?<old>${NAME})`,
  `^(?<old>${NAME}) (?:was|is|were|are|has been|got) (?:replaced (?:by|with)|renamed to|moved to|now called) (?<next>${NAME})`,
  `\\b(?:replaced|swapped|renamed|moved) (?<old>${NAME}) (?:with|by|for|to) (?<next>${NAME})`,
  `(?<next>\\S+?)(?: now)?(?: instead of| rather than| replaced| replaces|, not) (?<old>${NAME})`,
  `\\b(?:no longer|stopped|do not|don't) (?:use|uses|using|have|need|run) (?<old>${NAME})`,
  `^(?<old>${NAME}) (?:was|is|were|are|has been) (?:removed|deleted|dropped|gone|retired|no longer \\w+)`,
  `\\b(?:removed|deleted|dropped|retired|got rid of) (?<old>${NAME})`,
].map(pattern => new RegExp(pattern + END, 'i'))
const WORDS_OF_CHANGE = termsOf(
  'move switch migrate replace swap rename change remove retire stop longer rid gone anymore more today yesterday last week',
)
const TELLS_OF_PAST = /\b(?:moved|migrated|switched|replaced|renamed|removed|dropped|no longer|formerly|used to)\b/i

export function contextOf(text: string): Context {
  const statement = statementOf(text)
  const keywords = new Set([...statement.terms].filter(term => !WORDS_OF_CHANGE.has(term)))
  if (keywords.size === 0)
    throw new MemdError(`"${text}" has no keyword to look for; say more, as in: memd ltm we moved from SQLite to Postgres`)
  const groups = CHANGES.map(pattern => pattern.exec(text.trim())?.groups).find(Boolean)
  const bare = (name: string): string => name.replace(/^(?:the|our|using) /i, '').replaceAll('`', '')
  return { text, statement, keywords, change: groups?.old ? { old: bare(groups.old), next: groups.next && bare(groups.next) } : undefined }
}

export function isRelated(entry: Entry, { keywords }: Context): boolean {
  // A keyword also finds the names that it is part of: `sqlite` finds `sqlite3` and `db/sqlite.ts`.
  const parts = termsOf(entry.text.replace(/(?<=\p{L})[\d_./-]+/gu, ' '))
  return sharedTerms(keywords, entry.statement.terms).length > 0 || sharedTerms(keywords, parts).length > 0
}

/** Memd cannot check the statement itself, so what follows from it is left to the user's judgment. */
export function checkAgainst(context: Context, entry: Entry): Suspicion[] {
  const suspicion = stillSaysOld(context, entry) ?? statesOtherValue(context, entry) ?? opposes(context, entry)
  const evidence = [{ text: `you said: ${context.text}`, direct: false }]
  return suspicion ? [{ ...suspicion, entry, evidence, facts: [context.text], judgment: true }] : []
}

type Verdict = Pick<Suspicion, 'category' | 'reason' | 'corrected'> | undefined

function stillSaysOld({ change, keywords }: Context, entry: Entry): Verdict {
  if (!change) return undefined
  const { old, next } = change
  const mentions = (name: string): RegExp => new RegExp(`(?<![\\w./-])${escapeRegExp(name)}(?![\\w/-]|\\.\\w)`, 'gi')
  const oldTerms = termsOf(old)
  const knowsAlready =
    (next !== undefined && mentions(next).test(entry.text) && !entry.statement.rejected.size) || TELLS_OF_PAST.test(entry.text)
  if (!mentions(old).test(entry.text) || knowsAlready || sharedTerms(oldTerms, entry.statement.rejected).length > 0) return undefined
  // A bare number is the old value only where the entry is about the same thing.
  if (/^\d/.test(old) && sharedTerms(keywords, entry.statement.terms).every(term => oldTerms.has(term))) return undefined
  const category = isWorkaround(entry) ? 'superseded' : next === undefined ? 'outdated' : 'incorrect'
  if (next === undefined) return { category, reason: `speaks of ${old}, which is gone` }
  // What was wrong with the old thing need not be wrong with the new.
  const corrected = category === 'superseded' || mentions(next).test(entry.text) ? undefined : entry.text.replace(mentions(old), () => next)
  return { category, reason: `speaks of ${old}, which is now ${next}`, corrected }
}

function statesOtherValue({ statement, keywords }: Context, entry: Entry): Verdict {
  const numbersIn = ({ tokens }: Statement): string[] => tokens.filter(token => token.kind === 'number').map(token => token.word)
  const [[value, ...more], [stated, ...others]] = [numbersIn(statement), numbersIn(entry.statement)]
  if (value === undefined || stated === undefined || more.length + others.length > 0 || value === stated) return undefined
  const topic = [...keywords].filter(term => !/^\d/.test(term))
  if (topic.length === 0 || !topic.every(term => entry.statement.terms.has(term))) return undefined
  const corrected = entry.text.replace(new RegExp(`(?<![\\w.])${escapeRegExp(stated)}(?!\\d)`), () => value)
  return { category: 'incorrect', reason: `says ${stated}, which is now ${value}`, corrected }
}

function opposes({ statement, text }: Context, entry: Entry): Verdict {
  return relationOf(statement, entry.statement) === 'opposite'
    ? { category: 'contradicted', reason: `opposed by "${text}"`, corrected: text }
    : undefined
}
