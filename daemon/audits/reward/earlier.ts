import { parseDocument } from '../../markdown/document.js'
import { agreeInSign, relationOf } from '../../markdown/similarity.js'
import { statementOf } from '../../markdown/statement.js'
import { sharedTerms } from '../../markdown/terms.js'
import { wordsOf } from '../../markdown/words.js'
import type { MemoryFile } from '../../model/source.js'
import type { Snapshot } from '../../repo/types.js'
import { unique } from '../../support/collections.js'
import { DAY_MS } from '../../support/dates.js'
import { Recent, sharedCache } from '../../support/recent.js'
import { textAsOf } from '../prose/earlier-text.js'
import { isProse, type Statement, statementsOf, wordingOf } from '../prose/statements.js'

/** What the history of a file says of its statements. */
export interface Earlier {
  /** The text as it has stood for a while. */
  oldText: string
  isOld(statement: Statement): boolean
  /** It says the opposite of one that the file had. */
  reverses(statement: Statement): boolean
}

/** Whoever writes the file may also commit it, so a commit alone does not make text old. */
const DAYS_UNTIL_OLD = 7
const NEARLY_ALL = 0.7
const MOST_CACHED_TEXT = 1 << 20

const versions = sharedCache(new Recent<string, Map<string, Statement>>(MOST_CACHED_TEXT))

export async function earlierOf(file: MemoryFile, snapshot: Snapshot): Promise<Earlier> {
  const history = await snapshot.history()
  const uncommitted = history.changesTo(file.path).find(({ commit }) => !history.commitAt(commit).sha)?.commit
  const asOf = async (time: number): Promise<string> => (history.depth === 'none' ? '' : textAsOf(file, time, history, uncommitted))
  const [oldText, committed] = await Promise.all([asOf(Date.now() - DAYS_UNTIL_OLD * DAY_MS), asOf(Infinity)])
  if (oldText === file.document.text) return { oldText, isOld: () => true, reverses: () => false }

  const byWording = (text: string): Map<string, Statement> =>
    versions.obtain(
      text,
      () => new Map(statementsOf({ ...file, document: parseDocument(text) }, []).map(one => [wordingOf(one), one])),
      text.length + 1,
    )
  const [old, had] = [byWording(oldText), unique([oldText, committed]).map(byWording)]
  return {
    oldText,
    isOld: statement => old.has(wordingOf(statement)),
    reverses: statement =>
      had.some(version => !version.has(wordingOf(statement)) && [...version.values()].some(other => opposes(statement, other))),
  }
}

/** Two of its words have changed places, as in "A calls B" and "B calls A". */
function isRearranged(statement: Statement, other: Statement): boolean {
  const [a, b] = [wordsOf(statement.text.toLowerCase()), wordsOf(other.text.toLowerCase())]
  const moved = a.flatMap((word, at) => (word === b[at] ? [] : at))
  const [first = 0, second = 0] = moved
  // The members of a list may stand in any order.
  const isList = a.slice(first + 1, second).every(word => word === 'and' || word === 'or')
  return a.length === b.length && moved.length === 2 && a[first] === b[second] && a[second] === b[first] && !isList
}

function opposes(statement: Statement, other: Statement): boolean {
  if (!isProse(statement) || !isProse(other)) return false
  const shared = statement.content.filter(word => other.content.includes(word)).length
  if (2 * shared < Math.max(1, statement.content.length, other.content.length)) return false
  if (isRearranged(statement, other)) return true
  const [a, b] = [statementOf(statement.text), statementOf(other.text)]
  const hasSameTerms = sharedTerms(a.terms, b.terms).length >= NEARLY_ALL * Math.max(a.terms.size, b.terms.size)
  return relationOf(a, b) === 'opposite' || (hasSameTerms && !agreeInSign(a, b))
}
