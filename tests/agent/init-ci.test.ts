import fs from 'node:fs'
import path from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import t from 'tap'
import { parse } from 'yaml'
import { daemonSandbox, missing, SMALL_PROJECT } from '../helpers/daemon.js'
import { linkTo, movedFrom, PROJECT, Repo } from '../helpers/sandbox.js'

const WORKFLOW = '.github/workflows/memd.yml'
const ARCHIVE = '.github/memd/agent-memd.tgz'
const WRITTEN = ['.github/memd/.gitattributes', '.github/memd/.gitignore', ARCHIVE, WORKFLOW]

function project(t, files = {}) {
  const box = daemonSandbox(t)
  box.repo.commit({ ...SMALL_PROJECT, ...files })
  const changes = () => box.repo.git('status', '--porcelain', '--untracked-files=all').split('\n').filter(Boolean)
  return { ...box, changes }
}

/** What GitHub does with a pull request: a fresh clone at the merge commit, on a machine without memd, and each `run` in its own shell. */
function runWorkflow({ repo, base }, head: string, target: string) {
  const machine = fs.mkdtempSync(path.join(base, 'runner-'))
  const summary = path.join(machine, 'summary.md')
  repo.git('clone', '--quiet', `file://${repo.root}`, path.join(machine, 'work'))
  const clone = new Repo(path.join(machine, 'work'), repo.env)
  clone.git('switch', '--quiet', '--detach', `origin/${target}`)
  clone.git('merge', '--quiet', '--no-ff', '--no-edit', `origin/${head}`)
  const job = parse(clone.read(WORKFLOW)).jobs.memd
  const env = {
    HOME: machine,
    PATH: [path.join(machine, 'prefix/bin'), path.dirname(process.execPath), '/usr/bin', '/bin'].join(path.delimiter),
    npm_config_prefix: path.join(machine, 'prefix'),
    CI: 'true',
    GITHUB_STEP_SUMMARY: summary,
    ...Object.fromEntries(
      Object.entries<string>(job.env).map(([name, value]) => [name, value.replace('${{ github.base_ref }}', () => target)]),
    ),
  }
  const steps = job.steps.filter(step => step.run).map(step => clone.run('bash', ['-e', '-c', step.run], { env, timeout: 200_000 }))
  return { steps, statuses: steps.map(step => step.status), summary: clone.read(summary), changes: clone.git('status', '--porcelain') }
}

