import { spawn, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { commitTrips, daemonSandbox, eventually, placesOf, runAsync, SMALL_PROJECT } from '../helpers/daemon.js'
import { BIN, movedFrom, Repo } from '../helpers/sandbox.js'

const MOVE_DB = { 'src/store/db.ts': movedFrom('src/db.ts') }
const DB_LINE = ['CLAUDE.md:3']

t.test('fault 7: a watched repository is deleted, moved or corrupt', async t => {
  const { repo, base, addRepo, queued, record } = daemonSandbox(t)
  const [deleted, moved, corrupt] = ['deleted', 'moved', 'corrupt'].map(addRepo)
  for (const each of [repo, deleted, moved, corrupt]) {
    each.commit(SMALL_PROJECT)
    each.memd('watch')
  }
  repo.memd('daemon', 'start')
  repo.memd('status')
  fs.rmSync(deleted.root, { recursive: true })
  fs.renameSync(moved.root, path.join(base, 'elsewhere'))
  corrupt.write({ '.git/index': 'not an index, though long enough to pass for one at first sight' })

  repo.write(MOVE_DB)
  t.same(await eventually(queued, DB_LINE), DB_LINE, 'the others carry on')
  const problems = () => Object.fromEntries(repo.json('status').repos.map(({ root, problem }) => [path.basename(root), problem]))
  const expected = { corrupt: /^git failed/, deleted: /deleted or moved/, moved: /deleted or moved/, project: null }
  t.match(problems(), expected)

  corrupt.write({ '.git/index': null })
  corrupt.git('reset', '--quiet')
  t.equal(await eventually(() => record().worktrees[corrupt.root].error ?? null, null), null, 'a mended one comes back by itself')
  corrupt.write({ '.git/HEAD': 'garbage' })
  repo.memd('daemon', 'stop')
  t.match(problems(), expected, 'status says the same without the daemon')
  repo.memd('unwatch', deleted.root)
  t.same(Object.keys(problems()), ['corrupt', 'moved', 'project'])
})

t.test("fault 8: a build storm in ignored folders, and memd's own writes", async t => {
  const { repo, env, init, idle, log } = daemonSandbox(t)
  // The state folder lies in the repository, as it does for people who keep their home folder in git.
  env.MEMD_HOME = path.join(repo.root, 'state')
  repo.commit({ ...SMALL_PROJECT, '.gitignore': 'dist/\nnode_modules/\n*.log\n', 'dist/old.js': '' })
  repo.commit(MOVE_DB)
  await init()
  await idle()
  const checks = log('checked').length
  for (let index = 0; index < 1000; index++) {
    repo.write({ [`dist/part${index % 20}/${index}.js`]: 'x', [`node_modules/dep${index % 50}/README.md`]: 'x' })
    if (index % 10 === 0) repo.write({ [`src/build${index}.log`]: 'x' })
  }
  await idle()
  t.equal(log('checked').length, checks, 'no verification')

  t.match(repo.memd('approve', '--all').stdout, 'APPROVED: 1')
  await idle()
  t.ok(log('checked').length - checks <= 4, 'an approval sets off no loop')
})

t.test('fault 9: events lost in an overflow', { skip: process.platform !== 'linux' && 'needs inotify' }, async t => {
  const { repo, init, idle, log, queued, record } = daemonSandbox(t)
  repo.commit({ ...SMALL_PROJECT, '.gitignore': '*.log\n', 'a.log': '', 'b.log': '' })
  await init()
  await idle()
  process.kill(record().pid, 'SIGSTOP')
  // The kernel merges an event with an identical one before it, hence two files in turn.
  const capacity = Number(fs.readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8'))
  for (let index = 0; index <= capacity + 100; index++) fs.utimesSync(path.join(repo.root, index % 2 ? 'a.log' : 'b.log'), index, index)
  repo.write({ 'src/store.ts': movedFrom('src/db.ts') })
  process.kill(record().pid, 'SIGCONT')
  t.same(await eventually(queued, DB_LINE), DB_LINE)
  t.ok(log('reconciling').some(({ reason }) => reason === 'event overflow'))
})

// A user namespace has a limit of its own, so the rest of the machine keeps its watches.
const WITHOUT_WATCHES = ['--user', '--map-root-user', 'sh', '-c', 'echo 0 > /proc/sys/user/max_inotify_watches && exec "$@"', 'sh']
const noNamespaces = spawnSync('unshare', [...WITHOUT_WATCHES, 'true']).status !== 0 && 'needs user namespaces'

t.test('fault 9: no watches left', { skip: noNamespaces }, async t => {
  const { repo, env, queued, record } = daemonSandbox(t)
  repo.commit(SMALL_PROJECT)
  repo.memd('watch')
  const daemon = spawn('unshare', [...WITHOUT_WATCHES, process.execPath, BIN, 'daemon', 'run'], { env, stdio: 'ignore' })
  t.teardown(() => daemon.kill())
  t.equal(await eventually(() => record()?.worktrees[repo.root]?.mode, 'degraded'), 'degraded')
  t.match(repo.memd('status').stdout, /degraded: .*max_user_watches/)
  repo.write(MOVE_DB)
  t.same(await eventually(queued, DB_LINE), DB_LINE, 'the timer finds the change')
})

t.test('fault 10: 200 commits during scans', async t => {
  const { repo, log, queued } = daemonSandbox(t)
  repo.commit(SMALL_PROJECT)
  repo.memd('watch')
  repo.memd('daemon', 'start')
  const loop =
    'for i in $(seq 200); do echo $i > notes.txt; touch src/api.ts; git add --all && git commit --quiet -m $i || exit 1; sleep 0.02; done'
  let isCommitting = true
  const commits = runAsync(repo, 'sh', ['-c', loop]).finally(() => (isCommitting = false))
  while (isCommitting) t.equal((await runAsync(repo, process.execPath, [BIN, 'queue'])).stderr, '')
  t.same(await commits, { status: 0, stdout: '', stderr: '' })
  t.equal(repo.git('rev-list', '--count', 'HEAD'), '201')
  t.ok(log('checked').length > 2, 'scans ran meanwhile')
  t.same(log('check failed'), [])

  // Git would refresh the index for a file whose time has changed, were it allowed to.
  fs.utimesSync(path.join(repo.root, 'src/api.ts'), 1000, 1000)
  const index = () => fs.statSync(path.join(repo.root, '.git/index')).ctimeMs
  const before = index()
  repo.write(MOVE_DB)
  t.same(await eventually(queued, DB_LINE), DB_LINE)
  t.equal(index(), before, 'the index is never written')
})

t.test('fault 11: rebase, bisect, conflicted merge, reset --hard, branch switch', async t => {
  const { repo, init, queued } = daemonSandbox(t)
  const start = repo.commit(SMALL_PROJECT)
  repo.git('checkout', '--quiet', '-b', 'moved')
  repo.commit({ ...MOVE_DB, 'notes.txt': 'theirs\n' })
  repo.commit({ 'a.txt': 'a\n' })
  repo.git('checkout', '--quiet', 'main')
  const ours = repo.commit({ 'notes.txt': 'ours\n' })
  await init()
  const expect = async (places, message) => t.same(await eventually(queued, places), places, message)
  const assertPaused = (operation, places) => {
    t.equal(repo.json('status').repos[0].paused, operation)
    t.same(queued(), places, `the queue rests during a ${operation}`)
  }

  repo.git('checkout', '--quiet', 'moved')
  await expect(DB_LINE, 'branch switch')
  repo.git('bisect', 'start')
  repo.git('checkout', '--quiet', start)
  assertPaused('bisect', DB_LINE)
  repo.git('bisect', 'reset', 'main')
  await expect([], 'after the bisect')

  repo.run('git', ['merge', 'moved'])
  t.equal(repo.json('status').repos[0].paused, 'merge')
  repo.commit({ 'notes.txt': 'both\n' })
  await expect(DB_LINE, 'after the merge')
  repo.git('reset', '--quiet', '--hard', ours)
  await expect([], 'reset --hard')

  repo.run('git', ['rebase', 'moved'])
  assertPaused('rebase', [])
  repo.git('rebase', '--skip')
  await expect(DB_LINE, 'after the rebase')
})

t.test('fault 13: unusual repositories', async t => {
  const { repo: origin, base, env, addRepo, init, queued } = daemonSandbox(t)
  origin.commit({ ...SMALL_PROJECT, 'docs/guide.md': '# Guide\n' })
  origin.commit({ 'CLAUDE.md': `${SMALL_PROJECT['CLAUDE.md']}- Read \`docs/guide.md\` first.\n` })
  const at = name => new Repo(path.join(base, name), env)
  const clone = (name, ...flags) => (origin.git('clone', '--quiet', ...flags, `file://${origin.root}`, at(name).root), at(name))

  const kinds = {
    submodule() {
      addRepo('outer').git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', origin.root, 'inner')
      return at('outer/inner')
    },
    worktree: () => (clone('main').git('worktree', 'add', '--quiet', at('linked').root), at('linked')),
    'worktree of a bare repository': () => (clone('bare.git', '--bare').git('worktree', 'add', '--quiet', at('tree').root), at('tree')),
    shallow: () => clone('shallow', '--depth', '1'),
    sparse: () => (clone('sparse', '--sparse').git('sparse-checkout', 'set', 'src'), at('sparse')),
    'non-ASCII': () => clone("pröjekt 日本 it's"),
  }
  for (const [kind, make] of Object.entries(kinds)) {
    const repo = make()
    await init(repo)
    t.same(placesOf(commitTrips(repo, { 'src/störe.ts': movedFrom('src/db.ts') })), DB_LINE, `${kind}: tripwire`)
    t.same(await eventually(() => queued(repo), DB_LINE), DB_LINE, `${kind}: queue`)
  }

  const empty = addRepo('empty')
  t.match((await init(empty)).stdout, /no memory file/i)
  t.same(commitTrips(empty, SMALL_PROJECT), [], 'empty: the first commit')
  t.same(placesOf(commitTrips(empty, MOVE_DB)), DB_LINE, 'empty: the second')

  const plain = at('plain')
  plain.write({ 'CLAUDE.md': '- See [the guide](guide.md).\n', 'guide.md': '# Guide\n' })
  t.match((await init(plain)).stdout, 'not a git repository')
  plain.write({ 'guide.md': null })
  t.same(await eventually(() => queued(plain), ['CLAUDE.md:1']), ['CLAUDE.md:1'], 'no git: queue')
  t.same(
    origin
      .json('status')
      .repos.map(repo => repo.problem)
      .filter(Boolean),
    [],
  )
})
