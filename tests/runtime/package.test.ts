import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import t from 'tap'
import { commitTrips, daemonSandbox, placesOf, SMALL_PROJECT } from '../helpers/daemon.js'
import { movedFrom, PROJECT, Repo } from '../helpers/sandbox.js'

/** A clone of the committed tree. npm keeps the user's registry and cache, but builds and installs only in the sandbox. */
function cloneOfProject(t) {
  const box = daemonSandbox(t)
  const clone = new Repo(path.join(box.base, 'clone'), box.env)
  box.repo.git('clone', '--quiet', '--no-hardlinks', PROJECT, clone.root)
  const prefix = path.join(box.base, 'prefix')
  // What `npm test` says of its own package must not reach this npm.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache|userconfig)$)|NODE_OPTIONS|TAP|_TAP|GIT_)/.test(name),
  )
  const env = {
    ...Object.fromEntries(inherited),
    HOME: os.homedir(),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_fund: 'false',
  }
  function npm(...args) {
    const { status, stdout, stderr } = clone.run('npm', args, { env, timeout: 350_000 })
    t.equal(status, 0, `npm ${args[0]}`, { stderr })
    return stdout
  }
  return { ...box, clone, prefix, npm }
}

async function assertWorks(t, { repo, clone, prefix, init }) {
  fs.rmSync(clone.root, { recursive: true })
  const bin = path.join(prefix, 'bin/memd')
  repo.commit(SMALL_PROJECT)
  t.equal((await init(repo, bin)).status, 0)
  t.equal(repo.run(bin, ['verify']).status, 0)
  t.same(placesOf(commitTrips(repo, { 'src/store/db.ts': movedFrom('src/db.ts') })), ['CLAUDE.md:3'])
  t.match(repo.run(bin, ['verify']), { status: 1, stdout: 'src/store/db.ts' })
  for (const manager of ['systemd', 'launchd'])
    t.match(repo.run(bin, ['service', 'install', '--print', '--manager', manager]).stdout, prefix)
  t.same(fs.readdirSync(path.join(prefix, 'lib/node_modules/agent-memd/dist/.claude-plugin')), ['marketplace.json', 'plugin.json'])
}

const skip = !fs.existsSync(path.join(PROJECT, '.git')) && 'needs a git checkout'

t.test('installed from npm pack', { skip }, async t => {
  const box = cloneOfProject(t)
  fs.symlinkSync(fs.realpathSync(path.join(PROJECT, 'node_modules')), path.join(box.clone.root, 'node_modules'))
  const tarball = box.npm('pack', '--silent').trim().split('\n').at(-1)
  box.npm('install', '--global', '--prefix', box.prefix, `./${tarball}`)
  await assertWorks(t, box)
})

t.test('installed from a git URL', { skip }, async t => {
  const box = cloneOfProject(t)
  box.npm('install', '--global', '--prefix', box.prefix, `git+file://${box.clone.root}`)
  await assertWorks(t, box)
})
