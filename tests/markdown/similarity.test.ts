import t from 'tap'
import { covers, relationOf, type Relation, wordingKey } from '../../daemon/markdown/similarity.js'
import { statementOf } from '../../daemon/markdown/statement.js'

const RELATIONS: [Relation, string, string][] = [
  ['same', 'The worker caches API keys', 'An API key is cached by the worker'],
  ['same', 'Delete the temporary tables', 'Remove temporary tables'],
  ['same', 'Quote paths explicitly', 'Paths need explicit quotes'],
  ['opposite', 'Round money with floats', 'Never round money with floats'],
  ['opposite', 'Use pnpm, not npm', 'Use npm, not pnpm'],
  ['opposite', 'The page size is 25', 'The page size is 50'],
  ['different', 'The API calls the worker', 'The worker calls the API'],
  ['different', 'Retries use backoff', 'Retries use backoff with jitter'],
  // The stemmer alone would merge these.
  ['different', 'Back up the product database', 'Back up the production database'],
  ['different', 'Sort the imports', 'Sort the important ones'],
  ['different', 'Review is optional', 'Review the options'],
]

/** The whole, the part, and whether the one covers the other by words and by stems. */
const COVERS: [string, string, boolean, boolean][] = [
  ['Round all invoice totals to whole cents', 'Round totals to cents', true, true],
  ['You must round the totals', 'Always round a total', false, true],
  ['Run typecheck/build after changes', 'Run typecheck after changes', false, true],
  ['Round totals', 'Round totals in refunds', false, false],
  ['Run the tests', 'Run the tests first', false, false],
  ['Run the tests', 'Write the tests', false, false],
  ['Delete the cache', 'Clear the cache', false, false],
  ['Never round money with floats', 'Round money with floats', false, false],
  ['The API calls the worker', 'The worker calls the API', false, false],
]

const WORDINGS: [string, string, boolean][] = [
  ['**Never** edit the lockfile.', 'never edit a lockfile', true],
  ['Keep depth < 5', 'Keep depth > 5', false],
  ['Use git branch -d', 'Use git branch -D', false],
]

t.test('two statements are the same, opposite or different, in either order', async t => {
  for (const [relation, ...texts] of RELATIONS) {
    const [a, b] = [statementOf(texts[0]), statementOf(texts[1])]
    t.strictSame([relationOf(a, b), relationOf(b, a)], [relation, relation], texts.join(' | '))
  }
})

t.test('a statement covers its trimmed copies, and no rewording', async t => {
  for (const [whole, part, ...expected] of COVERS) {
    const [a, b] = [statementOf(whole), statementOf(part)]
    t.strictSame([covers(a, b, 'words'), covers(a, b, 'stems')], expected, `${whole} | ${part}`)
  }
})

t.test('a wording keeps its signs and flags', async t => {
  for (const [a, b, isEqual] of WORDINGS) t.equal(wordingKey(a) === wordingKey(b), isEqual, `${a} | ${b}`)
})