t.test('the workflow runs in a fresh clone, and fails a pull request only for what it broke', async t => {
  const box = project(t, {
    'AGENTS.md': '- Jobs start in `runJobs()`.\n- Settings are in `src/old.ts`.\n',
    'src/jobs.ts': 'export function runJobs() {}\n',
    'src/old.ts': 'export const settings = {}\n',
    // Each of these would keep the archive from arriving whole.
    '.gitignore': '*.tgz\n',
    '.gitattributes': '* text eol=crlf\n*.tgz filter=lfs\n',
  })
  const { repo } = box
  const target = 'release/$(touch${IFS}forged)'
  t.match(repo.memd('init', '--ci'), {
    status: 0,
    stdout: /Wrote \.github\/workflows\/memd\.yml[^]*Run `git add \.github\/workflows\/memd\.yml \.github\/memd` and commit/,
  })
  t.same(
    box.changes(),
    WRITTEN.map(file => `?? ${file}`),
  )
  t.equal(repo.git('check-attr', 'filter', ARCHIVE), `${ARCHIVE}: filter: unspecified`)
  repo.memd('hooks', 'uninstall')
  repo.commit({ 'lib/old.ts': movedFrom('src/old.ts') })
  repo.git('branch', target)
  repo.git('switch', '--quiet', '-c', 'harmless')
  repo.commit({ 'NOTES.txt': 'Nothing.\n' })
  repo.git('switch', '--quiet', '-c', 'breaking')
  repo.commit({ 'lib/db.ts': movedFrom('src/db.ts'), 'src/jobs.ts': 'export function startJobs() {}\n' })

  const harmless = runWorkflow(box, 'harmless', target)
  t.same([harmless.statuses, harmless.changes], [[0, 0, 0], ''], 'an older false line fails nothing', { steps: harmless.steps })
  t.match(harmless.summary, /^## memd: Nothing broke since /)

  const breaking = runWorkflow(box, 'breaking', 'main')
  t.same(breaking.statuses, [0, 1, 0])
  t.same(breaking.steps[1].stdout.match(/^::\w+ file=[^,]+,line=\d+/gm), ['::error file=AGENTS.md,line=1', '::error file=CLAUDE.md,line=3'])
  t.match(breaking.summary, /^## memd: 2 claims contradicted since [^]*startJobs[^]*lib\/db\.ts/)
})

t.test('the workflow passes actionlint, and is the one in the docs', async t => {
  const { repo } = project(t)
  repo.memd('init', '--ci')
  t.ok(fs.readFileSync(path.join(PROJECT, 'docs/reference/ci.md'), 'utf8').includes(`\`\`\`yaml\n${repo.read(WORKFLOW)}\`\`\``))
  t.test('actionlint', { skip: missing('actionlint') }, async t => {
    const { status, stdout, stderr } = repo.run('actionlint', ['-oneline'])
    t.same([status, stdout, stderr], [0, '', ''])
    repo.write({ [WORKFLOW]: repo.read(WORKFLOW).replace('github.base_ref', 'github.base_rev') })
    t.equal(repo.run('actionlint', ['-oneline']).status, 1, 'it can fail')
  })
})

t.test('running it again renews the archive, and keeps edits', async t => {
  const { repo, changes } = project(t)
  repo.memd('-C', 'src', 'init', '--ci')
  const archive = fs.readFileSync(path.join(repo.root, ARCHIVE))
  repo.commit({ [ARCHIVE]: gzipSync(gunzipSync(archive), { level: 1 }), [WORKFLOW]: repo.read(WORKFLOW).replaceAll('\n', '\r\n') })
  const again = repo.memd('init', '--ci').stdout
  t.match(again, /The workflow is in place[^]*holds this copy of memd/)
  t.notMatch(again, 'git add')
  t.same(changes(), [], "another Node's compression and another system's line ends are no change")

  const edited = `${repo.read(WORKFLOW)}      - run: memd score --fail-under 70\r\n`
  repo.commit({ [ARCHIVE]: 'An older memd', [WORKFLOW]: edited })
  t.match(repo.memd('init', '--ci').stdout, /Kept your version of[^]*Replaced \.github\/memd\/agent-memd\.tgz[^]*git add/)
  t.equal(repo.read(WORKFLOW), edited)
  t.ok(fs.readFileSync(path.join(repo.root, ARCHIVE)).equals(archive))
})

t.test("uninit takes the files back until they are edited or the team's", async t => {
  const { repo, changes } = project(t)
  repo.memd('init')
  t.same(changes(), [], 'none without --ci')
  repo.memd('init', '--ci')
  t.match(repo.memd('uninit').stdout, 'Removed .github/workflows/memd.yml and .github/memd.')
  t.notOk(fs.existsSync(path.join(repo.root, '.github')))

  repo.memd('init', '--ci')
  repo.write({ [WORKFLOW]: `${repo.read(WORKFLOW)}# Mine\n` })
  t.match(repo.memd('uninit').stdout, 'since the workflow has been edited')
  t.equal(changes().length, WRITTEN.length)
  repo.commit()
  t.match(repo.memd('uninit').stdout, '`git rm -r .github/workflows/memd.yml .github/memd` ends the check for everyone')
  t.same(changes(), [])
})

t.test('a folder that git ignores is named', async t => {
  const { repo } = project(t, { '.gitignore': '.*\n' })
  t.match(repo.memd('init', '--ci').stdout, 'Git ignores these files. Run `git add --force .github/workflows/memd.yml .github/memd`')
})

t.test('what is in the way is named, and nothing is written', async t => {
  const cases: [files: object, message: string, prepare?: (root: string) => void][] = [
    [{ [WORKFLOW]: 'name: Ours\n' }, `${WORKFLOW} is there already and does not use ${ARCHIVE}`],
    [{ '.github': linkTo('../home') }, '.github is a link'],
    [{ [ARCHIVE]: linkTo('../../CLAUDE.md') }, `${ARCHIVE} is a link`],
    [{ '.github/workflows': 'A file\n' }, '.github/workflows is not a folder'],
    [
      { '.github/workflows/test.yml': '' },
      `${WORKFLOW} lies in a read-only folder`,
      root => fs.chmodSync(path.join(root, '.github/workflows'), 0o555),
    ],
  ]
  for (const [files, message, prepare] of cases)
    await t.test(message, async t => {
      const { repo, home, changes } = project(t, files)
      prepare?.(repo.root)
      const { status, stderr } = repo.memd('init', '--ci')
      repo.run('chmod', ['-R', 'u+w', '.'])
      t.match([status, stderr], [2, `memd: ${message}`])
      t.same([changes(), fs.existsSync(path.join(home, 'memd'))], [[], false])
    })

  await t.test('a folder without git', async t => {
    const { repo } = project(t)
    repo.write({ '.git': null })
    t.match(repo.memd('init', '--ci'), { status: 2, stderr: 'is not a git repository, so it has no pull requests' })
    t.notOk(fs.existsSync(path.join(repo.root, '.github')))
  })
})
