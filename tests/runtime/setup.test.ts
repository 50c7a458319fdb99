import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { resolvePaths } from '../../config/paths.js'
import { findAgents } from '../../hooks/agent/setup/find.js'
import { diagnoseHooks } from '../../hooks/git/diagnose.js'
import { hookCommand, withLineAt } from '../../hooks/git/hook-line.js'
import { installHooks, uninstallHooks } from '../../hooks/git/install.js'
import { apiOf } from '../helpers/api.js'
import { daemonSandbox, eventually, SMALL_PROJECT } from '../helpers/daemon.js'
import { movedFrom, Repo, sandbox, writeTree } from '../helpers/sandbox.js'
import { contents } from '../queue/helpers.js'

const cacheIn = home => JSON.parse(fs.readFileSync(path.join(home, '.claude/artibot/audit-cache.json'), 'utf8'))

const TWO_LANGUAGES = {
  node: `#!/bin/sh\n':' //; exec "${process.execPath}" "$0" "$@"\nconsole.log('own hook ran')\n`,
  'the rest of the file': '#!/bin/sh\ntail -n +4 "$0" | cat\nexit\nown hook ran\n',
}
const SHELL_ONLY = [
  '. "$(dirname "$0")/lib.sh"',
  'here=$(cd "$(dirname -- "$0")" && pwd)',
  'echo "$0 starts" >&2',
  'case "$0" in *x) ;; esac',
  'name=${0##*/}',
  'exec "$0.real" "$@"',
  "awk '{ print $0 }' /dev/null",
]

function withHook(t, text) {
  const { repo, env } = sandbox(t)
  repo.commit(SMALL_PROJECT)
  const hook = path.join(repo.root, '.git/hooks/post-checkout')
  fs.writeFileSync(hook, text, { mode: 0o755 })
  return { repo, hook, paths: resolvePaths(env) }
}

for (const [name, text] of Object.entries(TWO_LANGUAGES)) {
  t.test(`a hook that hands itself to another program: ${name}`, async t => {
    const { repo, hook, paths } = withHook(t, text)
    for (const start of ['untouched', 'with the line of an earlier release']) {
      if (start !== 'untouched') fs.writeFileSync(hook, withLineAt(text, text.indexOf('\n') + 1, hookCommand('post-checkout')))
      t.equal(repo.memd('hooks', 'install').status, 0, start)
      t.equal((await diagnoseHooks(repo.root)).state, 'ok')
      // Without its launcher, memd's line starts no worker.
      fs.rmSync(path.join(repo.root, '.git/memd/hook'))
      t.match(repo.run('git', ['checkout', '--quiet', '--detach']), { status: 0, stderr: /^own hook ran\n$/ })
      await uninstallHooks(repo.root, paths)
      t.equal(repo.read(hook), text)
    }
  })
}

t.test('a shell script that only uses its name takes the line itself', async t => {
  const { repo, hook, paths } = withHook(t, '')
  for (const line of SHELL_ONLY) {
    fs.writeFileSync(hook, `#!/bin/sh\n${line}\n`)
    await installHooks(repo.root, paths)
    t.strictSame(repo.read(hook).split('\n').slice(1), [`${hookCommand('post-checkout')} # added by memd`, line, ''], line)
  }
})

t.test('a read-only hook stays as it is', async t => {
  const { repo, hook, paths } = withHook(t, '#!/bin/sh\n')
  fs.chmodSync(hook, 0o555)
  t.match((await installHooks(repo.root, paths)).refusals, [/post-checkout is read-only/])
  t.equal(repo.read(hook), '#!/bin/sh\n')
})

t.test('init counts what was dismissed apart', async t => {
  const { repo, init } = daemonSandbox(t)
  repo.commit(SMALL_PROJECT)
  repo.commit({ 'lib/db.ts': movedFrom('src/db.ts') })
  repo.memd('dismiss', repo.json('verify').claims[0].id)
  t.match((await init()).stdout.replace(/\s+/g, ' '), 'none contradicted besides 1 that you dismissed, health 50')
})

t.test("memd's own score cache is no sign of Claude Code", async t => {
  const { env, home } = sandbox(t)
  const { PATH } = process.env
  t.teardown(() => (process.env.PATH = PATH))
  process.env.PATH = ''
  const found = () => findAgents(resolvePaths(env)).map(({ agent }) => agent.id)
  writeTree(home, { '.claude/artibot/audit-cache.json': '{}' })
  t.strictSame(found(), [])
  writeTree(home, { '.claude/settings.json': '{}' })
  t.strictSame(found(), ['claude'])
})

t.test('init in a folder that holds a bare repository sets up nothing', async t => {
  const { repo, base, env, inState } = daemonSandbox(t)
  repo.commit(SMALL_PROJECT)
  const top = new Repo(path.join(base, 'top'), env)
  repo.git('clone', '--quiet', '--bare', '.', path.join(top.root, '.bare'))
  top.write({ '.git': 'gitdir: ./.bare\n' })
  top.git('worktree', 'add', '--quiet', 'main', 'main')
  t.match(top.memd('init'), { status: 2, stderr: /bare repository.*such as .*top\/main\n$/ })
  t.strictSame([fs.readdirSync(inState()), fs.existsSync(path.join(top.root, '.bare/memd'))], [[], false])
})

t.test('uninit takes the text and the scores of its repository along, and no others', async t => {
  const { repo, addRepo, init, home, inState, queued } = daemonSandbox(t)
  const other = addRepo('other')
  other.commit({ 'CLAUDE.md': '# Other\n' })
  repo.commit({ ...SMALL_PROJECT, 'CLAUDE.md': `${SMALL_PROJECT['CLAUDE.md']}- The heron is in \`src/db.ts\`.\n` })
  repo.commit({ 'lib/db.ts': movedFrom('src/db.ts'), 'lib/api.ts': movedFrom('src/api.ts') })
  for (const one of [other, repo]) await init(one)
  t.equal(await eventually(() => queued().length, 3), 3)
  repo.memd('rollup')
  repo.memd('approve', repo.json('queue').fixes.find(fix => fix.line === 4).id)

  t.match(repo.memd('uninit').stdout, /Kept\s+\S+undo.json/)
  t.strictSame(
    Object.entries(contents(inState())).filter(([, text]) => text.includes('heron')),
    [],
  )
  t.strictSame(
    cacheIn(home).files.map(file => file.repo),
    [other.root],
  )
  repo.memd('undo')
  t.equal(repo.git('status', '--short'), '', 'an applied fix can still be undone')
})

t.test('a linked worktree does not stand for its repository in the score cache', async t => {
  const { repo, base, env, home } = sandbox(t)
  repo.commit(SMALL_PROJECT)
  await apiOf(repo)('score')
  const before = cacheIn(home)
  const linked = new Repo(path.join(base, 'linked'), env)
  repo.git('worktree', 'add', '--quiet', linked.root)
  linked.write({ 'CLAUDE.md': '\n' })
  t.match(linked.memd('score').stdout, /Cache not written/)
  t.strictSame(cacheIn(home), before)
})
