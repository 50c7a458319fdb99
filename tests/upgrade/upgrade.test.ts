import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { readStore, type StoreFormat } from '../../daemon/support/store.js'
import { apiOf } from '../helpers/api.js'
import { commitTrips, copyOfMemd, placesOf } from '../helpers/daemon.js'
import { BIN, movedFrom, PROJECT, sandbox, writeTree } from '../helpers/sandbox.js'
import { brokenProject, contents } from '../queue/helpers.js'
import { mcpOf, MEMORY, MEMORY_SETTING, OLD_ENCODING, SAVED_MEMORY, scenario, variablesOf } from './scenario.js'

const folder = path.join(PROJECT, 'tests/upgrade')
const releases = fs.readdirSync(folder).filter(name => name.startsWith('release-'))

/** The scenario as that release left it, with this build installed in its place. */
function upgraded(t, release) {
  const box = scenario(t)
  const { pending, files } = JSON.parse(fs.readFileSync(path.join(folder, release), 'utf8'))
  const concrete = text => variablesOf(box, BIN).reduce((result, [name, value]) => result.replaceAll(name, value), text)
  fs.mkdirSync(box.env.MEMD_HOME, { mode: 0o700 })
  for (const [name, file] of Object.entries<any>(files)) {
    writeTree(box.base, { [concrete(name)]: file && Buffer.from(concrete(file.latin1), 'latin1') })
    if (file) fs.chmodSync(path.join(box.base, concrete(name)), file.mode)
  }
  const assertNothingSetAside = () =>
    t.strictSame(
      fs.readdirSync(box.base, { recursive: true, encoding: 'utf8' }).filter(name => name.includes('.corrupt-')),
      [],
    )
  return { ...box, pending, call: apiOf(box.repo), assertNothingSetAside }
}

