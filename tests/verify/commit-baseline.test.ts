import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import t from 'tap'
import { startAhead, takeHeadStart } from '../../daemon/api/head-start.js'
import { workspaceOf } from '../helpers/claims.js'
import { action, body, LINES, OPENING, perform } from '../helpers/random-work.js'
import { movedFrom, sandbox, writeTree } from '../helpers/sandbox.js'

const headOf = repo => repo.git('rev-parse', 'HEAD').trim()
const placesOf = ({ claims }) => claims.map(claim => `${claim.file}:${claim.line} ${claim.anchor}: ${claim.evidence[0].text}`)

/** Files that have only just changed are never trusted, so they get time to settle. */
async function keepBaseline(repo) {
  await sleep(60)
  const workspace = await workspaceOf(repo)
  await workspace.verify()
  await workspace.keepBaseline()
}

/** In a new workspace, as in a hook without a daemon. */
async function judge(repo, before) {
  const move = { before, after: headOf(repo) }
  const workspace = await workspaceOf(repo)
  const reusable = await workspace.baselines.reusableFor(move)
  const quick = reusable.isUntouched ? [] : placesOf(await workspace.brokenSince(move.before, move.after, reusable))
  const full = placesOf(await (await workspaceOf(repo)).brokenSince(move.before, move.after))
  const way = reusable.isUntouched ? 'untouched' : reusable.untracked ? 'without git status' : 'in full'
  return { way, quick, full }
}

const PROJECT = {
  'CLAUDE.md': '- Orders are in `src/orders.ts`, made by `makeOrder`.\n- Run `npm run lint`.\n- Never commit `secrets.json`.\n',
  'package.json': '{ "scripts": { "lint": "x ." } }',
  '.gitignore': 'CLAUDE.local.md\nbuild/\n.cursor/\n',
  'src/orders.ts': body('makeOrder'),
  'src/other.ts': body('other'),
  'deep/er/still/file.ts': body('deep'),
  'notes.txt': 'Plain.\n',
}
const MOVE_OTHER = { 'lib/other.ts': movedFrom('src/other.ts') }
const ABOUT_OTHER = '- The rest is in `src/other.ts`.\n'

// Each row: what is on the disk before the baseline, what happens after it, the way that the hook takes, and how many claims broke.
const CASES = {
  'an edit that no claim reads': { commit: { 'src/other.ts': body('another') }, way: 'untouched' },
  'an edit that leaves a name as it stands': { commit: { 'src/orders.ts': `// New.\n${body('makeOrder')}` }, way: 'untouched' },
  'a new file in a new folder': { commit: { 'src/new/part.ts': body('part') }, way: 'untouched' },
  'a move that no claim reads': { commit: { 'deep/file.ts': movedFrom('deep/er/still/file.ts') }, way: 'untouched' },
  'an amend': { commit: { 'src/other.ts': body('another') }, amend: true, way: 'untouched' },
  'a storm in an ignored folder': {
    earlier: { 'build/a.js': '' },
    later: { 'build/x/CLAUDE.md': ABOUT_OTHER },
    commit: { 'notes.txt': 'Other.\n' },
    way: 'untouched',
  },
  'a moved file': { commit: { 'src/shop/orders.ts': movedFrom('src/orders.ts') }, way: 'without git status', broken: 1 },
  'a renamed function': { commit: { 'src/orders.ts': body('placeOrder') }, way: 'without git status', broken: 1 },
  'a removed script': { commit: { 'package.json': '{ "scripts": { "check": "x ." } }' }, way: 'without git status', broken: 1 },
  'a forbidden file': { commit: { 'secrets.json': '{}' }, way: 'in full', broken: 1 },
  'a known untracked memory file': {
    earlier: { 'CLAUDE.local.md': ABOUT_OTHER },
    commit: { 'src/moved.ts': movedFrom('src/other.ts') },
    way: 'without git status',
    broken: 1,
  },
  'a new one': { later: { 'deep/er/still/CLAUDE.local.md': ABOUT_OTHER }, commit: MOVE_OTHER, way: 'in full', broken: 1 },
  'one that was edited in place': {
    earlier: { 'CLAUDE.local.md': 'Hello.\n' },
    later: { 'CLAUDE.local.md': ABOUT_OTHER },
    commit: { 'src/moved.ts': movedFrom('src/other.ts') },
    way: 'in full',
    broken: 1,
  },
  'one in a folder that was empty': {
    folder: 'src/empty/inner',
    later: { 'src/empty/inner/CLAUDE.local.md': ABOUT_OTHER },
    commit: { 'src/moved.ts': movedFrom('src/other.ts') },
    way: 'in full',
    broken: 1,
  },
  'one in an ignored folder of rules': {
    earlier: { '.cursor/rules/a.mdc': 'Hello.\n' },
    later: { '.cursor/rules/b.mdc': ABOUT_OTHER },
    commit: { 'src/moved.ts': movedFrom('src/other.ts') },
    way: 'in full',
    broken: 1,
  },
  'one that the user has just configured': {
    earlier: { 'build/keep.js': '', 'deep/guide.txt': ABOUT_OTHER },
    config: { sources: ['deep/guide.txt'] },
    commit: { 'src/moved.ts': movedFrom('src/other.ts') },
    only: 'src',
    way: 'in full',
    broken: 1,
  },
}

