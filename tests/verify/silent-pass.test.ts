import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { apiOf } from '../helpers/api.js'
import { BIN, movedFrom, sandbox } from '../helpers/sandbox.js'
import { brokenProject, code } from '../queue/helpers.js'

const memdWith = (repo, variables, ...args) => repo.run(process.execPath, [BIN, ...args], { env: { ...repo.env, ...variables } })

/** A PATH whose git runs this shell code first. */
function pathWithGit({ base, repo }, script) {
  const folder = fs.mkdtempSync(path.join(base, 'bin-'))
  fs.writeFileSync(path.join(folder, 'git'), `#!/bin/sh\n${script}\nexec "${repo.git('--exec-path')}/git" "$@"\n`, { mode: 0o755 })
  return { PATH: `${folder}:${repo.env.PATH}` }
}

t.test('a failed git log is named, and leaves nothing behind', async t => {
  const box = brokenProject(t, '- See `src/gone.ts`.\n- See `src/ok.ts`.\n')
  const { repo } = box
  const failing = pathWithGit(box, 'case " $* " in *" log "*) echo "warning: hm" >&2; echo "fatal: out of luck" >&2; exit 128;; esac')
  const { status, stdout, stderr } = memdWith(repo, failing, 'verify')
  t.match(
    { status, stdout, stderr },
    { status: 2, stdout: /^. Not fully checked: git failed/, stderr: /^memd: git log failed \(fatal: out of luck\)[^\n]*\n$/ },
  )
  t.notMatch(stdout, /Nothing contradicted|health 100/)
  t.match(JSON.parse(memdWith(repo, failing, 'verify', '--format', 'json').stdout), { health: null, failure: /out of luck/ })
  for (const command of [['verify', '--since', 'HEAD^'], ['approve', '--all'], ['score']])
    t.match(memdWith(repo, failing, ...command), { status: 2, stderr: /out of luck/ }, command.join(' '))
  t.match(repo.memd('verify'), { status: 1, stdout: /deleted it/ }, 'once git works, so does memd')
})

t.test('so is an object that git cannot give, in a process that lives on', async t => {
  const { repo, written } = brokenProject(t, 'See `src/gone.ts`.\n')
  repo.commit({ 'CLAUDE.md': 'See `src/gone.ts`.\n\nMore.\n' })
  const id = repo.git('rev-parse', `${written}:CLAUDE.md`)
  const object = path.join(repo.root, '.git/objects', id.slice(0, 2), id.slice(2))
  fs.renameSync(object, `${object}-away`)
  const call = apiOf(repo)
  t.match((await call('verify')).failure, /git cat-file failed \(object \w+ missing\)/)
  fs.renameSync(`${object}-away`, object)
  t.match(await call('verify'), { failure: undefined, claims: [{ verdict: 'CONTRADICTED' }] })
})

t.test('an object that was stripped and replaced is no failure', async t => {
  const { repo, written } = brokenProject(t, 'See `src/gone.ts`.\n')
  repo.commit({ 'CLAUDE.md': 'See `src/gone.ts`.\n\nMore.\n' })
  const id = repo.git('rev-parse', `${written}:CLAUDE.md`)
  repo.git('replace', id, 'HEAD:CLAUDE.md')
  fs.rmSync(path.join(repo.root, '.git/objects', id.slice(0, 2), id.slice(2)))
  t.match(await apiOf(repo)('verify'), { failure: undefined, claims: [{ verdict: 'CONTRADICTED' }] })
})

t.test('a git that is too old is named with the minimum', async t => {
  const box = brokenProject(t, 'See `src/gone.ts`.\n')
  const old = pathWithGit(box, 'case " $* " in *" version "*) echo "git version 2.9.5"; exit;; *--diff-merges*) exit 129;; esac')
  for (const command of ['verify', 'init'])
    t.match(memdWith(box.repo, old, command), { status: 2, stderr: 'memd: git 2.9.5 is too old; memd needs git 2.31 or newer\n' }, command)
})

t.test("the user's git config does not change the answer", async t => {
  const { repo } = brokenProject(t, 'See `src/gone.ts`.\n')
  for (const setting of [
    ['diff.orderFile', 'missing'],
    ['i18n.logOutputEncoding', 'UTF-16'],
    ['color.ui', 'always'],
  ])
    repo.git('config', ...setting)
  t.match(await apiOf(repo)('verify'), { failure: undefined, claims: [{ verdict: 'CONTRADICTED' }] })
})

