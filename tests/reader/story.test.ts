import path from 'node:path'
import t from 'tap'
import { commitTrips, daemonSandbox, tripsOf } from '../helpers/daemon.js'
import { movedFrom, Repo } from '../helpers/sandbox.js'
import { CLEARS, DELETES, FALSE, LEASE, MEMORY, proposals, RENEWS, scriptReader, TRUE } from './helpers.js'

const short = repo => repo.git('rev-parse', 'HEAD').slice(0, 7)
const lineAbout = (place, sha) =>
  `⚡ memd: CLAUDE.md:3 "The worker renews a lease after 75% of its time…" rested on ${place}, which ${sha} changed. Run \`memd review\`.`

for (const withDaemon of [false, true]) {
  t.test(`read once, then watch the proof, ${withDaemon ? 'with' : 'without'} a daemon`, async t => {
    const box = daemonSandbox(t)
    const { repo } = box
    repo.commit({ 'CLAUDE.md': MEMORY, 'src/lease.js': LEASE })
    const reader = scriptReader(box, { renews: TRUE, deletes: FALSE, clears: { ...FALSE, verdict: 'true' } })
    if (withDaemon) await box.init()
    else repo.memd('hooks', 'install')
    const coverage = () => repo.json('verify').coverage
    t.strictSame(coverage(), { statements: 2, checked: 0, read: 0, unread: 2 })
    t.strictSame(reader.asked(), [], 'nothing but a review starts the reader')

    t.match(repo.memd('review'), {
      status: 1,
      stderr: /^$/,
      stdout: /CLAUDE.md:4 .* reader FALSE\n.*It only clears the holder\.\n {2}- src\/lease.js:9 has/,
    })
    t.strictSame(reader.asked(), [RENEWS, DELETES])
    t.match(repo.memd('verify'), { status: 0, stdout: /^! Nothing contradicted .* 1 disputed by the reader .* 2 more read/ })
    t.match(repo.memd('approve', '--all').stdout, /APPROVED: 0/, 'a proposal needs a decision of its own')
    t.equal(repo.read('CLAUDE.md'), MEMORY)
    t.match(repo.memd('review'), { status: 1, stdout: /Nothing was sent/ })
    t.equal(reader.tasks().length, 1, 'a second review sends nothing')

    repo.memd('approve', proposals(repo)[0].id)
    t.equal(repo.read('CLAUDE.md'), MEMORY.replace(DELETES, CLEARS))
    t.strictSame(commitTrips(repo, {}), [])

    const reformatted = LEASE.replace('(lease, now) {', '(\n  lease,\n  now,\n) {\n  // A share of the whole.').replace(
      'used >= 0.75',
      '(\n    used >=\n    0.75\n  );',
    )
    const silent = {
      'another file': { 'notes.txt': 'hello\n' },
      'another declaration': { 'src/lease.js': LEASE.replace('= 4', '= 5') },
      'a new layout': { 'src/lease.js': reformatted },
      'a move within the file': { 'src/lease.js': `import './clock.js'\n\n${LEASE}` },
      'a move of the file': { 'lib/lease.js': movedFrom('src/lease.js') },
      'a move into another file': { 'lib/lease.js': 'export const MAX_HOLDERS = 5\n', 'lib/timing.js': LEASE },
      'a new line in the memory file': { 'CLAUDE.md': `${repo.read('CLAUDE.md')}\n## More\n` },
    }
    for (const [name, entries] of Object.entries(silent)) t.strictSame(commitTrips(repo, entries), [], name)
    t.equal(coverage().read, 1, 'the reading has outlasted all of it')

    t.strictSame(commitTrips(repo, { 'lib/timing.js': LEASE.replace('0.75', '0.5') }), [lineAbout('lib/timing.js:5', short(repo))])
    t.equal(coverage().read, 0)
    t.strictSame(commitTrips(repo, { 'lib/timing.js': LEASE.replace('0.75', '0.4') }), [], 'it is said once')
    t.equal(reader.tasks().length, 1, 'no model ran for any of it')
    t.match(repo.json('review', '--dry-run').tasks[0].prompt, /it was found true before, but things have changed since: src\/lease.js:5/)
  })
}

function reviewed(t, files, script) {
  const box = daemonSandbox(t)
  box.repo.commit({ 'CLAUDE.md': MEMORY, 'src/lease.js': LEASE, ...files })
  const reader = scriptReader(box, script)
  box.repo.memd('hooks', 'install')
  t.strictSame(box.repo.json('review').run.dropped, [])
  return { ...box, reader }
}

