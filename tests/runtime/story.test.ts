import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { commitTrips, daemonSandbox, eventually, isRunning, SMALL_PROJECT } from '../helpers/daemon.js'
import { movedFrom, Repo, writeTree } from '../helpers/sandbox.js'

t.test('init, move a file, commit, approve, roll up, uninit', async t => {
  const { repo, home, init, idle, log, queued, record } = daemonSandbox(t)
  repo.commit(SMALL_PROJECT)
  const hooksBefore = fs.readdirSync(path.join(repo.root, '.git/hooks'))
  t.equal((await init()).status, 0)
  t.equal(repo.git('status', '--porcelain'), '', 'init adds nothing to the work tree')
  const { pid } = record()
  await init()
  t.equal(record().pid, pid, 'a second init keeps the daemon')

  await idle()
  const seen = log('checked').length
  repo.write({ 'notes.txt': 'second\n' })
  await eventually(() => log('checked').length > seen)
  await idle()
  t.same(
    [
      ...new Set(
        log('checked')
          .slice(seen)
          .map(({ claims, rechecked }) => `${rechecked} of ${claims}`),
      ),
    ],
    ['0 of 2'],
    'an unrelated edit checks no claim',
  )

  repo.write({ 'src/store/db.ts': movedFrom('src/db.ts') })
  t.same(await eventually(queued, ['CLAUDE.md:3']), ['CLAUDE.md:3'], 'the watcher queues the fix before any commit')

  const trips = commitTrips(repo, {})
  const sha = repo.git('rev-parse', '--short=7', 'HEAD')
  t.same(trips, [`⚡ memd: CLAUDE.md:3 says \`src/db.ts\`, but ${sha} moved it to src/store/db.ts. Run \`memd approve\`.`])
  t.equal(repo.read('CLAUDE.md'), SMALL_PROJECT['CLAUDE.md'], 'nothing changes without approval')
  t.match(repo.json('status'), {
    daemon: { running: true, pid },
    repos: [{ root: repo.root, health: 50, queued: 1, hooks: { state: 'ok' } }],
  })

  const approval = repo.memd('approve', '--all', '--no-stamp')
  t.match(approval.stdout, 'APPROVED: 1')
  t.equal(repo.read('CLAUDE.md'), SMALL_PROJECT['CLAUDE.md'].replace('src/db.ts', 'src/store/db.ts'))
  t.same(await eventually(queued, []), [])

  t.equal(repo.memd('rollup').status, 0)
  t.match(JSON.parse(repo.read(path.join(home, '.claude/artibot/audit-cache.json'))), {
    files: [{ path: 'CLAUDE.md', repo: repo.root }],
    summary: { count: 1 },
  })
  t.notMatch(repo.memd('daemon', 'logs').stdout, /Queries|db\.ts/, 'the log holds no memory text')

  t.equal(repo.memd('uninit').status, 0)
  t.same(fs.readdirSync(path.join(repo.root, '.git/hooks')), hooksBefore)
  t.notOk(isRunning(pid))
  t.match(repo.json('status'), { daemon: { running: false, pid: null }, repos: { length: 0 } })
})

t.test('what the watcher sees', async t => {
  const { repo, base, env, init, inState, queued, record } = daemonSandbox(t)
  repo.commit({ ...SMALL_PROJECT, '.gitignore': 'CLAUDE.local.md\n', 'old/gone.ts': 'export const gone = 1\n' })
  await init()
  const expect = async (places, message, where = repo) => t.same(await eventually(() => queued(where), places), places, message)

  repo.write({ 'CLAUDE.local.md': '- See [the guide](docs/guide.md).\n' })
  await expect(['CLAUDE.local.md:1'], 'a new, ignored memory file')
  repo.write({ 'docs/guide.md': '# Guide\n' })
  await expect([], 'a file in a new folder')
  repo.write({ docs: null })
  repo.write({ 'docs/guide.md': '# Guide\n' })
  repo.memd('queue')
  repo.write({ 'docs/guide.md': null })
  await expect(['CLAUDE.local.md:1'], 'a folder that was deleted and made again')
  repo.write({ '.memd.json': '{ "ignore": ["CLAUDE.local.md"] }' })
  await expect([], "the repository's config")

  repo.write({ 'src/http.ts': movedFrom('src/api.ts') })
  t.match(repo.json('queue').fixes, { length: 1, 0: { line: 4 } }, 'a query sees a change made just before it')
  repo.write({ 'src/api.ts': movedFrom('src/http.ts') })

  const linked = new Repo(path.join(base, 'linked'), env)
  repo.git('worktree', 'add', '--quiet', linked.root)
  await eventually(() => linked.root in record().worktrees)
  linked.write({ 'src/store.ts': movedFrom('src/db.ts') })
  await expect(['CLAUDE.md:3'], 'a new worktree is found, and has a queue of its own', linked)
  await expect([], 'which is not that of the main one')
  repo.git('worktree', 'remove', '--force', linked.root)
  t.same(await eventually(() => Object.keys(record().worktrees), [repo.root]), [repo.root], 'a removed worktree is forgotten')
  t.equal(await eventually(() => fs.readdirSync(inState('worktrees')).length, 1), 1, 'with its state')
})

