import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { sampleIndexes } from '../../daemon/api/page/samples.js'
import { SMALL_PROJECT } from '../helpers/daemon.js'
import { movedFrom, Repo, sandbox } from '../helpers/sandbox.js'
import { PATIENT } from './helpers.js'

const historyOf = (repo, flags = PATIENT) => repo.json('report', ...flags).repository.history
const healths = history => history.points.map(point => [point.subject, point.health])

function brokenAndMended(t) {
  const box = sandbox(t)
  const { repo } = box
  repo.commit({ 'notes.txt': 'no memory yet\n' }, 'Start')
  repo.commit(SMALL_PROJECT, 'Describe')
  repo.commit({ 'src/store/db.ts': movedFrom('src/db.ts') }, 'Break')
  repo.commit({ 'CLAUDE.md': SMALL_PROJECT['CLAUDE.md'].replace('src/db', 'src/store/db') }, 'Mend')
  return box
}

function contentsOf(folder: string): Record<string, string> {
  const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(file => fs.statSync(path.join(folder, file)).isFile())
  return Object.fromEntries(files.map(file => [file, fs.readFileSync(path.join(folder, file), 'latin1')]))
}

t.test('each commit since the first memory file is judged by its own tree', async t => {
  const { repo } = brokenAndMended(t)
  repo.write({ 'src/api.ts': null, 'CLAUDE.local.md': 'Notes live in `notes.txt`.\n' })
  const history = historyOf(repo)
  t.strictSame(healths(history), [
    ['Describe', 100],
    ['Break', 50],
    ['Mend', 100],
    ['', 67],
  ])
  t.has(history, { depth: 'full', commits: 3, sampled: 3 })
})

t.test('replaying changes nothing in the repository, the queue or the caches', async t => {
  const { repo, env } = brokenAndMended(t)
  repo.write({ 'src/api.ts': null })
  repo.memd('verify')
  historyOf(repo, ['--replay', '0'])
  const [project, state] = [contentsOf(repo.root), contentsOf(env.MEMD_HOME)]
  t.equal(historyOf(repo).points.length, 4)
  t.strictSame(contentsOf(repo.root), project)
  const changed = Object.entries(contentsOf(env.MEMD_HOME)).filter(([file, text]) => state[file] !== text)
  t.strictSame(
    changed.map(([file]) => path.basename(file)),
    ['replay.json'],
  )
})

t.test('a replay that runs out of time says so, and what was replayed is kept', async t => {
  const { repo } = brokenAndMended(t)
  // No process starts in a millisecond.
  t.match(repo.memd('report', '--replay', '0.001').stdout, 'The time ran out with 3 of 3 sampled commits left')
  const whole = healths(historyOf(repo))
  t.strictSame(healths(historyOf(repo, ['--replay', '0'])), whole)
  repo.write({ '.memd.json': '{ "fences": false }' })
  t.equal(historyOf(repo, ['--replay', '0']).points.length, 1, 'but not for other settings')
})

t.test('a shallow clone says so, and is replayed afresh once it is whole', async t => {
  const { repo, base, env } = brokenAndMended(t)
  const clone = new Repo(path.join(base, 'clone'), env)
  repo.git('clone', '--quiet', '--depth', '2', `file://${repo.root}`, clone.root)
  t.match(clone.memd('report', ...PATIENT).stdout, 'This clone is shallow')
  t.match(clone.memd('report', '--out', '-').stdout, 'This clone is shallow')
  t.has(historyOf(clone), { depth: 'shallow', commits: 2 })
  clone.git('fetch', '--quiet', '--unshallow')
  t.strictSame(healths(historyOf(clone)), healths(historyOf(repo)))
})

t.test('a partial clone is not replayed from the files that it happens to have', async t => {
  const { repo, base, env } = brokenAndMended(t)
  const clone = new Repo(path.join(base, 'clone'), env)
  repo.git('config', 'uploadpack.allowFilter', 'true')
  repo.git('clone', '--quiet', '--filter=blob:none', `file://${repo.root}`, clone.root)
  t.strictSame(healths(historyOf(clone)), [['', 100]])
  t.match(clone.memd('report').stdout, 'This clone is partial')
})

t.test('without a commit there is a page, and no trend', async t => {
  const { repo } = sandbox(t)
  repo.write(SMALL_PROJECT)
  t.match(repo.memd('report', '--out', '-').stdout, /no git history here.*Queries live in/)
  repo.git('commit', '--allow-empty', '-m', 'Start')
  t.match(repo.memd('report', '--out', '-').stdout, 'No memory file has been committed yet')
})

t.test('samples are few, spread early and stay the same as commits arrive', async t => {
  t.strictSame(sampleIndexes(7, 7), [7])
  t.strictSame(sampleIndexes(0, 5), [0, 4, 2, 3, 1, 5])
  const samples = sampleIndexes(100, 20_000)
  t.strictSame(samples.slice(0, 5), [100, 16_384, 8192, 12_288, 4096])
  t.equal(samples.length, 21)
  t.strictSame(
    sampleIndexes(100, 20_050).filter(index => !samples.includes(index)),
    [20_050],
  )
})
