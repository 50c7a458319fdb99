import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import t from 'tap'
import { SMALL_PROJECT } from '../helpers/daemon.js'
import { linkTo, sandbox, writeTree } from '../helpers/sandbox.js'
import { PATIENT } from './helpers.js'

t.test('by default the page is private, lies outside the repository, and nothing is queued', async t => {
  const { repo, env } = sandbox(t)
  repo.commit(SMALL_PROJECT)
  repo.commit({ 'src/db.ts': null })
  const { stdout, status } = repo.memd('report', ...PATIENT)
  t.equal(status, 0)
  t.match(stdout, /^1 false claim in 1 memory file; health 50; 2 of 2 statements checked\.\nWrote file:\S+\n$/)
  const file = fileURLToPath(/file:\S+/.exec(stdout)![0])
  t.ok(file.startsWith(env.MEMD_HOME))
  t.equal(fs.statSync(file).mode & 0o777, 0o600)
  t.equal(repo.git('status', '--porcelain'), '')
  t.strictSame(repo.json('queue').fixes, [])
})

t.test('--out replaces a page, and no other file', async t => {
  const { repo } = sandbox(t)
  repo.commit({ ...SMALL_PROJECT, 'out/page.html': 'old', 'link.html': linkTo('CLAUDE.md') })
  t.equal(repo.memd('report', '--replay', '0', '--out', 'out/page.html').status, 0)
  t.match(repo.read('out/page.html'), /^<!doctype html>/)
  for (const [args, message] of [
    [['--out', 'CLAUDE.md'], /exists and is no \.html file/],
    [['--out', 'link.html'], /exists and is no \.html file/],
    [['--out', 'src'], /is a folder/],
    [['--out', 'notes.txt/page.html'], /notes\.txt\/page\.html/],
    [['--replay', 'long'], /takes a number of seconds/],
    [['--out', '-', '--format', 'json'], /both need stdout/],
  ] as const)
    t.match(repo.memd('report', ...args), { status: 2, stderr: message }, args.join(' '))
  t.equal(repo.read('CLAUDE.md'), SMALL_PROJECT['CLAUDE.md'])
})

t.test("tokens are those of inventory, and the user's own text stays off the page", async t => {
  const { repo, home } = sandbox(t)
  writeTree(home, { '.claude/CLAUDE.md': 'My cat is called Biscuit.\n' })
  repo.commit({ ...SMALL_PROJECT, 'src/AGENTS.md': 'Receipts are sent once an hour.\n' })
  const byAgent = agents => Object.fromEntries(agents.map(({ agent, always, onDemand }) => [agent, [always, onDemand]]))
  t.strictSame(byAgent(repo.json('report', '--replay', '0').repository.agents), byAgent(repo.json('inventory').agents))
  t.notMatch(repo.memd('report', '--replay', '0', '--out', '-').stdout, 'Biscuit')
})

t.test('a file that cannot be read is not passed over in silence', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'notes.txt': 'first\n' })
  t.match(repo.memd('report').stdout, /^No memory files found\.\nWrote /)
  repo.write({ ...SMALL_PROJECT, 'AGENTS.md': 'word '.repeat(500_000) })
  t.match(repo.memd('report', '--out', '-').stdout, /1 file could not be read.*Also worth knowing.*AGENTS\.md/)
})

t.test('--all lists every watched repository, also from outside one', async t => {
  const { repo, addRepo, home } = sandbox(t)
  const [broken, gone] = [addRepo('broken'), addRepo('gone')]
  for (const one of [repo, broken, gone]) {
    one.commit(SMALL_PROJECT)
    one.memd('watch')
  }
  broken.commit({ 'src/db.ts': null })
  fs.rmSync(gone.root, { recursive: true })
  const rowsOf = ({ watched }) =>
    watched.map(({ name, problem, history }) => [name, problem?.split(';')[0] ?? history.points.map(point => point.health)])
  const rows = [
    ['broken', [100, 50, 50]],
    ['gone', 'the folder was deleted or moved'],
    ['project', [100, 100]],
  ]

  const inside = repo.json('report', '--all', ...PATIENT)
  t.strictSame([inside.repository.name, rowsOf(inside)], ['project', rows])
  const outside = repo.json('-C', home, 'report', '--all', ...PATIENT)
  t.strictSame([outside.repository, rowsOf(outside)], [null, rows])
  repo.memd('-C', home, 'report', '--all', '--out', 'all.html')
  t.match(repo.read(path.join(home, 'all.html')), /3 repositories watched.*broken.*Not checked: the folder was deleted/)
  t.equal(repo.json('report').watched, undefined)
})
