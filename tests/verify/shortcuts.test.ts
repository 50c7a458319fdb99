/* Each quick way is held against the plain way that it stands for. */
import { posix } from 'node:path'
import fc from 'fast-check'
import t from 'tap'
import { ownershipIn } from '../../daemon/claims/symbol/ownership.js'
import { Scanner } from '../../daemon/repo/code/scanner.js'
import { filterLengthFor } from '../../daemon/repo/code/word-filter.js'
import { PathIndex } from '../../daemon/repo/path-index.js'
import { globMatcher } from '../../daemon/support/glob.js'
import { resolveFrom } from '../../daemon/support/repo-path.js'
import { indexOfPhrase, linesWith, matchesIn, phrasePattern, withCommas } from '../../daemon/support/text.js'

const madeOf = (parts, minLength = 0, separator = '') =>
  fc.array(fc.constantFrom(...parts), { minLength, maxLength: minLength ? 3 : 14 }).map(all => all.join(separator))
const PIECES = ['a', 'ab', '.', ' ', '-', '_', 'é']
const [text, phrase] = [madeOf([...PIECES, '\n']), madeOf(PIECES, 1)]

const PAIRS: Record<string, [inputs: any[], quick: (...args) => unknown, plain: (...args) => unknown]> = {
  'a phrase': [[text, phrase], indexOfPhrase, (all, part) => all.search(phrasePattern(part))],
  'lines with a part': [[text, phrase], linesWith, (all, part) => all.split('\n').filter(line => line.includes(part))],
  'all matches': [
    [text],
    all => matchesIn(all, /a*/g).map(one => one.index),
    all => Array.from(all.matchAll(/a*/g), (one: any) => one.index),
  ],
  thousands: [[fc.integer()], withCommas, number => number.toLocaleString('en-US')],
  'a path from a folder': [
    [fc.constantFrom('', 'a', 'a/.b'), madeOf(['a', '.', '..', '', '.b', '..c'], 1, '/')],
    resolveFrom,
    (folder, relative) => {
      const joined = posix.join(folder || '.', relative).replace(/\/$/, '')
      return /^\.\.(\/|$)/.test(joined) ? undefined : joined.replace(/^\.$/, '')
    },
  ],
  'a glob': [
    [
      fc.uniqueArray(madeOf(['a', 'b'], 1, '/').map(folder => `${folder}/x.ts`)),
      madeOf(['a', '*', '**', '{a,b/a}', '[ab]'], 1, '/').map(folder => `${folder}/*.ts`),
    ],
    (files, pattern) => PathIndex.of(files).glob(pattern, path => files.includes(path)),
    (files, pattern) => files.filter(globMatcher(pattern)).sort(),
  ],
  'a search that a word filter may spare': [
    [text, phrase],
    (all, name) => {
      const [bytes, filter, scanner] = [Buffer.from(all), new Int32Array(filterLengthFor(all.length)), new Scanner([name])]
      new Scanner(['other']).scan(bytes, filter)
      return scanner.mayFindIn(filter) && scanner.scan(bytes).has(name)
    },
    (all, name) => new Scanner([name]).scan(Buffer.from(all)).has(name),
  ],
}

for (const [name, [inputs, quick, plain]] of Object.entries(PAIRS)) {
  t.test(name, async t => {
    const samples = fc.sample(fc.tuple(...inputs), { seed: 7, numRuns: 1000 })
    t.strictSame(
      samples.map(args => [args, quick(...args)]),
      samples.map(args => [args, plain(...args)]),
    )
  })
}

t.test('the same patterns tell for any name whether a file declares it', async t => {
  const text = 'def valid?\nconst load = 1\nreload()\nrun({ "mode": 1 })\n'
  t.strictSame(
    ['valid?', 'load', 'reload', 'mode'].map(name => ownershipIn(text, name)),
    ['declared', 'declared', 'used', 'keyed'],
  )
})
