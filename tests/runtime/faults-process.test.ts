import { spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { commitTrips, copyOfMemd, daemonSandbox, eventually, isRunning, placesOf, runAsync, SMALL_PROJECT } from '../helpers/daemon.js'
import { BIN, movedFrom, Repo, writeTree } from '../helpers/sandbox.js'

const MOVE_DB = { 'src/store/db.ts': movedFrom('src/db.ts') }
const verdicts = repo =>
  repo.json('verify').claims.map(({ id, anchor, verdict, evidence, replacement }) => ({ id, anchor, verdict, evidence, replacement }))

function project(t) {
  const box = daemonSandbox(t)
  box.repo.commit(SMALL_PROJECT)
  return box
}

t.test('fault 1: no daemon, or no socket possible', async t => {
  const { repo, home, env, init, idle, inState, log, queued, record } = project(t)
  repo.commit(MOVE_DB)
  await init()
  const served = () => log('answered').filter(({ method }) => method === 'verify').length
  await idle()
  const before = served()
  const withDaemon = verdicts(repo)
  t.equal(await eventually(served, before + 1), before + 1, 'the daemon answered')
  t.same(
    withDaemon.map(claim => claim.verdict),
    ['CONTRADICTED', 'CONFIRMED'],
  )

  writeTree(home, { 'other/CLAUDE.md': '- Be brief.\n' })
  const otherUser = new Repo(repo.root, { ...env, CLAUDE_CONFIG_DIR: path.join(home, 'other') })
  const otherInventory = otherUser.json('inventory')
  t.match(JSON.stringify(otherInventory), '~/other/CLAUDE.md', "a client in another environment does not get the daemon's view")
  t.match(otherUser.json('status').daemon.problem, 'started with other folders')

  repo.memd('daemon', 'stop')
  t.same(verdicts(repo), withDaemon)
  t.same(otherUser.json('inventory'), otherInventory)

  fs.mkdirSync(inState('daemon.sock'))
  t.equal(repo.memd('daemon', 'start').status, 0)
  t.equal(record().socket, undefined)
  t.match(repo.memd('status').stdout, 'has no socket')
  t.same(verdicts(repo), withDaemon)
  repo.write({ 'src/http.ts': movedFrom('src/api.ts') })
  t.same(await eventually(queued, ['CLAUDE.md:3', 'CLAUDE.md:4']), ['CLAUDE.md:3', 'CLAUDE.md:4'], 'it watches all the same')
})

t.test('fault 2: a frozen daemon', async t => {
  const { repo, init, idle, record } = project(t)
  await init()
  await idle()
  const { pid } = record()
  process.kill(pid, 'SIGSTOP')
  t.same(placesOf(commitTrips(repo, MOVE_DB)), ['CLAUDE.md:3'], 'the hook does the work itself')
  t.same(
    repo.json('queue').fixes.map(fix => fix.line),
    [3],
  )
  t.equal(repo.memd('verify').status, 1)
  t.match(repo.json('status').daemon, { running: true, responsive: false })
  t.match(repo.memd('approve', '--all').stdout, 'APPROVED: 1')
  t.equal(repo.memd('daemon', 'stop').stdout, `Stopped the daemon (pid ${pid}).\n`)
  t.notOk(isRunning(pid))
})

t.test('fault 2: a hook gives up at its deadline, and the work goes on', async t => {
  const { repo, base, env, queued } = project(t)
  repo.memd('hooks', 'install')
  // Git puts its own folder first on a hook's PATH, so that is where a git that hangs has to be.
  const [realGit, gate] = [path.join(repo.git('--exec-path'), 'git'), path.join(base, 'gate')]
  writeTree(base, {
    'slow/git': `#!/bin/sh\ncase "$*" in *status*) while [ ! -e '${gate}' ] && [ -d '${base}' ]; do sleep 0.1; done ;; esac\nexec '${realGit}' "$@"\n`,
  })
  fs.chmodSync(path.join(base, 'slow/git'), 0o755)
  repo.git('mv', 'src/db.ts', 'src/store.ts')
  t.match(repo.run('git', ['commit', '--quiet', '-m', 'Move'], { env: { ...env, GIT_EXEC_PATH: path.join(base, 'slow') } }), {
    status: 0,
    stderr: /^$/,
  })
  t.same(queued(), [])
  fs.writeFileSync(gate, '')
  t.same(await eventually(queued, ['CLAUDE.md:3']), ['CLAUDE.md:3'])
})

t.test('fault 3: kill -9, a stale socket and lock, a reused pid', async t => {
  const { repo, init, inState, queued, record } = project(t)
  await init()
  const killed = record()
  process.kill(killed.pid, 'SIGKILL')
  await eventually(() => isRunning(killed.pid), false)
  t.ok(fs.existsSync(killed.socket) && fs.existsSync(inState('daemon.lock')))
  t.equal(repo.memd('verify').status, 0)

  const stranger = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'ignore' })
  t.teardown(() => stranger.kill())
  fs.writeFileSync(inState('daemon.json'), JSON.stringify({ version: 1, daemon: { ...killed, pid: stranger.pid } }))
  t.match(repo.json('status').daemon, { running: false })
  t.equal(repo.memd('daemon', 'stop').stdout, 'The daemon is not running.\n')
  t.match(repo.memd('daemon', 'start').stdout, /^Started/)
  t.ok(isRunning(stranger.pid), 'the stranger got no signal')
  repo.write(MOVE_DB)
  t.same(await eventually(queued, ['CLAUDE.md:3']), ['CLAUDE.md:3'])

  const { pid } = record()
  // In one step, since the daemon may be writing there.
  fs.renameSync(inState(), `${inState()}-deleted`)
  t.equal(await eventually(() => isRunning(pid), false), false, 'a daemon whose state folder is deleted ends')
})