/** A build in which every move is told in other words. */
function reworded(base) {
  const bin = copyOfMemd(path.join(base, 'reworded'))
  for (const [name, text] of Object.entries(contents(path.dirname(bin))))
    fs.writeFileSync(path.join(path.dirname(bin), name), text.replace(/([`"])moved (?=\$\{|")/g, '$1relocated '), 'latin1')
  return bin
}

const dismissedLines = ({ claims }) => claims.filter(claim => claim.dismissed).map(claim => claim.line)

t.ok(releases.length > 0)

for (const release of releases) {
  t.test(`${release}: queue, proposals, questions, records and settings`, async t => {
    const box = upgraded(t, release)
    const { repo, call, pending, home } = box
    const report = await call('verify')
    await call('ltm')
    const { fixes } = await call('queue')
    t.strictSame(
      fixes.filter(fix => fix.origin !== 'score').map(({ id, origin, file, line }) => ({ id, origin, file, line })),
      pending,
    )
    t.strictSame([dismissedLines(report), report.trend.length], [[4, 5], 1])
    t.ok(
      report.claims.some(claim => Date.parse(claim.expires) < Date.now() + 15 * 86_400_000),
      "the user's half-life",
    )
    t.match(await call('status'), {
      daemon: { running: false },
      repos: [{ root: repo.root }],
      rollup: { lastAt: String },
      problems: { length: 0 },
    })
    t.match(repo.memd('audit', '2').stdout, 'GEMINI.md', 'the last list')

    await call('approve', { ids: [pending.find(fix => fix.origin === 'agent').id] })
    t.match(repo.read('CLAUDE.md'), 'retried five times')
    const asked = async () => JSON.stringify(await mcp('open_questions')).includes('stopIdle()` to save')
    const mcp = await mcpOf(t, box, BIN)
    t.equal(await asked(), false, 'a closed question stays closed')
    repo.write({ 'src/idle.ts': repo.read('src/idle.ts').replace('90', '120') })
    t.equal(await asked(), true, 'until its code changes again')

    const settings = path.join(home, '.claude/settings.json')
    fs.writeFileSync(settings, repo.read(settings).replace(MEMORY_SETTING, ''))
    repo.memd('hooks', 'uninstall', '--claude')
    t.notOk(fs.existsSync(settings), 'settings that memd made are removed with its hooks')
    box.assertNothingSetAside()
  })

  t.test(`${release}: undo history, an unfinished journal and git hooks`, async t => {
    const box = upgraded(t, release)
    const { repo, blog, call, home } = box
    await apiOf(blog)('undo')
    t.equal(blog.git('status', '--short'), '', 'the killed approval is finished, and can be undone')

    repo.write({ 'CLAUDE.md': `Intro.\n\n${repo.read('CLAUDE.md')}` })
    await call('undo')
    t.equal(repo.read('CLAUDE.md'), `Intro.\n\n${MEMORY}`, 'equal lines that have moved')
    t.strictSame(fs.readFileSync(path.join(repo.root, 'GEMINI.md')), OLD_ENCODING, 'a file that was read as Windows-1252')
    await call('undo')
    t.strictSame(contents(path.join(home, '.claude/saved')), {
      'MEMORY.md': '- [short](short.md)\n',
      'short.md': Buffer.from(SAVED_MEMORY).toString('latin1'),
    })

    t.strictSame(placesOf(commitTrips(repo, { 'lib/user.ts': movedFrom('src/user.ts') })), ['CLAUDE.md:9'])
    repo.memd('hooks', 'uninstall')
    t.strictSame(
      fs.readdirSync(path.join(repo.root, '.git/hooks')).filter(name => !name.endsWith('.sample')),
      [],
    )
    box.assertNothingSetAside()
  })

  t.test(`${release}: dismissals outlast new wording, and end with new evidence`, async t => {
    const { repo, base } = upgraded(t, release)
    const bin = reworded(base)
    const verify = (variables = {}) =>
      JSON.parse(repo.run(process.execPath, [bin, 'verify', '--format', 'json'], { env: { ...repo.env, ...variables } }).stdout)
    t.match(verify().claims.find(claim => claim.line === 4).reason, 'relocated it')
    t.strictSame(dismissedLines(verify()), [4, 5])
    t.strictSame(dismissedLines(verify({ MEMD_HOME: path.join(base, 'teammate') })), [5], 'the shared one, on another machine')
    repo.write({ 'core/tax.ts': movedFrom('lib/tax.ts'), 'core/stock.ts': movedFrom('lib/stock.ts') })
    t.strictSame(dismissedLines(verify()), [])
  })
}

t.test('a dismissal made today outlasts new wording too', async t => {
  const { repo, base } = brokenProject(t, '- See `src/a.ts`.\n')
  await apiOf(repo)('dismiss', { all: true, shared: true })
  t.match(repo.run(process.execPath, [reworded(base), 'verify', '--format', 'json']), { status: 0, stdout: /relocated it/ })
})

t.test('a store is migrated step by step, and set aside only if it is corrupt', async t => {
  const { base } = sandbox(t)
  const format: StoreFormat<{ names: string[] }> = {
    version: 4,
    migrations: {
      2: ({ name }) => ({ names: (name as string).split(' ') }),
      3: ({ names }) => ({ names: (names as string[]).toReversed() }),
    },
    empty: () => ({ names: [] }),
    isValid: ({ names }) => Array.isArray(names),
  }
  const open = stored => {
    const file = path.join(fs.mkdtempSync(path.join(base, 'store-')), 'names.json')
    fs.writeFileSync(file, JSON.stringify(stored))
    try {
      return [readStore(file, format).names, fs.existsSync(file)]
    } catch (error) {
      return [(error as Error).message.replace(file, 'FILE'), fs.existsSync(file)]
    }
  }
  t.strictSame(open({ version: 2, name: 'a b' }), [['b', 'a'], true])
  t.strictSame(open({ version: 4, names: ['a'] }), [['a'], true])
  t.strictSame(open({ version: 2, name: 7 }), [[], false])
  t.strictSame(open({ version: 1 }), ['FILE has format 1, which this memd cannot migrate; it was left as it is', true])
  t.strictSame(open({ version: 5 }), ['FILE was written by a newer memd (format 5); upgrade memd', true])
})
