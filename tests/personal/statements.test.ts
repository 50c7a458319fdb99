import fs from 'node:fs'
import t from 'tap'
import { relatedPairs } from '../../daemon/personal/shared/pairs.js'
import { statementOf } from '../../daemon/markdown/statement.js'

const PAIRS = fs
  .readFileSync(new URL('pairs.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map(line => line.split(' | '))
const noteOf = text => ({ text, statement: statementOf(text) })
const relationOf = (...texts) => relatedPairs(texts.map(noteOf))[0]?.relation ?? 'different'

t.test('nothing is taken for a duplicate or an opposite that is none, in either order', async t => {
  t.strictSame(
    PAIRS.filter(([label, a, b]) => [relationOf(a, b), relationOf(b, a)].some(found => found !== label && found !== 'different')),
    [],
  )
})

t.test('the duplicates and opposites are found, but for those that need more than words', async t => {
  t.strictSame(
    PAIRS.filter(([label, a, b]) => relationOf(a, b) !== label).map(([, a]) => a),
    [
      'Feature flags are read once at startup',
      'Turn telemetry on in the worker image',
      'Keep the lockfile in version control',
      'Scale the worker pool up during imports',
      'Run the formatter on save',
      'Trust the proxy headers in the gateway service logs',
      'The repository is public',
      'Search is case sensitive',
      'GitHub Actions secrets are not available to pull requests from forks',
      'Redis evicts session keys when memory is full',
      'Elasticsearch mappings cannot be changed without a reindex',
      'The linter treats warnings as errors in CI',
      'The search endpoint requires a token',
      'Generated clients are committed',
    ],
  )
})

t.test('a duplicate is found among thousands of notes that share its words, with few comparisons', async t => {
  const notes = Array.from({ length: 3000 }, (_, n) => noteOf(`The cache for shard ${n % 60} in zone z${Math.floor(n / 60)} is warm`))
  let comparisons = 0
  const pairs = relatedPairs([...notes, noteOf('In zone z33, the cache for shard 17 is always warm')], () => ++comparisons > 0)
  t.strictSame(
    pairs.map(({ relation, first }) => [relation, first.text]),
    [['same', 'The cache for shard 17 in zone z33 is warm']],
  )
  t.ok(comparisons < 100 * notes.length)
})