t.test('fault 4: twenty clients at once', async t => {
  const { repo, log, record } = project(t)
  repo.commit(MOVE_DB)
  const commands = [['init'], ['daemon', 'start'], ['verify'], ['verify']]
  const results = await Promise.all(
    Array.from({ length: 20 }, (_, index) => runAsync(repo, process.execPath, [BIN, ...commands[index % 4]])),
  )
  t.same(results.map(result => result.stderr).filter(Boolean), [])
  t.same(
    log('started').map(entry => entry.pid),
    [record().pid],
    'one daemon ever started',
  )
  t.same(
    repo.json('queue').fixes.map(fix => fix.line),
    [3],
  )
  t.equal(repo.read('.git/hooks/post-commit').match(/memd\/hook/g).length, 1)

  const approvals = await Promise.all(
    Array.from({ length: 4 }, () => runAsync(repo, process.execPath, [BIN, 'approve', '--all', '--no-stamp'])),
  )
  t.equal(approvals.filter(({ stdout }) => stdout.includes('APPROVED: 1')).length, 1)
  t.equal(repo.read('CLAUDE.md'), SMALL_PROJECT['CLAUDE.md'].replace('src/db', 'src/store/db'))
})

t.test('fault 5: memd upgraded, or its config edited, while it runs', async t => {
  const { repo, base, init, inState, log, queued, record } = project(t)
  function installBuild(folder, build) {
    fs.rmSync(folder, { recursive: true, force: true })
    const bin = copyOfMemd(folder)
    for (const file of fs
      .readdirSync(path.dirname(bin))
      .filter(name => name.endsWith('js'))
      .map(name => path.join(folder, 'dist', name))) {
      fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll(original, build))
    }
    return bin
  }
  const first = copyOfMemd(path.join(base, 'first'))
  await init(repo, first)
  const { pid, build: original } = record()

  installBuild(path.join(base, 'first'), 'in-place')
  t.equal(await eventually(() => record()?.build, 'in-place'), 'in-place', 'an upgrade in place takes over unasked')
  t.equal(await eventually(() => isRunning(pid), false), false)

  const second = installBuild(path.join(base, 'second'), 'elsewhere')
  t.equal(repo.run(process.execPath, [second, 'verify']).status, 0)
  t.equal(await eventually(() => record()?.build, 'elsewhere'), 'elsewhere', 'a newer copy elsewhere takes over at its first command')
  t.equal(repo.run(process.execPath, [first, 'verify']).status, 0)

  repo.write(MOVE_DB)
  t.same(await eventually(queued, ['CLAUDE.md:3']), ['CLAUDE.md:3'])
  fs.writeFileSync(inState('config.json'), '{ "rules": { "PATH": false }, "rollupTime": "04:44" }')
  t.same(await eventually(queued, []), [], 'the edited config applies')
  t.equal(await eventually(() => log('rollup scheduled').at(-1).at, '04:44'), '04:44')
  t.same(
    log('started').map(entry => entry.build),
    [original, 'in-place', 'elsewhere'],
    'the older copy did not take it back',
  )
})

