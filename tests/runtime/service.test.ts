import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { copyOfMemd, daemonSandbox, eventually, isRunning, missing } from '../helpers/daemon.js'
import { writeTree } from '../helpers/sandbox.js'

const AWKWARD = 'my "tools" & <100%> $HOME\\é'

/** memd and its state in folders with awkward names, and stand-ins for the service managers, which record their calls. */
function awkwardSandbox(t, { managerRuns = true } = {}) {
  const box = daemonSandbox(t)
  const { base, env, repo } = box
  const bin = copyOfMemd(path.join(base, AWKWARD.replace('\\', '')))
  const fake = `#!/bin/sh\necho "$*" >> '${base}/calls'\nexit ${managerRuns ? 0 : 1}\n`
  writeTree(base, { calls: '', 'bin/systemctl': fake, 'bin/launchctl': fake })
  for (const name of ['systemctl', 'launchctl']) fs.chmodSync(path.join(base, 'bin', name), 0o755)
  Object.assign(env, { MEMD_HOME: path.join(base, AWKWARD), PATH: `${base}/bin${path.delimiter}${env.PATH}` })
  const service = (manager, ...args) => repo.run(process.execPath, [bin, 'service', ...args, '--manager', manager])
  return { ...box, bin, service, calls: () => repo.read('../calls').trim().split('\n') }
}

/** Runs the command line as a manager would: with the file's environment only. */
async function assertServes(t, { record, bin }, [program, ...args], env) {
  const start = async () => {
    const daemon = spawn(program, args, { env, cwd: '/', stdio: 'ignore' })
    t.teardown(() => daemon.kill())
    t.equal(await eventually(() => record()?.pid, daemon.pid), daemon.pid, 'the command line runs the daemon')
    return daemon
  }
  const upgraded = await start()
  fs.appendFileSync(bin, '\n')
  t.same(await once(upgraded, 'exit'), [75, null], 'an upgrade counts as a failure, so the manager restarts it')
  const stopped = await start()
  stopped.kill()
  t.same(await once(stopped, 'exit'), [0, null], 'a stop does not')
}

t.test('systemd', async t => {
  const box = awkwardSandbox(t)
  const { base, home, env, repo, service, calls, record } = box
  const file = path.join(home, '.config/systemd/user/memd.service')
  const unit = service('systemd', 'install', '--print').stdout
  t.same([fs.existsSync(file), calls()], [false, ['']], '--print only shows it')

  repo.memd('daemon', 'start')
  const { pid } = record()
  t.equal(service('systemd', 'install').status, 0)
  t.equal(repo.read(file), unit)
  t.same(calls(), ['--user show-environment', '--user daemon-reload', '--user enable --now memd.service'])
  t.notOk(isRunning(pid), 'a daemon that was started by hand makes way')
  for (const line of ['Restart=on-failure', 'Nice=10', 'WantedBy=default.target']) t.ok(unit.split('\n').includes(line), line)

  await t.test('systemd-analyze accepts it', { skip: missing('systemd-analyze') }, async t => {
    const analyze = () =>
      repo.run('systemd-analyze', ['--user', 'verify', '--recursive-errors=no', file], { env: { ...env, XDG_RUNTIME_DIR: base } })
    t.match(analyze(), { status: 0, stderr: /^$/ })
    fs.writeFileSync(file, unit.replace('Nice=', 'Nicer='))
    t.equal(analyze().status, 1, 'and would not accept a misspelt key')
  })

  const wordsOf = key =>
    [...unit.matchAll(new RegExp(`^${key}=(.*)`, 'gm'))]
      .flatMap(([, value]) => value.match(/"(\\.|[^"])*"/g))
      .map(word => JSON.parse(word).replaceAll('%%', '%'))
  const variables = Object.fromEntries(wordsOf('Environment').map(word => word.split(/=(.*)/s).slice(0, 2)))
  await assertServes(
    t,
    box,
    wordsOf('ExecStart').map(word => word.replaceAll('$$', '$')),
    variables,
  )

  t.equal(service('systemd', 'uninstall').status, 0)
  t.same([fs.existsSync(file), calls().at(-1)], [false, '--user disable --now memd.service'])
})

t.test('launchd', { skip: missing('python3') }, async t => {
  const box = awkwardSandbox(t)
  const { home, env, repo, service, calls } = box
  const file = path.join(home, 'Library/LaunchAgents/dev.memd.daemon.plist')
  const domain = `gui/${process.getuid!()}`
  t.equal(service('launchd', 'install').status, 0)
  t.same(calls(), [`print ${domain}`, `bootstrap ${domain} ${file}`])

  const parsed = spawnSync(
    'python3',
    ['-c', 'import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], "rb"))))', file],
    { encoding: 'utf8' },
  )
  const { ProgramArguments, ...plist } = JSON.parse(parsed.stdout)
  t.same(plist, {
    Label: 'dev.memd.daemon',
    EnvironmentVariables: { HOME: home, PATH: env.PATH, MEMD_HOME: env.MEMD_HOME },
    RunAtLoad: true,
    KeepAlive: { SuccessfulExit: false },
    ThrottleInterval: 10,
    Nice: 10,
    LowPriorityIO: true,
  })
  await assertServes(t, box, ProgramArguments, plist.EnvironmentVariables)

  t.equal(service('launchd', 'uninstall').status, 0)
  t.same([fs.existsSync(file), calls().at(-1)], [false, `bootout ${domain}/dev.memd.daemon`])
  t.match(repo.memd('service', 'reload'), { status: 2, stderr: 'use install or uninstall' })
})

t.test('without a service manager', async t => {
  const { home, service } = awkwardSandbox(t, { managerRuns: false })
  t.match(service('systemd', 'install'), { status: 2, stderr: /^memd: no systemd runs .* memd daemon start instead\n$/ })
  t.same(fs.readdirSync(home), ['.gitconfig'])
})
