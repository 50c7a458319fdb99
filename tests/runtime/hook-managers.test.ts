import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { resolvePaths } from '../../config/paths.js'
import { diagnoseHooks } from '../../hooks/git/diagnose.js'
import { installHooks, uninstallHooks } from '../../hooks/git/install.js'
import { commitTrips, daemonSandbox, missing, placesOf, SMALL_PROJECT } from '../helpers/daemon.js'
import { linkTo, movedFrom, PROJECT, Repo, writeTree } from '../helpers/sandbox.js'

const HUSKY = path.join(PROJECT, 'node_modules/husky/bin.js')

// The daemon is here only to save time.
const { base, home, env, addRepo, repo: first } = daemonSandbox(t)
first.memd('daemon', 'start')

let serial = 0
function project(entries = {}) {
  const repo = addRepo(`project ${++serial}`)
  repo.commit({ ...SMALL_PROJECT, ...entries })
  return repo
}

function script(repo, file, text, mode = 0o755) {
  repo.write({ [file]: text })
  fs.chmodSync(path.join(repo.root, file), mode)
}

/** Every file that a hook install might touch, with its mode and bytes. */
function filesOf(folder) {
  const names = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter(name => !/^\.git\/(?!hooks|memd|config$)|^(src|ran)\b/.test(name))
  return Object.fromEntries(
    names.sort().flatMap(name => {
      const [file, stat] = [path.join(folder, name), fs.lstatSync(path.join(folder, name))]
      return stat.isDirectory()
        ? []
        : [[name, stat.isSymbolicLink() ? fs.readlinkSync(file) : `${stat.mode} ${fs.readFileSync(file, 'latin1')}`]]
    }),
  )
}

/** Commits a move of the file that CLAUDE.md names, and asserts that memd and the project's own hook both ran once. */
function assertBothRun(t, repo, from = 'src/db.ts', place = 'CLAUDE.md:3') {
  repo.write({ ran: '' })
  t.same(placesOf(commitTrips(repo, { [from.replace('.ts', '-moved.ts')]: movedFrom(from) })), [place], 'memd ran')
  t.equal(repo.read('ran'), 'own\n', "the project's hook ran")
}

/** Returns what the install printed. */
async function roundTrip(t, repo, meanwhile = () => {}) {
  const before = filesOf(repo.root)
  const { status, stdout } = repo.memd('hooks', 'install')
  t.equal(status, 0, stdout)
  t.same(await diagnoseHooks(repo.root), { state: 'ok' })
  assertBothRun(t, repo)
  meanwhile()
  repo.memd('hooks', 'uninstall')
  t.same(filesOf(repo.root), before, 'every byte is back')
  return stdout
}

t.test('a plain hook that exits, from a GUI client with a bare PATH', async t => {
  const repo = project()
  script(repo, '.git/hooks/post-commit', '#!/bin/sh -e\necho own >> ran\nexit 0\n', 0o750)
  await roundTrip(t, repo, () => {
    writeTree(base, { 'bare/git': linkTo(path.join(repo.git('--exec-path'), 'git')) })
    const { MEMD_HOME: _, ...rest } = env
    assertBothRun(t, new Repo(repo.root, { ...rest, PATH: path.join(base, 'bare') }), 'src/api.ts', 'CLAUDE.md:4')
  })
})

t.test('a hook in another language, and one that is a link', async t => {
  const repo = project()
  script(repo, '.git/hooks/post-commit', `#!${process.execPath}\nimport('node:fs').then(fs => fs.appendFileSync('ran', 'own\\n'))\n`)
  script(repo, 'tools/hook.sh', '#!/bin/sh\ntrue\n')
  repo.write({ '.git/hooks/post-merge': linkTo('../../tools/hook.sh') })
  await roundTrip(t, repo)
})