t.test('fault 6: a 200-character state path; a state folder that others can write', async t => {
  const { repo, base, env, init, log, record } = project(t)
  Object.assign(env, { MEMD_HOME: path.join(base, 'x'.repeat(200)), TMPDIR: base })
  await init()
  t.equal(fs.statSync(path.dirname(record().socket)).mode & 0o777, 0o700)
  t.same(placesOf(commitTrips(repo, MOVE_DB)), ['CLAUDE.md:3'])
  t.ok(await eventually(() => log('answered').some(({ method }) => method === 'tripwire')), 'over the socket')

  const open = path.join(base, 'open')
  fs.mkdirSync(open)
  fs.chmodSync(open, 0o777)
  const exposed = new Repo(repo.root, { ...env, MEMD_HOME: open })
  for (const command of [['daemon', 'start'], ['daemon', 'run'], ['status'], ['init']]) {
    const { status, stderr } = exposed.memd(...command)
    t.same(
      { status, stderr },
      { status: 2, stderr: `memd: state folder ${open} can be written by others; run chmod 700 on it\n` },
      command.join(' '),
    )
  }
  t.same(commitTrips(exposed, { 'src/http.ts': movedFrom('src/api.ts') }), [])
  t.same(fs.readdirSync(open), [])
})

t.test('fault 12: Node or memd removed', async t => {
  const { repo, base, env } = project(t)
  const bin = copyOfMemd(path.join(base, 'memd'))
  const node = path.join(base, 'runtime/bin/node')
  // Some builds of Node find their libraries beside their folder.
  writeTree(base, { 'runtime/bin/node': '', 'runtime/lib': { linkTo: path.resolve(process.execPath, '../../lib') } })
  fs.copyFileSync(process.execPath, node)
  repo.run(node, [bin, 'hooks', 'install'])
  writeTree(base, { 'bare/git': { linkTo: path.join(repo.git('--exec-path'), 'git') } })
  const gui = new Repo(repo.root, { ...env, PATH: path.join(base, 'bare') })
  function assertSilentGit(message) {
    for (const args of [
      ['commit', '--quiet', '--allow-empty', '-m', message],
      ['checkout', '--quiet', '--detach'],
    ]) {
      t.match(gui.run('git', args), { status: 0, stdout: /^$/, stderr: /^$/ }, `${args[0]} ${message}`)
    }
  }

  fs.rmSync(node)
  assertSilentGit('without Node')
  t.same(repo.json('status').here.hooks, { state: 'broken', problem: `${node} is gone; run memd hooks install` })
  fs.rmSync(path.join(base, 'memd'), { recursive: true })
  t.match(repo.run('git', ['checkout', '--quiet', '--detach']), { status: 0, stderr: /^$/ }, 'with another Node, without memd')
  writeTree(base, { 'memd/dist/git-hook.js': 'throw new Error("half removed")' })
  t.match(repo.run('git', ['checkout', '--quiet', '--detach']), { status: 0, stderr: /^$/ }, 'with a damaged memd')
  repo.write({ '.git/memd': null })
  assertSilentGit('without the launcher')
})
