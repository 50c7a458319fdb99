import { identifierTermOf, searchTermsOf } from '../../../markdown/search-terms.js'
import { readsAsProse } from '../../../markdown/words.js'
import type { CheckedClaim } from '../../../model/claim.js'
import type { WordIndex } from '../../../repo/word-index.js'
import { cached, sum } from '../../../support/collections.js'
import { Recent } from '../../../support/recent.js'
import { isBoilerplate, saysNothing, tellsOfIncident } from '../../prose/signals.js'
import { isProse } from '../../prose/statements.js'
import type { Grounding, Runnable, Support } from '../types.js'
import { type Evidence, isMentioned, type Library, nameEvidence, pathEvidence } from './evidence.js'
import type { Name, Names } from './names.js'
import { NO_SUPPORT, ownTermsOf, sharedOut, shareOf, wordValues } from './support.js'
import { taskEvidence } from './task-evidence.js'
import { topicOf } from './topic.js'

export interface Grounded {
  grounding: Grounding
  support: Support
}

/** Fewer words than this stand together somewhere by chance. */
const LEAST_TOPICAL_TERMS = 3

/** Where a statement's strength tips it one way or the other. */
export const STRENGTH = { anchored: 0.05, inContext: 0.2, ungrounded: -0.1, offTopic: -0.6 }
const MOST_PER_PAIRING = 0.3
const PER_ECHO = { command: 0.4, other: 0.25 }
const MOST_KNOWN = 2000

/** The candidates for one file share most of their statements, and each is weighed for the score and for the reward. */
const known = new WeakMap<WordIndex, Recent<string, Promise<Grounded>>>()

/** What the repository alone says of a statement. */
export async function ground(statement: Runnable, { own, around }: Names, library: Library): Promise<Grounded> {
  if (isBoilerplate(statement)) return { grounding: 'unclear', support: NO_SUPPORT }
  const key = JSON.stringify([
    statement.prose,
    isProse(statement),
    [own, around].map(names => names.map(name => [name.text, sourceOf(name)])),
  ])
  const grounded = await cached(known, library.index, () => new Recent(MOST_KNOWN)).obtain(
    key,
    async () => (await byNames(statement, own, library)) ?? withoutNames(statement, around, library),
  )
  if (isIdle(statement)) return { ...grounded, grounding: 'ungrounded' }
  for (const claim of statement.claims.filter(({ verdict }) => verdict !== 'CONFIRMED'))
    if (await isInDoubt(claim, library)) return { ...grounded, grounding: 'ungrounded' }
  return readsAsProse(statement.prose) || grounded.grounding === 'ungrounded' ? grounded : { ...grounded, grounding: 'unclear' }
}

/** It is of no use however true it is. */
export function isIdle(statement: Runnable): boolean {
  return saysNothing(statement) || tellsOfIncident(statement)
}

async function byNames(statement: Runnable, names: Name[], library: Library): Promise<Grounded | undefined> {
  const all = await Promise.all(names.map(async name => ({ name, texts: await evidenceOf(name, library) })))
  const known = all.filter(({ texts }) => texts.length > 0)
  const [first] = known
  if (!first) return undefined
  const weighAgainst = (named: typeof known, terms: string[]): Map<string, number> =>
    wordValues(
      named.map(({ texts }) => texts),
      terms,
      statement,
      library.index,
    )
  const [inNames, spelled] = [
    new Set(names.flatMap(({ text }) => searchTermsOf(text))),
    names.map(({ text }) => text.toLowerCase()).join(' '),
  ]
  const isEcho = (term: string): boolean => inNames.has(term) || (term.length > 3 && spelled.includes(term))
  const terms = ownTermsOf(statement)
  const values = weighAgainst(
    known,
    terms.filter(term => !isEcho(term)),
  )
  const added = values.size
  // That two names belong together is a fact of its own.
  const inFirst = new Set(searchTermsOf(first.name.text))
  for (const { name } of all.filter(other => other !== first)) {
    const [term] = searchTermsOf(name.text)
      .filter(one => !inFirst.has(one))
      .sort((a, b) => shareOf(a, library.index) - shareOf(b, library.index))
    for (const [one, value] of weighAgainst([first], term && statement.content.length > 0 ? [term] : []))
      if (value > 0) values.set(one, Math.min(value, MOST_PER_PAIRING))
  }
  const isAboutMore = [...values.values()].some(value => value > 0)
  // Anyone can say a name again, but a command's name is its purpose more often than not.
  const isCommand = names.some(({ kind }) => kind === 'command')
  for (const term of terms.filter(isEcho).slice(0, 2)) values.set(term, PER_ECHO[isCommand ? 'command' : 'other'])
  const total = sum(values.values())
  const support = {
    strength: total / Math.sqrt(Math.max(1, added)),
    borne: sharedOut(values, total),
    subject: subjectOf(first.name),
    others: known.slice(1).map(({ name }) => subjectOf(name)),
  }
  const isBorne = support.strength >= STRENGTH.anchored && (isAboutMore || isCommand)
  return { grounding: isBorne ? 'anchored' : support.strength < STRENGTH.ungrounded ? 'ungrounded' : 'unclear', support }
}

async function withoutNames(statement: Runnable, around: Name[], library: Library): Promise<Grounded> {
  const inContext = await byNames(statement, around, library)
  if (inContext?.grounding === 'anchored' && inContext.support.borne.size >= 2 && inContext.support.strength >= STRENGTH.inContext)
    return { ...inContext, grounding: 'topical' }
  const terms = ownTermsOf(statement)
  if (terms.length < LEAST_TOPICAL_TERMS || !isProse(statement)) return { grounding: 'unclear', support: NO_SUPPORT }
  const support = topicOf(terms, statement, library.index)
  return { grounding: support.strength >= 0 ? 'topical' : support.strength < STRENGTH.offTopic ? 'ungrounded' : 'unclear', support }
}

async function evidenceOf(name: Name, library: Library): Promise<Evidence[]> {
  if (name.kind === 'command') return taskEvidence(name.invocation, library)
  if (name.kind === 'path') return pathEvidence(name.path, library)
  const mentioned = nameEvidence(name.text, library.index)
  return mentioned.length > 0 || name.definedIn === undefined ? mentioned : pathEvidence(name.definedIn, library)
}

function sourceOf(name: Name): unknown {
  return name.kind === 'command' ? [name.invocation.name, name.invocation.file] : name.kind === 'path' ? name.path : [name.definedIn]
}

function subjectOf(name: Name): string {
  return name.kind === 'command' ? name.invocation.name : name.kind === 'path' ? name.path : name.text
}

/** One real name must not carry an invented one with it. A dependency's symbol or a log's path is let pass if the repository mentions it. */
async function isInDoubt({ verdict, type, modality, anchor, suspect }: CheckedClaim, library: Library): Promise<boolean> {
  if (verdict === 'CONTRADICTED') return true
  if (modality !== 'requires-present') return false
  if (type === 'PATH') return suspect ?? !(await isMentioned(anchor.replace(/^\.\/|\/$/g, ''), library))
  if (type !== 'SYMBOL') return type === 'SCRIPT'
  const terms = (anchor.match(/\w+/g) ?? []).flatMap(token => identifierTermOf(token) ?? [])
  return terms.some(term => library.index.passagesWith(term).length === 0)
}
