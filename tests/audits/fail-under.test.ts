import t from 'tap'
import { SMALL_PROJECT } from '../helpers/daemon.js'
import { sandbox, writeTree } from '../helpers/sandbox.js'

const VAGUE = '# Notes\n\nWrite clean code.\n'
const lastLine = ({ status, stdout }) => [status, stdout.trimEnd().split('\n').at(-1)]

t.test('each file of the repository is held to the score', async t => {
  const { repo, home } = sandbox(t)
  repo.commit(SMALL_PROJECT)
  writeTree(home, { '.claude/CLAUDE.md': VAGUE })
  const [own, global] = repo.json('score').files
  t.ok(global.score < own.score)
  t.same(
    lastLine(repo.memd('score', '--fail-under', `${own.score}`)),
    [0, `✓ 1 file scored ${own.score} or more.`],
    'the global file is not',
  )
  t.same(lastLine(repo.memd('score', '--fail-under', `${own.score}.5`)), [1, `✗ CLAUDE.md scores ${own.score}, under ${own.score}.5.`])

  repo.commit({ 'src/AGENTS.md': VAGUE })
  const { files, failUnder } = repo.json('score')
  t.same([repo.memd('score').status, failUnder], [0, undefined], 'without the flag nothing fails')
  const { score } = files.find(file => file.path === 'src/AGENTS.md')
  const { status, stdout } = repo.memd('score', '--fail-under', `${score + 1}`, '--format', 'json')
  t.same(
    [status, JSON.parse(stdout).failUnder],
    [1, { score: score + 1, count: 2, failed: [{ path: 'src/AGENTS.md', score }] }],
    'a good file does not make up for a bad one',
  )
})

t.test('no file passes with a warning, and one that cannot be read fails', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'package.json': '{' })
  t.match(lastLine(repo.memd('score', '--fail-under', '50')), [0, 'The repository has no file to hold to a score of 50.'])
  repo.commit({ 'CLAUDE.md': 'Be brief.\n'.repeat(250_000) })
  t.same(lastLine(repo.memd('score', '--fail-under', '0')), [1, '✗ CLAUDE.md could not be scored, so it misses 0.'])
})

t.test('a candidate is held to it too', async t => {
  const { repo } = sandbox(t)
  repo.commit(SMALL_PROJECT)
  repo.write({ 'draft.md': VAGUE })
  const { score } = repo.json('score', 'draft.md')
  t.equal(repo.memd('score', 'draft.md', '--fail-under', `${score}`).status, 0)
  t.same(lastLine(repo.memd('score', 'draft.md', '--fail-under', '99')), [1, `✗ CLAUDE.md scores ${score}, under 99.`])
  t.same(repo.json('score', 'draft.md', '--fail-under', '99').failUnder, { score: 99, count: 1, failed: [{ path: 'CLAUDE.md', score }] })
})

t.test('a threshold that could not hold is refused', async t => {
  const { repo } = sandbox(t)
  repo.commit(SMALL_PROJECT)
  for (const value of ['', 'B', '-1', '101', '1e1', '70%'])
    t.match(repo.memd('score', `--fail-under=${value}`), {
      status: 2,
      stderr: `memd: --fail-under takes a score from 0 to 100, not "${value}"\n`,
    })
  t.match(repo.memd('score', '--fail-under', '70', '--batch'), { status: 2, stderr: 'do not go together' })
  t.match(repo.memd('score', '--fail-under', '70', '--dry-run'), { status: 2, stderr: '--dry-run scores nothing' })
})