for (const [name, { earlier = {}, folder, later = {}, config, commit, amend, only = '.', way, broken = 0 }] of Object.entries<any>(CASES)) {
  t.test(name, async t => {
    const { repo, env } = sandbox(t)
    repo.commit(PROJECT)
    repo.commit({ 'notes.txt': 'Second.\n' })
    repo.write(earlier)
    if (folder) fs.mkdirSync(path.join(repo.root, folder), { recursive: true })
    await keepBaseline(repo)
    const before = headOf(repo)
    repo.write({ ...later, ...commit })
    if (config) writeTree(env.MEMD_HOME, { 'config.json': JSON.stringify(config) })
    repo.git('add', '--all', only)
    repo.git('commit', '--quiet', ...(amend ? ['--amend'] : []), '-m', 'Work')
    const { way: taken, quick, full } = await judge(repo, before)
    t.strictSame({ way: taken, quick, broken: full.length }, { way, quick: full, broken })
  })
}

t.test('only the memory files that read something of a commit are checked, with or without what the daemon holds', async t => {
  const { repo } = sandbox(t)
  repo.commit({ ...PROJECT, 'deep/CLAUDE.md': '- The depths are in `er/still/file.ts`.\n' })
  await sleep(60)
  const kept = await workspaceOf(repo)
  await kept.verify()
  await kept.keepBaseline()
  const move = { before: headOf(repo), after: repo.commit({ 'deep/er/still/part.ts': movedFrom('deep/er/still/file.ts') }) }
  for (const workspace of [kept, await workspaceOf(repo)]) {
    const broken = await workspace.brokenSince(move.before, move.after, await workspace.baselines.reusableFor(move))
    t.strictSame(
      broken.files.map(file => file.path),
      ['deep/CLAUDE.md'],
    )
    t.match(placesOf(broken), [/^deep\/CLAUDE.md:1 .* moved it to deep\/er\/still\/part.ts$/])
  }
})

t.test('work that was started when git logged a commit serves the hook of that commit, once', async t => {
  const { repo } = sandbox(t)
  repo.commit(PROJECT)
  await keepBaseline(repo)
  const workspace = await workspaceOf(repo)
  const move = { before: headOf(repo), after: repo.commit({ 'src/shop/orders.ts': movedFrom('src/orders.ts') }) }
  void startAhead(workspace)
  t.strictSame(placesOf((await takeHeadStart(workspace, move)).newlyBroken), (await judge(repo, move.before)).full)
  t.equal(await takeHeadStart(workspace, move), undefined)

  repo.git('reset', '--quiet', '--hard', move.before)
  void startAhead(workspace)
  t.equal(await takeHeadStart(workspace, { before: move.after, after: move.before }), undefined, 'a reset is no commit')
})