t.test('core.hooksPath in the work tree', async t => {
  const repo = project()
  script(repo, '.githooks/post-commit', '#!/usr/bin/env bash\necho own >> ran')
  repo.git('config', 'core.hooksPath', '.githooks')
  const said = await roundTrip(t, repo, () => {
    t.notMatch(repo.read('.githooks/post-commit'), /\/(tmp|usr\/local|home|root)\/|node/, 'no path of this machine')
    const teammate = new Repo(path.join(base, 'teammate'), env)
    repo.git('clone', '--quiet', '--config', 'core.hooksPath=.githooks', '.', teammate.root)
    t.match(teammate.run('git', ['commit', '--quiet', '--allow-empty', '-m', 'Work']), { status: 0, stderr: /^$/ }, 'harmless without memd')
    teammate.git('checkout', 'ran')
    teammate.memd('hooks', 'install')
    teammate.memd('hooks', 'uninstall')
    t.equal(teammate.git('status', '--porcelain'), '', "a teammate's uninstall leaves the committed line")
  })
  t.match(said, 'Changed .githooks/post-commit, .githooks/post-merge')
})

t.test('a hooks folder that two repositories share', async t => {
  const shared = path.join(home, 'hooks')
  const [one, two] = [project(), project()]
  for (const repo of [one, two]) {
    repo.git('config', 'core.hooksPath', shared)
    repo.memd('init')
  }
  one.memd('hooks', 'uninstall')
  t.same([await diagnoseHooks(one.root), await diagnoseHooks(two.root)], [{ state: 'absent' }, { state: 'ok' }])
  two.memd('hooks', 'uninstall')
  t.same(fs.readdirSync(shared), [])
})

t.test('husky, also in a linked worktree', async t => {
  const repo = project({ '.husky/post-commit': 'echo own >> ran\nfalse\n' })
  repo.memd('hooks', 'install')
  repo.run(process.execPath, [HUSKY])
  t.match(await diagnoseHooks(repo.root), { state: 'broken', problem: /^husky does not call memd on post-commit, .*memd hooks install$/ })
  repo.memd('hooks', 'uninstall')

  await roundTrip(t, repo, () => {
    repo.run(process.execPath, [HUSKY])
    const linked = new Repo(path.join(base, 'husky-worktree'), env)
    repo.git('worktree', 'add', '--quiet', linked.root)
    t.match(linked.json('status').here.hooks.problem, 'husky is not set up in this worktree')
    linked.memd('hooks', 'install')
    assertBothRun(t, linked, 'src/api.ts', 'CLAUDE.md:4')
  })
})

t.test('lefthook', { skip: missing('lefthook') }, async t => {
  const repo = project({ 'lefthook.yml': 'post-commit:\n  commands:\n    own:\n      run: echo own >> ran\n' })
  const reinstall = () => t.equal(repo.run('lefthook', ['install']).status, 0)
  reinstall()
  await roundTrip(t, repo, () => {
    reinstall()
    assertBothRun(t, repo, 'src/api.ts', 'CLAUDE.md:4')
    t.equal(repo.json('status').here.hooks.state, 'ok')
  })
})

t.test('pre-commit, installed before or after memd', { skip: missing('pre-commit') }, async t => {
  const hook = { id: 'own', name: 'own', entry: "sh -c 'echo own >> ran'", language: 'system', always_run: true, stages: ['post-commit'] }
  const config = { '.pre-commit-config.yaml': JSON.stringify({ repos: [{ repo: 'local', hooks: [hook] }] }) }
  const install = repo => t.equal(repo.run('pre-commit', ['install', '--hook-type', 'post-commit']).status, 0)
  const before = project(config)
  install(before)
  await roundTrip(t, before, () => install(before))

  const after = project(config)
  after.memd('hooks', 'install')
  install(after)
  assertBothRun(t, after)
  after.memd('hooks', 'uninstall')
  t.same(
    fs.readdirSync(path.join(after.root, '.git/hooks')).filter(name => !name.endsWith('.sample')),
    ['post-commit'],
  )
})

