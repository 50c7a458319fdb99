import path from 'node:path'
import t from 'tap'
import { movedFrom } from '../helpers/sandbox.js'
import { GLOBAL, idsOf, learnings, lines, memory, personalSandbox, PROJECT_LTM } from './fixtures.js'

const tip = (day, text) => `- (2024-01-0${day}) [tip] ${text}`
const [SHARED, GENERAL] = [tip(1, 'Rotate the signing keys yearly'), tip(1, 'Vacuum the ledger weekly')]

/** Queues a finding of each personal kind for the sandbox's repository, and one for the global file alone. */
async function twoProjects(t) {
  const box = personalSandbox(t)
  const { call, commitOn, remember, write, addRepo } = box
  commitOn('2024-01-01', { 'src/db.ts': 'export const pool = 1\n', 'README.md': 'Carts expire hourly.\n' }, 'Start')
  commitOn('2024-03-01', { 'lib/db.ts': movedFrom('src/db.ts') }, 'Move')
  const pool = lines('---', 'type: project', 'modified: 2024-02-01T00:00:00Z', '---', 'The pool is in `src/db.ts`.')
  remember({ 'cents.md': memory('project', 'Cents', 'Amounts are cents.'), 'pool.md': pool })
  write({
    [GLOBAL]: learnings(GENERAL, GENERAL, SHARED),
    [PROJECT_LTM]: learnings(tip(2, 'Rotate the signing keys yearly in this repo'), tip(2, 'See `src/db.ts`')),
  })
  const [promotion] = idsOf(await call('promote'))
  await call('ltm')
  const other = addRepo('blog')
  const listedIn = async cwd => (await call('queue', { cwd })).fixes.map(({ file, line }) => `${path.basename(file).split('-')[0]}:${line}`)
  return { ...box, other, promotion, listedIn, there: (name, params = {}) => call(name, { cwd: other.root, ...params }) }
}

t.test("one project's findings are listed, approved and dismissed only there", async t => {
  const { repo, other, there, listedIn, everything, base } = await twoProjects(t)
  const own = ['global:6', 'project:5', 'cents.md:1', 'pool.md:5']
  t.strictSame(await listedIn(repo.root), ['global:5', ...own])
  t.strictSame(await listedIn(other.root), ['global:5'])
  t.strictSame((await there('status')).personal, { queued: 1, elsewhere: 4 })

  const before = everything()
  t.match(await there('approve', { all: true }), { applied: { length: 0 }, remaining: 1 })
  t.strictSame(everything(), before)
  t.equal((await there('dismiss', { all: true })).dismissed.length, 1)
  repo.git('worktree', 'add', '--quiet', path.join(base, 'side'))
  t.strictSame(await listedIn(path.join(base, 'side')), own, 'a linked worktree is the same project')
})

t.test('an id works from anywhere, and undo takes back only what was done here or to this project', async t => {
  const { call, there, promotion, everything } = await twoProjects(t)
  const before = everything()
  t.equal((await there('why', { id: promotion })).fix.id, promotion)
  t.equal((await there('approve', { ids: [promotion] })).applied.length, 1)
  t.equal((await there('undo')).undone.length, 1)
  t.strictSame(everything(), before)

  await call('approve', { ids: [promotion] })
  t.strictSame((await there('undo')).undone, [])
  await there('undo', { id: promotion })
  t.strictSame(everything(), before)
  t.equal((await there('dismiss', { ids: [promotion] })).dismissed.length, 1)
})
