import t from 'tap'
import { workspaceOf } from '../helpers/claims.js'
import { sandbox } from '../helpers/sandbox.js'

const manifest = (node, koa) => JSON.stringify({ engines: { node }, dependencies: { koa } })

/** The contradicted anchors of each sentence, once both Koa 2 and Node 20 have been left behind. */
async function contradictedIn(t, sentences: string[]) {
  const { repo } = sandbox(t)
  repo.commit({ 'AGENTS.md': sentences.join('\n\n'), 'package.json': manifest('>=20', '^2.1.0') })
  repo.commit({ 'package.json': manifest('>=24', '^3.0.0') })
  const claims = (await (await workspaceOf(repo)).verify()).claims.filter(claim => claim.verdict === 'CONTRADICTED')
  return Object.fromEntries(
    sentences.map((sentence, at) => [
      sentence,
      claims
        .filter(claim => claim.line === 2 * at + 1)
        .map(claim => claim.anchor)
        .sort(),
    ]),
  )
}

t.test('each version of a line is checked, whatever joins them', async t => {
  const joiners = [
    ' on ',
    ' under ',
    ' with ',
    ' and ',
    ' for ',
    ' in ',
    ', ',
    ' + ',
    '+',
    ' / ',
    '/',
    ' — ',
    '; ',
    ' running on ',
    ' on top of ',
    ' for the API, and deploy on ',
  ]
  const sentences = [
    ...joiners.map(joiner => `We use Koa 2${joiner}Node 20.`),
    'The server is Koa 2 (Node 20).',
    'On Node 20 we use Koa 2.',
  ]
  t.strictSame(await contradictedIn(t, sentences), Object.fromEntries(sentences.map(sentence => [sentence, ['Koa 2', 'Node 20']])))
})

t.test('a version that dates something stays quiet beside one that is used', async t => {
  const expected = {
    'We use Koa 2, which needs the fetch added in Node 20.': ['Koa 2'],
    'We use Koa 2 since Node 20.': ['Koa 2'],
    'We use Koa 2, not Node 20.': ['Koa 2'],
    'We use Koa 2, and it crashes on Node 16.': ['Koa 2'],
    'The flag was added in Koa 2 on Node 20.': [],
    'The watcher is slow on Node 20.': [],
  }
  t.strictSame(await contradictedIn(t, Object.keys(expected)), expected)
})