t.test('a repository too large to watch whole still sees what its memory names', async t => {
  const { repo, init, queued, record } = daemonSandbox(t)
  const filler = Object.fromEntries(Array.from({ length: 400 }, (_, index) => [`a${index}/file.txt`, 'x']))
  repo.commit({ ...filler, 'CLAUDE.md': '- Queries live in `zone/deep/down/db.ts`.\n', 'zone/deep/down/db.ts': SMALL_PROJECT['src/db.ts'] })
  await init()
  t.equal(record().worktrees[repo.root].mode, 'partial')
  repo.write({ 'zone/deep/down/store.ts': movedFrom('zone/deep/down/db.ts') })
  t.same(await eventually(queued, ['CLAUDE.md:1']), ['CLAUDE.md:1'])
})

t.test('status refuses a folder that is not there', async t => {
  t.match(daemonSandbox(t).repo.memd('-C', 'nowhere', 'status'), { status: 2, stdout: /^$/, stderr: /^memd: .*nowhere is not a folder\n$/ })
})

t.test('status notes a file that outgrew its cap, and two that nobody touches', async t => {
  const { repo, init } = daemonSandbox(t)
  repo.write({ ...SMALL_PROJECT, 'src/CLAUDE.md': '- Keep handlers thin.\n' })
  repo.git('add', '--all')
  repo.git('commit', '--quiet', '-m', 'Start', '--date', new Date(Date.now() - 40 * 86_400_000).toISOString())
  await init()
  const notes = () => repo.json('status').repos[0].notes
  t.same(notes(), ['2 memory files are untouched for 30 days: CLAUDE.md, src/CLAUDE.md'])
  repo.write({ 'src/CLAUDE.md': Array.from({ length: 90 }, (_, index) => `- Keep handler ${index} thin.\n`).join('') })
  t.same(notes(), ['src/CLAUDE.md has grown to 90 lines, past its cap of 60; see memd audit'])
  t.match(repo.memd('audit', 'src/CLAUDE.md').stdout, '90 lines, over 60', 'the audit has the same figures')
})

t.test('status counts its advice, and lists it when asked', async t => {
  const { repo, init } = daemonSandbox(t)
  const notes = lines => Array.from({ length: lines }, (_, index) => `Handler ${index} stays thin.\n`).join('')
  const children = Array.from({ length: 30 }, (_, index) => [`part${index}/CLAUDE.md`, notes(60 + index)])
  repo.commit({ ...SMALL_PROJECT, ...Object.fromEntries(children) })
  await init()
  const { stdout } = repo.memd('status')
  t.match(stdout, '29 memory files over the line cap; memd status --full lists them.')
  t.ok(stdout.split('\n').length <= 12, stdout)

  const listed = [...repo.memd('status', '--full').stdout.matchAll(/(\S+) has grown to (\d+) lines, past its cap of (\d+)/g)]
  const audited = repo
    .json('audit', '.')
    .files.flatMap(({ path, findings }) => findings.filter(({ rule }) => rule === 'size').map(({ reason }) => `${path} ${reason}`))
  t.strictSame(listed.map(([, file, lines, cap]) => `${file} ${lines} lines, over ${cap}`).sort(), audited.sort())
  t.strictSame(repo.json('status').repos[0].advice, { overCap: 29, untouched: 0, unchecked: 0 })
})

t.test("the user's own memory is watched", async t => {
  const { repo, home, init, inState } = daemonSandbox(t)
  repo.commit(SMALL_PROJECT)
  repo.commit({ 'src/store/db.ts': movedFrom('src/db.ts'), 'CLAUDE.md': null })
  // The home folder itself is not watched, so only the timer would find a new one.
  fs.mkdirSync(path.join(home, '.claude'))
  await init()
  const folder = path.join(home, '.claude/projects', repo.root.replace(/[^a-zA-Z0-9]/g, '-'), 'memory')
  writeTree(folder, { 'MEMORY.md': '- [Gone](gone.md) - a memory whose file is missing\n' })
  const stored = () => fs.readdirSync(inState(), { recursive: true }).filter(file => String(file).endsWith('queue.json'))
  t.ok(await eventually(() => stored().some(file => repo.read(inState(file)).includes('MEMORY.md'))))
})
