import fs from 'node:fs'
import t from 'tap'
import { commitTrips, daemonSandbox, eventually, placesOf, SMALL_PROJECT } from '../helpers/daemon.js'
import { movedFrom } from '../helpers/sandbox.js'

const MOVE_DB = { 'src/store/db.ts': movedFrom('src/db.ts') }
const MOVE_API = { 'src/http/api.ts': movedFrom('src/api.ts') }

function hookedProject(t) {
  const box = daemonSandbox(t)
  box.repo.commit(SMALL_PROJECT)
  box.repo.memd('watch')
  box.repo.memd('hooks', 'install')
  return box
}

t.test("without a daemon, the queue has the fix as soon as the hook's line is printed", async t => {
  const { repo } = hookedProject(t)
  t.same(placesOf(commitTrips(repo, MOVE_DB)), ['CLAUDE.md:3'])
  t.same(repo.json('queue').fixes.map(fix => fix.line), [3])
  t.same(placesOf(commitTrips(repo, MOVE_API)), ['CLAUDE.md:4'])
  t.same(repo.json('status').repos.map(one => one.queued), [2])
})

t.test('compiled code is kept for the next hook, and replaced if it is damaged', async t => {
  const { repo, inState } = hookedProject(t)
  const file = inState('git-worker.v8')
  commitTrips(repo, { 'notes.txt': 'more\n' })
  t.ok(await eventually(() => fs.existsSync(file)))
  t.same(placesOf(commitTrips(repo, MOVE_DB)), ['CLAUDE.md:3'])

  const damaged = fs.readFileSync(file).fill(0x55, 1000)
  fs.writeFileSync(file, damaged)
  t.same(placesOf(commitTrips(repo, MOVE_API)), ['CLAUDE.md:4'])
  t.ok(await eventually(() => !fs.readFileSync(file).equals(damaged)))
})
