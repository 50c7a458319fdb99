import path from 'node:path'
import t from 'tap'
import { commitTrips, daemonSandbox, eventually, placesOf, SMALL_PROJECT, tripsOf } from '../helpers/daemon.js'
import { movedFrom, Repo } from '../helpers/sandbox.js'

const MOVE_DB = { 'src/store/db.ts': movedFrom('src/db.ts') }
const MOVE_API = { 'src/http/api.ts': movedFrom('src/api.ts') }

// One daemon serves all cases. Each starts on a branch of its own, where `main` is the small project.
const { repo, base, env, init, queued } = daemonSandbox(t)
repo.commit(SMALL_PROJECT)
await init()

let serial = 0
const unhooked = (...args) => repo.git('-c', 'core.hooksPath=/nonexistent', ...args)
/** Makes a branch from main with one commit for each set of changes, unseen by the hooks, and stays on it. */
function branch(...changes) {
  const name = `case-${++serial}`
  unhooked('checkout', '--quiet', '--force', '-b', name, 'main')
  for (const entries of changes) {
    repo.write(entries)
    repo.git('add', '--all')
    unhooked('commit', '--quiet', '--allow-empty', '-m', `On ${name}`)
  }
  return name
}

t.test('commits', async t => {
  branch({})
  t.same(placesOf(commitTrips(repo, MOVE_DB)), ['CLAUDE.md:3'])
  t.same(commitTrips(repo, { 'notes.txt': 'more\n' }), [], 'an old finding is not repeated')
  t.same(
    commitTrips(repo, { 'CLAUDE.md': SMALL_PROJECT['CLAUDE.md'].replace('- Queries live', '\n- All queries are') }),
    [],
    'nor after rewording',
  )

  branch({})
  t.same(
    commitTrips(repo, { ...MOVE_DB, 'CLAUDE.md': SMALL_PROJECT['CLAUDE.md'].replace('src/db', 'src/store/db') }),
    [],
    'the same commit fixed it',
  )

  branch({})
  repo.write({ 'src/db.ts': null, 'notes.txt': 'partial\n' })
  t.same(tripsOf(repo, 'commit', '-m', 'Only the notes', 'notes.txt'), [], 'uncommitted edits do not count')

  branch({})
  repo.write({ '.git/info/exclude': 'CLAUDE.local.md\n', 'CLAUDE.local.md': '- My queries are in `src/db.ts`.\n' })
  t.match(
    commitTrips(repo, MOVE_DB),
    { length: 1, 0: /memd: CLAUDE.local.md:1 says .* \(also at CLAUDE.md:3\)/ },
    'untracked memory files do',
  )
  repo.write({ 'CLAUDE.local.md': null })

  branch({ 'CLAUDE.md': SMALL_PROJECT['CLAUDE.md'].replace('`src/db.ts`.', '`src/db.ts`. <!-- memd-ignore -->') })
  t.same(commitTrips(repo, MOVE_DB), [], 'a dismissed line stays quiet')
})

t.test('at most three lines, and a count of the rest', async t => {
  const names = ['one', 'two', 'three', 'four', 'five']
  const files = Object.fromEntries(names.map(name => [`lib/${name}.ts`, `export const ${name} = '${name.repeat(9)}'\n`]))
  branch({ ...files, 'CLAUDE.md': names.map(name => `- Part ${name} is in \`lib/${name}.ts\`.\n`).join('') })
  const trips = commitTrips(repo, { pkg: movedFrom('lib') })
  t.same(placesOf(trips.slice(0, 3)), ['CLAUDE.md:1', 'CLAUDE.md:2', 'CLAUDE.md:3'])
  t.same(trips.slice(3), ['⚡ memd: 2 more suppressed. Run `memd verify`.'])
})