t.test('a refused file is in the headline', async t => {
  const { repo } = sandbox(t)
  repo.commit({ 'CLAUDE.md': 'See `a.ts`.\n', 'a.ts': '', 'AGENTS.md': Buffer.from('See `b.ts`.\n', 'utf16le') })
  for (const format of ['text', 'markdown', 'github']) {
    const { status, stdout } = repo.memd('verify', '--format', format)
    t.match({ status, stdout }, { status: 0, stdout: /Not fully checked: 1 file could not be read/ }, format)
    t.match(stdout.replace(/\s+/g, ' '), /AGENTS.md.*UTF-16 without a byte-order mark/)
  }
  repo.memd('watch')
  t.match(repo.json('status').repos[0].notes, [/health leaves out AGENTS.md/])
})

t.test("git's own environment settings", async t => {
  const { repo, base, env } = sandbox(t)
  repo.commit({ 'CLAUDE.md': 'See `src/a.ts`.\n', 'src/a.ts': code('a'), 'src/b.ts': code('b') })
  const config = path.join(base, 'other-config')
  fs.writeFileSync(config, `[core]\nhooksPath = ${base}/from-file\n`)
  const settings = {
    'from-file': { GIT_CONFIG_GLOBAL: config },
    'from-count': {
      GIT_CONFIG_COUNT: '2',
      GIT_CONFIG_KEY_0: 'core.hooksPath',
      GIT_CONFIG_VALUE_0: `${base}/from-count`,
      GIT_CONFIG_KEY_1: 'credential.helper',
      GIT_CONFIG_VALUE_1: '',
    },
    'from-option': { GIT_CONFIG_PARAMETERS: `'core.hooksPath'='${base}/from-option'` },
  }
  for (const [folder, variables] of Object.entries(settings)) {
    memdWith(repo, variables, 'hooks', 'install')
    t.ok(fs.existsSync(path.join(base, folder, 'post-commit')), `hooks go where git looks: ${folder}`)
  }

  repo.commit({ 'lib/a.ts': movedFrom('src/a.ts') })
  const rootFor = variables =>
    JSON.parse(repo.run(process.execPath, [BIN, '-C', 'src', 'verify', '--format', 'json'], { env: { ...env, ...variables } }).stdout).root
  t.equal(rootFor({ GIT_CEILING_DIRECTORIES: repo.root }), path.join(repo.root, 'src'))
  t.equal(rootFor({ GIT_DIR: '.git', GIT_INDEX_FILE: 'none' }), repo.root, 'what git gives to a hook is left out')
  fs.renameSync(path.join(repo.root, '.git'), path.join(base, 'apart'))
  t.match(memdWith(repo, { GIT_DIR: '../apart', GIT_WORK_TREE: '.' }, 'verify', '--brief'), {
    status: 1,
    stdout: /\w{7} moved it to lib\/a.ts/,
  })
})

t.test('a repository of another user, allowed through the environment', { skip: process.getuid?.() !== 0 && 'needs root' }, async t => {
  const { repo } = brokenProject(t, 'See `src/ok.ts`.\n')
  repo.run('chown', ['-R', '1234', '.'])
  t.match(repo.memd('verify'), { status: 2, stderr: /dubious ownership/ })
  for (const variables of [{ SUDO_UID: '1234' }, { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'safe.directory', GIT_CONFIG_VALUE_0: '*' }])
    t.equal(memdWith(repo, variables, 'verify').status, 0)
})

t.test('conflicts grow with the files, not with their pairs', async t => {
  const { repo } = sandbox(t)
  const rules = Array.from({ length: 12 }, (_, n) => [`.claude/rules/r${n}.md`, `The package manager is ${n % 2 ? 'yarn' : 'pnpm'}.\n`])
  repo.commit({ ...Object.fromEntries(rules), 'package.json': '{ "packageManager": "pnpm@9.0.0" }', 'pnpm-lock.yaml': '' })
  const { claims, conflicts } = await apiOf(repo)('verify')
  const wrong = claims.filter(claim => claim.anchor === 'yarn').map(claim => claim.id)
  t.equal(wrong.length, 6)
  t.strictSame(
    conflicts.map(conflict => conflict.claims.find(id => id !== conflict.supported)),
    wrong,
  )
})
