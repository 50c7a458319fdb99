import type { CheckedClaim } from '../../../model/claim.js'
import { isContradicted } from '../../../model/claim.js'
import type { MemoryFile } from '../../../model/source.js'
import type { Snapshot } from '../../../repo/types.js'
import { groupBy } from '../../../support/collections.js'
import { type Statement, wordingOf } from '../../prose/statements.js'
import { withCommands } from '../invocations.js'
import type { Assessed } from '../judgement.js'
import type { Grounding, Runnable, Weighed } from '../types.js'
import type { Library } from './evidence.js'
import { ground, type Grounded, isIdle } from './ground.js'
import { namesIn } from './names.js'
import { groundPersonal } from './personal.js'
import { NO_SUPPORT } from './support.js'

export interface Setting {
  /** Undefined for the user's own files. */
  snapshot?: Snapshot
  memoryPaths: ReadonlySet<string>
  claimsOf(file: MemoryFile): CheckedClaim[]
  assessedIn(file: MemoryFile): Assessed[]
}

/** What a reader has said of one statement. */
export type Verdicts = Set<Assessed['verdict']>

/** Shorter prose, such as "run the tests", is rightly said of another folder's command or file. */
const LEAST_INHERITED_CONTENT = 4

export function isGrounded({ grounding }: Pick<Weighed, 'grounding'>): boolean {
  return grounding === 'anchored' || grounding === 'topical'
}

/**
 * Decides which statements may earn points. `earlier` are those of the files that load ahead of this one.
 * Repetition is judged without code spans, so that swapping one name for another does not make a sentence new.
 */
export async function weigh(statements: Statement[], earlier: Statement[], setting: Setting): Promise<Weighed[]> {
  const { snapshot, memoryPaths } = setting
  const library = snapshot && { files: snapshot, index: await snapshot.words(memoryPaths), memoryPaths }
  // These are copies, and are filled in step by step, since V8 is slow to add keys after a spread.
  const byFile = groupBy(await withCommands(statements, snapshot), statement => statement.file)
  const grounded = await Promise.all([...byFile].map(([file, own]) => groundAll(own, setting.claimsOf(file), library)))

  const said = new Set(earlier.filter(statement => statement.content.length >= LEAST_INHERITED_CONTENT).map(gistOf))
  const inherited = new Set(earlier.map(wordingOf))
  const isCopied = (statement: Runnable): boolean =>
    statement.invocations.length === 0 && !statement.claims.some(claim => claim.type === 'PATH') && inherited.has(wordingOf(statement))
  return grounded.flat().map(statement => {
    const gist = gistOf(statement)
    const repeated = gist !== '' && (said.has(gist) || isCopied(statement))
    said.add(gist)
    const verdicts = verdictsOn(statement, setting.assessedIn(statement.file))
    const isRejected = verdicts.has('false') || verdicts.has('useless')
    const grounding = isRejected ? 'ungrounded' : afterReading(statement, verdicts, !snapshot)
    return Object.assign(statement, { repeated, isRejected, grounding: repeated && isGrounded({ grounding }) ? 'unclear' : grounding })
  })
}

export function verdictsOn({ start, end }: Statement, assessed: Assessed[]): Verdicts {
  return new Set(assessed.filter(span => span.start < end && start < span.end).map(span => span.verdict))
}

async function groundAll(statements: Runnable[], claims: CheckedClaim[], library?: Library): Promise<(Runnable & Grounded)[]> {
  if (!library) return statements.map(statement => ({ ...statement, grounding: groundPersonal(statement), support: NO_SUPPORT }))
  return Promise.all(
    namesIn(statements, claims).map(async names => Object.assign(names.statement, await ground(names.statement, names, library))),
  )
}

/** A reader's word counts for more than the words that a statement shares with the code. */
function afterReading(statement: Runnable & Grounded, verdicts: Verdicts, isPersonal: boolean): Grounding {
  const { grounding, claims, content } = statement
  if (verdicts.size === 0 || content.length === 0 || claims.some(isContradicted) || isIdle(statement)) return grounding
  if (verdicts.has('unknown')) return isGrounded(statement) ? 'unclear' : grounding
  const isTrue = verdicts.has('true') || verdicts.has('incomplete')
  if (!verdicts.has('useful')) return isTrue && grounding === 'ungrounded' ? 'unclear' : grounding
  if (isTrue || isPersonal) return 'anchored'
  // A rule of the house is neither true nor false.
  return verdicts.has('opinion') && grounding !== 'anchored' ? 'topical' : grounding
}

function gistOf(statement: Statement): string {
  return statement.content.toSorted().join(' ')
}
