import { setImmediate } from 'node:timers/promises'
import { holds } from '../../markdown/inlines.js'
import type { CheckedClaim } from '../../model/claim.js'
import type { Inline } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import type { Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { isBoilerplate, isEmptyAdvice, tellsOfIncident } from '../prose/signals.js'
import { isProse, isProven, type Statement, wordingOf } from '../prose/statements.js'
import { contentOf, hasGrammar, readsAsProse } from '../../markdown/words.js'
import type { Assessed } from './judgement.js'
import type { Runnable, Weighed } from './types.js'

const IDENTIFIER = /^@?([A-Za-z_$][\w$]{2,}(?:\.[A-Za-z_$][\w$]*)*)(?:\(\))?$/
/** A path, call or command that is not in a code span. */
const LOOKS_LIKE_CODE =
  /\w\/|\w\.[a-z]{1,4}\b(?!\.)|\w\(\)|\b(?:npm|npx|pnpm|yarn|bun|cargo|uv|poetry) (?:run \w|\w+[:-]\w)|\brun (?:make|just) \w/i
/** The daemon has saved files to answer meanwhile. */
const PATHS_PER_TURN = 1000
const LEAST_CONTENT = 4
/** Shorter prose, such as "run the tests", is rightly said of another folder's command or file. */
const LEAST_INHERITED_CONTENT = 4

/**
 * Decides which statements may earn points. `earlier` are those of the files that load ahead of this one.
 * Repetition is judged without code spans, so that swapping one name for another does not make a sentence new.
 */
export async function weigh(
  statements: Runnable[],
  earlier: Statement[],
  snapshot: Snapshot | undefined,
  assessedIn: (file: MemoryFile) => Assessed[],
): Promise<Weighed[]> {
  const verdictsOn = ({ file, start, end }: Statement): Assessed['verdict'][] =>
    assessedIn(file).flatMap(span => (span.start < end && start < span.end ? [span.verdict] : []))
  const said = new Set(earlier.filter(statement => statement.content.length >= LEAST_INHERITED_CONTENT).map(gistOf))
  const inherited = new Set(earlier.map(wordingOf))
  const isCopied = (statement: Runnable): boolean =>
    statement.commands.length === 0 && !statement.claims.some(claim => claim.type === 'PATH') && inherited.has(wordingOf(statement))

  async function groundingOf(statement: Runnable): Promise<Weighed['grounding']> {
    const { claims, code, content, prose } = statement
    // No code can stand behind the user's own file, so there a reader's word takes its place.
    if (!snapshot && verdictsOn(statement).includes('useful') && !isIdle(statement)) return 'anchored'
    if (claims.some(isInDoubt) || !readsAsProse(prose) || isIdle(statement)) return 'none'
    if (claims.some(isProven) || statement.commands.length > 0) return 'anchored'
    if (!isProse(statement)) return 'none'
    if (!snapshot) return content.length >= LEAST_CONTENT ? 'topical' : 'none'
    if (claims.some(claim => claim.modality === 'requires-present')) return 'none'
    if ((await Promise.all(code.map(span => isKnownName(span, statement, snapshot)))).includes(true)) return 'anchored'
    const isPlain = code.length === 0 && claims.length === 0 && !LOOKS_LIKE_CODE.test(prose) && hasGrammar(prose)
    if (!isPlain || content.length < LEAST_CONTENT) return 'none'
    const vocabulary = await snapshot.memo('score vocabulary', files => vocabularyOf(files.filesUnder('')))
    return content.some(word => vocabulary.has(word)) ? 'topical' : 'none'
  }

  // All at once, so that the names which they look up share one scan of the code.
  return Promise.all(
    statements.map(async statement => {
      const gist = gistOf(statement)
      const repeated = gist !== '' && (said.has(gist) || isCopied(statement))
      said.add(gist)
      const isRejected = verdictsOn(statement).some(verdict => verdict !== 'useful')
      return { ...statement, repeated, isRejected, grounding: repeated || isRejected ? 'none' : await groundingOf(statement) }
    }),
  )
}

/** One real name must not carry an invented one with it. A symbol that memd cannot find may be a dependency's, so it is let pass. */
function isInDoubt({ verdict, type, modality }: CheckedClaim): boolean {
  if (verdict === 'CONTRADICTED') return true
  return verdict !== 'CONFIRMED' && modality === 'requires-present' && (type === 'PATH' || type === 'SCRIPT')
}

function gistOf(statement: Statement): string {
  return statement.content.toSorted().join(' ')
}

function isIdle(statement: Statement): boolean {
  return isEmptyAdvice(statement) || tellsOfIncident(statement) || isBoilerplate(statement)
}

/** The words in the names of files and folders. Markdown is left out, or a memory file could vouch for itself. */
async function vocabularyOf(paths: string[]): Promise<Set<string>> {
  const words = new Set<string>()
  for (let start = 0; start < paths.length; start += PATHS_PER_TURN) {
    const some = paths.slice(start, start + PATHS_PER_TURN).filter(path => !path.endsWith('.md'))
    for (const word of unique(some.flatMap(path => path.replace(/\.\w+$/, '').split('/'))).flatMap(contentOf)) words.add(word)
    await setImmediate()
  }
  return words
}

/** Verification passes over a name that the reader is told to avoid, but the code can still show that it is real. */
async function isKnownName(span: Inline, { claims }: Statement, snapshot: Snapshot): Promise<boolean> {
  const name = IDENTIFIER.exec(span.value)?.[1]
  if (!name || claims.some(claim => claim.type === 'PATH' && holds(span, claim.start))) return false
  return (await Promise.all(name.split('.').map(part => snapshot.mentions(part)))).every(places => places.length > 0)
}