t.test('what counts as a change of the proof', async t => {
  const { repo } = reviewed(t, { 'src/twin.js': LEASE }, { renews: TRUE })
  const tripsAfter = entries => {
    repo.git('checkout', '--quiet', '--force', '--detach', 'main')
    return commitTrips(repo, entries)
  }
  t.strictSame(
    tripsAfter({ 'src/lease.js': LEASE.replace('/ lease.length', '/ 60') }),
    [lineAbout('src/lease.js:5', short(repo))],
    'another line of the function',
  )
  t.equal(tripsAfter({ 'src/lease.js': null, 'src/twin.js': `${LEASE}\n` }).length, 1, 'a copy that was there before is no move')
  t.strictSame(tripsAfter({ 'src/twin.js': LEASE.replace('0.75', '0.5') }), [], 'nor is a change to that copy one to the proof')
  t.strictSame(
    tripsAfter({ 'src/lease.js': LEASE.replace('0.75', '0.5'), 'CLAUDE.md': MEMORY.replace('75%', '50%') }),
    [],
    'the commit mended the line too',
  )

  repo.git('checkout', '--quiet', '--force', '-b', 'side', 'main')
  const changed = repo.commit({ 'src/lease.js': LEASE.replace('0.75', '0.6') })
  repo.commit({ 'src/lease.js': `${repo.read('src/lease.js')}\nexport const later = 1\n` })
  repo.git('checkout', '--quiet', 'main')
  t.equal(repo.json('verify').coverage.read, 1, 'it still stands on the branch that has its code')
  t.strictSame(
    tripsOf(repo, 'merge', '--quiet', 'side'),
    [lineAbout('src/lease.js:5', changed.slice(0, 7))],
    'a merge names the commit that did it',
  )
})

t.test('a proof may be that something is there, or is not', async t => {
  const memory = '- Nothing is ever cached.\n- Leases have no tests of their own.\n- The schema is written by hand.\n'
  const { repo } = reviewed(
    t,
    { 'CLAUDE.md': memory, 'db/schema.sql': 'select 1;\n' },
    {
      cached: { verdict: 'true', absent: [{ path: 'src', text: 'new Cache' }] },
      tests: { verdict: 'true', absent: ['tests/lease.test.js'] },
      schema: { verdict: 'true', present: ['db/schema.sql'] },
    },
  )
  const restedOn = entries => commitTrips(repo, entries).map(line => /rested on (.*)\. Run/.exec(line)?.[1].replace(short(repo), 'SHA'))
  t.strictSame(restedOn({ 'docs/plan.md': 'new Cache()\n', 'tools/a.js': 'new Cache()\n', 'db/schema.sql': 'select 2;\n' }), [])
  t.strictSame(restedOn({ 'src/fast.js': 'export const seen = new Cache()\n' }), ['the absence of `new Cache`, which SHA added'])
  t.strictSame(restedOn({ 'tests/lease.test.js': '\n', 'db/schema.sql': null }), [
    'the absence of tests/lease.test.js, which SHA added',
    'db/schema.sql, which SHA took away',
  ])
  t.equal(repo.json('verify').coverage.read, 0)
  repo.write({ 'src/fast.js': null })
  t.equal(repo.json('verify').coverage.read, 1)
})

t.test('lines about readings share the limit of three, after those about false claims', async t => {
  const names = ['alpha', 'bravo', 'charlie', 'delta']
  const sources = value => Object.fromEntries(names.map(name => [`src/${name}.js`, `export const ${name}Wait = ${value}\n`]))
  const memory = [
    ...names.map(name => `- Phase ${name} waits one second.`),
    '- A second is all that alpha gets.',
    '- See `src/lease.js`.',
  ].join('\n')
  const script = Object.fromEntries(
    names.map(name => [name, { verdict: 'true', quotes: [{ file: `src/${name}.js`, line: 1, text: `${name}Wait = 1` }] }]),
  )
  const { repo } = reviewed(t, { 'CLAUDE.md': memory, ...sources(1) }, script)
  t.match(commitTrips(repo, { ...sources(10), 'src/lease.js': null }), {
    length: 4,
    0: /CLAUDE.md:6 says `src\/lease.js`/,
    1: /CLAUDE.md:1 "Phase alpha waits one second." rested on src\/alpha.js:1, .* \(also at CLAUDE.md:5\)/,
    2: /CLAUDE.md:2 /,
    3: /2 more suppressed. Run `memd review`/,
  })
})

t.test('readings belong to the repository, and a proposal lasts as long as its proof', async t => {
  const { repo, base, env, reader } = reviewed(t, {}, { renews: TRUE, deletes: FALSE })
  repo.git('worktree', 'add', '--quiet', path.join(base, 'second'))
  const second = new Repo(path.join(base, 'second'), env)
  t.equal(second.memd('review').status, 1)
  t.equal(reader.tasks().length, 1)
  const [{ id }] = proposals(second)

  second.write({ 'src/lease.js': LEASE.replace('lease.holder = undefined', 'table.delete(lease)') })
  t.match(second.memd('approve', id), { status: 1, stdout: /not applied: its line or its evidence has changed/ })
  t.equal(second.read('CLAUDE.md'), MEMORY)
  t.equal(proposals(repo).length, 1)

  repo.memd('dismiss', id)
  t.equal(repo.memd('review').status, 0)
  t.equal(reader.tasks().length, 1, 'what was dismissed is not asked again')
})