const paths = resolvePaths(env)
const LEFTHOOK_SCRIPT = '#!/bin/sh\ncall_lefthook run "post-commit" "$@"\n'

t.test('installing twice and uninstalling restores any text', async t => {
  const scripts = ['', '#!/bin/sh', '#!/bin/bash\r\necho\r\n', 'echo no shebang', Buffer.from('#!/bin/sh\n# caf\xe9\n\n\n', 'latin1')]
  const configs = [
    '',
    '# café',
    '---\ncolors: false',
    'post-commit:\n    parallel: true\n',
    'post-commit:\r\n  commands:\r\n    # mine\r\n    a:\r\n      run: b\r\n',
  ]
  const cases = [...scripts.map(text => [text, undefined]), ...configs.map(config => [LEFTHOOK_SCRIPT, config])]
  const repo = project()
  for (const [text, config] of cases) {
    script(repo, '.git/hooks/post-commit', text)
    if (config !== undefined) repo.write({ 'lefthook-local.yml': config })
    const before = filesOf(repo.root)
    t.match(
      await installHooks(repo.root, paths),
      { changed: { length: 4 }, refusals: { length: 0 } },
      JSON.stringify(config ?? String(text)),
    )
    t.same((await installHooks(repo.root, paths)).changed, [])
    await uninstallHooks(repo.root, paths)
    t.same(filesOf(repo.root), before)
  }

  await installHooks(repo.root, paths)
  fs.appendFileSync(path.join(repo.root, '.git/hooks/post-merge'), 'echo mine\n')
  await uninstallHooks(repo.root, paths)
  t.match(repo.read('.git/hooks/post-merge'), /^#!\/bin\/sh\n# Created by memd.*\necho mine\n$/, "the user's later edit stays")
})

t.test('an install says why a hook cannot run, and leaves it alone', async t => {
  const outside = path.join(base, 'outside')
  fs.mkdirSync(outside)
  const inWorktree = (repo, entries) => (repo.git('config', 'core.hooksPath', 'hooks'), repo.write(entries))
  const withLefthook = (repo, entries) => (script(repo, '.git/hooks/post-commit', LEFTHOOK_SCRIPT), repo.write(entries))
  const cases: [string, (repo) => void][] = [
    ['is switched off', repo => script(repo, '.git/hooks/post-commit', '#!/bin/sh\n', 0o644)],
    ['may depend on its own name', repo => script(repo, '.git/hooks/post-commit', '#!/usr/bin/env ruby\nrun(File.basename($0))\n')],
    ['is not a shell script', repo => (inWorktree(repo, {}), script(repo, 'hooks/post-commit', '#!/usr/bin/env python3\n'))],
    ['lies behind a link that leads out', repo => inWorktree(repo, { hooks: linkTo(outside) })],
    ['is a link', repo => inWorktree(repo, { 'hooks/post-commit': linkTo(path.join(outside, 'victim')) })],
    ['is not YAML', repo => withLefthook(repo, { 'lefthook-local.toml': '' })],
    ['is not valid YAML', repo => withLefthook(repo, { 'lefthook-local.yml': 'a: [' })],
    ['has a layout', repo => withLefthook(repo, { 'lefthook-local.yml': 'post-commit: { parallel: true }\n' })],
  ]
  for (const [cause, prepare] of cases) {
    const repo = project()
    prepare(repo)
    const before = filesOf(repo.root)
    t.match((await installHooks(repo.root, paths)).refusals[0], cause)
    t.equal((await diagnoseHooks(repo.root)).state, 'broken')
    t.match(filesOf(repo.root), before)
  }
  t.same(fs.readdirSync(outside), [])

  const off = project()
  off.git('config', 'core.hooksPath', '/dev/null')
  t.match(off.memd('hooks', 'install'), { status: 2, stderr: 'core.hooksPath is /dev/null, so git runs no hooks' })
  t.match(off.memd('init'), { status: 0, stdout: 'git runs no hooks' }, 'init does the rest')
})