t.test('an edit in a folder whose list is incomplete, or beside a value with a unit, is not looked into', async t => {
  const { repo } = sandbox(t)
  const jobs = names => Object.fromEntries(names.map(name => [`jobs/${name}.py`, `${name} = 1\n`]))
  const text = '- The jobs are `jobs/a.py`, `jobs/b.py`, `jobs/c.py` and `jobs/d.py`.\n- Each waits 30s (`WAIT_SECONDS`).\n'
  repo.commit({ 'CLAUDE.md': text, 'wait.py': 'WAIT_SECONDS = 30\n', ...jobs(['a', 'b', 'c', 'd']) })
  repo.commit({ 'wait.py': 'WAIT_SECONDS = 45\n', ...jobs(['e']) })
  const { claims } = await (await workspaceOf(repo)).verify()
  t.strictSame(
    claims.filter(({ verdict }) => verdict !== 'CONFIRMED').map(({ anchor }) => anchor),
    ['jobs/a.py, jobs/b.py, ..., jobs/d.py', '30'],
  )
  await keepBaseline(repo)
  const before = headOf(repo)
  repo.commit({ 'jobs/e.py': 'e = 2\n' })
  t.equal((await judge(repo, before)).way, 'untouched')
})

t.test('after any work, the answers that are carried over are true, and the hook says what it would say without them', async t => {
  const step = fc.oneof(
    { weight: 8, arbitrary: action },
    {
      weight: 3,
      arbitrary: fc.record({
        write: fc.constantFrom('src/x.ts', 'lib/y.ts', 'tools/z/z.ts'),
        name: fc.constantFrom('makeOrder', 'unrelated', 'stranger'),
      }),
    },
    fc.record({ memory: fc.constantFrom('CLAUDE.local.md', 'lib/CLAUDE.local.md'), lines: fc.subarray(LINES) }),
    fc.record({ link: fc.constantFrom('AGENTS.md', 'lib/GEMINI.md'), to: fc.constantFrom('../CLAUDE.md', 'pkg/AGENTS.md') }),
  )
  const round = fc.record({
    steps: fc.array(step, { maxLength: 2 }),
    end: fc.constantFrom('commit', 'commit', 'amend'),
    renew: fc.boolean(),
  })
  const { addRepo } = sandbox(t)
  const seen = { runs: 0, carried: 0, untouched: 0, broken: 0 }
  await fc.assert(
    fc.asyncProperty(fc.array(round, { minLength: 8, maxLength: 10 }), async rounds => {
      const repo = addRepo(`run${seen.runs++}`)
      repo.write({ '.git/info/exclude': 'CLAUDE.local.md\n' })
      for (const one of OPENING) perform(repo, one)
      repo.commit({ 'notes.txt': 'Second.\n' })
      await keepBaseline(repo)
      for (const { steps, end, renew } of rounds) {
        for (const one of steps as any[]) {
          if (!one.link) perform(repo, one)
          else if (fs.existsSync(path.dirname(path.join(repo.root, one.link)))) repo.run('ln', ['-sf', one.to, one.link])
        }
        const before = headOf(repo)
        repo.git('add', '--all')
        repo.git('commit', '--quiet', '--allow-empty', ...(end === 'amend' ? ['--amend'] : []), '-m', `Work after ${before}`)

        const { baselines, repository } = await workspaceOf(repo)
        const untracked = new Map(baselines.latest.sources.untracked)
        const fingerprints = (await baselines.reusableFor({ before, after: headOf(repo) })).fingerprintsWith?.(untracked)
        for (const commit of fingerprints ? [before, headOf(repo)] : []) {
          const actual = await (await repository.at(commit, untracked)).fingerprintsOf(fingerprints.keys())
          if (
            !t.strictSame(
              [...fingerprints].filter(([key, hash]) => actual.get(key) !== hash),
              [],
            )
          )
            return false
        }
        const { way, quick, full } = await judge(repo, before)
        if (!t.strictSame(quick, full)) return false
        seen.carried += Number(Boolean(fingerprints))
        seen.untouched += Number(way === 'untouched')
        seen.broken += full.length
        if (renew) await keepBaseline(repo)
      }
      return true
    }),
    { seed: 20_261_225, numRuns: Number(process.env.PROPERTY_RUNS ?? 5), endOnFailure: true },
  )
  t.ok(seen.carried > 15 && seen.untouched > 3 && seen.broken > 3, `every way was taken: ${JSON.stringify(seen)}`)
})
