import { wordsOf } from '../../markdown/words.js'
import { type CheckedClaim, isContradicted } from '../../model/claim.js'
import type { MemoryFile } from '../../model/source.js'
import type { Snapshot } from '../../repo/types.js'
import { groupBy, unique } from '../../support/collections.js'
import { isProse, statementsOf, wordingOf } from '../prose/statements.js'
import { ANTI_PATTERNS } from '../score/anti-patterns.js'
import { isGrounded, type Verdicts, verdictsOn, weigh } from '../score/grounding/index.js'
import { STRENGTH } from '../score/grounding/ground.js'
import { ownTermsOf } from '../score/grounding/support.js'
import type { Assessed } from '../score/judgement.js'
import type { Weighed } from '../score/types.js'
import { type Earlier, earlierOf } from './earlier.js'
import { isProseInFence, unjudgedLines } from './unjudged.js'

/** What one statement earns. The empty term stands for naming the subject at all. */
export interface Credit {
  subject: string
  terms: Map<string, number>
}

/** What one file adds to the reward, before it is compared with the others. */
export interface Ledger {
  credits: Credit[]
  /** For what is false, and for new text. */
  cost: number
  /** For the length and the waste of text that has stood for a while. */
  oldCost: number
}

export interface LedgerInput {
  file: MemoryFile
  claims: CheckedClaim[]
  /** The claims of the list that `hiddenNamesIn` gives. They can only cost. */
  hidden: CheckedClaim[]
  assessed: Assessed[]
  snapshot: Snapshot
  /** The paths of all memory files, which cannot vouch for each other. */
  memoryPaths: ReadonlySet<string>
}

const COST_OF_FALSEHOOD = 4
/** Every word takes room in the agent's context. Waste that has stood for a while is likelier to be truth that memd cannot see. */
const COST_PER_WORD = { plain: 0.007, loose: 0.015, oldWaste: 0.01, waste: 0.03 }
/** So that waste is no cheaper in small pieces. */
const LEAST_WASTED_WORDS = 8
const WORTH_OF_NAME = 0.3
/** In one statement, so that a heap of real names earns little. */
const MOST_NAMES = 3
const LEAST_WORTH_OF_USEFUL_TERM = 0.5
/** A shorter statement, such as "Run it", can be needed twice. */
const LEAST_COPIED_WORDS = 3

export async function ledgerOf({ file, claims, hidden, assessed, snapshot, memoryPaths }: LedgerInput): Promise<Ledger> {
  const setting = { snapshot, memoryPaths, claimsOf: () => claims, assessedIn: () => assessed }
  const [statements, earlier] = await Promise.all([weigh(statementsOf(file, claims), [], setting), earlierOf(file, snapshot)])
  const falseNames = unique([...claims, ...hidden].filter(claim => isContradicted(claim) || claim.suspect).map(claim => claim.anchor))
  const falseReadings = assessed.filter(({ verdict }) => verdict === 'false')
  const flawed = new Set(ANTI_PATTERNS.flatMap(pattern => pattern.foundIn(statements)))
  const copies = copiesIn(statements)

  const ledger: Ledger = { credits: [], cost: COST_OF_FALSEHOOD * (falseNames.length + falseReadings.length), oldCost: 0 }
  for (const statement of statements) {
    const verdicts = verdictsOn(statement, assessed)
    const isOld = earlier.isOld(statement) && !copies.has(statement)
    const isWaste = copies.has(statement) || flawed.has(statement) || isDoubted(statement, verdicts, falseNames, earlier)
    if (!isWaste) ledger.credits.push(...creditsOf(statement, verdicts))
    const asWaste = isOld && !flawed.has(statement) ? 'oldWaste' : 'waste'
    const otherwise = !isOld && isLoose(statement) ? 'loose' : 'plain'
    ledger[isOld ? 'oldCost' : 'cost'] += costOf(statement.text, isWaste ? asWaste : otherwise)
  }
  for (const { text, isLabel } of unjudgedLines(file.document, statements)) {
    const isOld = earlier.oldText.includes(text)
    ledger[isOld ? 'oldCost' : 'cost'] += costOf(text, isLabel ? 'plain' : isOld ? 'oldWaste' : 'waste')
  }
  return ledger
}

function costOf(text: string, kind: keyof typeof COST_PER_WORD): number {
  return COST_PER_WORD[kind] * Math.max(wordsOf(text).length, kind === 'plain' || kind === 'loose' ? 0 : LEAST_WASTED_WORDS)
}

/** It names nothing, and nothing bears it out. */
function isLoose(statement: Weighed): boolean {
  return isProse(statement) && !isGrounded(statement) && statement.code.length + statement.claims.length === 0
}

function copiesIn(statements: Weighed[]): Set<Weighed> {
  const long = statements.filter(({ content, code }) => content.length + code.length >= LEAST_COPIED_WORDS)
  return new Set([...groupBy(long, wordingOf).values()].flatMap(alike => alike.slice(1)))
}

function isDoubted(statement: Weighed, verdicts: Verdicts, falseNames: string[], earlier: Earlier): boolean {
  const { claims, text, grounding } = statement
  if (grounding === 'ungrounded' || isProseInFence(statement) || claims.some(claim => claim.suspect)) return true
  if (claims.length === 0 && falseNames.some(name => text.includes(name))) return true
  return !verdicts.has('true') && earlier.reverses(statement)
}

function creditsOf(statement: Weighed, verdicts: Verdicts): Credit[] {
  const { support, invocations } = statement
  const named = support.strength >= STRENGTH.inContext ? [support.subject, ...(support.others ?? [])].slice(0, MOST_NAMES) : []
  const bare = [
    ...invocations.map(({ name }) => name),
    ...(statement.grounding === 'topical' || statement.code.length === 0 ? [] : named),
  ].map(subject => ({ subject, terms: new Map([['', WORTH_OF_NAME]]) }))
  if (!isGrounded(statement)) return bare
  const terms = new Map(support.borne)
  if (statement.grounding === 'anchored') terms.set('', WORTH_OF_NAME)
  for (const term of verdicts.has('useful') ? ownTermsOf(statement) : [])
    terms.set(term, Math.max(LEAST_WORTH_OF_USEFUL_TERM, terms.get(term) ?? 0))
  return [...bare, { subject: support.subject, terms }]
}