t.test('an amend is compared with the commit that it replaces', async t => {
  branch(MOVE_DB)
  t.same(commitTrips(repo, { 'notes.txt': 'amended\n' }, '--amend'), [])
  t.same(placesOf(commitTrips(repo, MOVE_API, '--amend')), ['CLAUDE.md:4'])
})

t.test('merges and pulls', async t => {
  const upstream = branch(MOVE_DB)
  branch({ 'notes.txt': 'mine\n' })
  t.same(placesOf(tripsOf(repo, 'merge', '--no-edit', upstream)), ['CLAUDE.md:3'], 'a merge commit')
  branch()
  t.same(placesOf(tripsOf(repo, 'pull', '--ff-only', '.', upstream)), ['CLAUDE.md:3'], 'a fast-forward')
  unhooked('reset', '--hard', 'main')
  t.same(tripsOf(repo, 'merge', upstream), [], 'the same pair of commits reports once')

  branch({ 'notes.txt': 'squash\n' })
  t.same(tripsOf(repo, 'merge', '--squash', upstream), [], 'a squash has committed nothing yet')
  t.same(placesOf(commitTrips(repo, {})), ['CLAUDE.md:3'])

  const rival = branch({ ...MOVE_DB, 'notes.txt': 'theirs\n' })
  branch({ 'notes.txt': 'ours\n' })
  t.equal(repo.run('git', ['merge', rival]).status, 1)
  t.same(placesOf(commitTrips(repo, { 'notes.txt': 'both\n' })), ['CLAUDE.md:3'], 'a conflicted merge, once it is committed')
})

for (const backend of ['--merge', '--apply']) {
  t.test(`rebase ${backend}`, async t => {
    const upstream = branch(MOVE_DB)
    branch({ 'a.txt': 'a\n' }, MOVE_API, { 'b.txt': 'b\n' })
    t.same(placesOf(tripsOf(repo, 'rebase', backend, upstream)), ['CLAUDE.md:3'], "one line, and none for the branch's own old finding")
    branch()
    t.same(placesOf(tripsOf(repo, 'rebase', backend, upstream)), ['CLAUDE.md:3'], 'with nothing to replay')
    const further = branch({ 'c.txt': 'c\n' }, MOVE_DB)
    branch({ 'c.txt': 'c\n' })
    t.same(placesOf(tripsOf(repo, 'rebase', backend, further)), ['CLAUDE.md:3'], 'with every commit already upstream')
  })
}

t.test('pull --rebase, and a rebase that is given up', async t => {
  const upstream = branch({ ...MOVE_DB, 'notes.txt': 'theirs\n' })
  branch({ 'a.txt': 'a\n' })
  t.same(placesOf(tripsOf(repo, 'pull', '--rebase', '.', upstream)), ['CLAUDE.md:3'])
  branch({ 'notes.txt': 'ours\n' })
  t.notMatch(repo.run('git', ['rebase', upstream]).stderr, 'memd')
  t.same(tripsOf(repo, 'rebase', '--abort'), [])
})

t.test('a linked worktree', async t => {
  const linked = new Repo(path.join(base, 'linked'), env)
  t.same(tripsOf(repo, 'worktree', 'add', '-b', 'linked', linked.root, 'main'), [])
  t.same(placesOf(commitTrips(linked, MOVE_API)), ['CLAUDE.md:4'])
})

t.test('a checkout only refreshes the queue, also without the daemon', async t => {
  const broken = branch(MOVE_DB)
  branch()
  repo.memd('daemon', 'stop')
  repo.memd('verify')
  t.same(queued(), [])
  t.same(tripsOf(repo, 'checkout', broken), [])
  t.same(await eventually(queued, ['CLAUDE.md:3']), ['CLAUDE.md:3'])

  const upstream = branch(MOVE_API)
  branch({ 'a.txt': 'a\n' })
  repo.git('rebase', upstream)
  t.same(await eventually(queued, ['CLAUDE.md:4']), ['CLAUDE.md:4'], 'and so does the end of a rebase')
})
