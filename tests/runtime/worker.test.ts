import fs from 'node:fs'
import t from 'tap'
import { commitTrips, copyOfMemd, daemonSandbox, eventually, placesOf, SMALL_PROJECT } from '../helpers/daemon.js'
import { BIN, movedFrom } from '../helpers/sandbox.js'

const MOVE_DB = { 'src/store/db.ts': movedFrom('src/db.ts') }
const MOVE_API = { 'src/http/api.ts': movedFrom('src/api.ts') }

function hookedProject(t, binIn = (_folder: string) => BIN) {
  const box = daemonSandbox(t)
  box.repo.commit(SMALL_PROJECT)
  box.repo.memd('watch')
  box.repo.run(process.execPath, [binIn(box.base), 'hooks', 'install'])
  return box
}

t.test("without a daemon, the queue has the fix as soon as the hook's line is printed", async t => {
  const { repo } = hookedProject(t)
  t.same(placesOf(commitTrips(repo, MOVE_DB)), ['CLAUDE.md:3'])
  t.same(
    repo.json('queue').fixes.map(fix => fix.line),
    [3],
  )
  t.same(placesOf(commitTrips(repo, MOVE_API)), ['CLAUDE.md:4'])
  t.same(
    repo.json('status').repos.map(one => one.queued),
    [2],
  )
})

t.test("where the package's compiled code does not fit, a hook keeps its own, and replaces it if it is damaged", async t => {
  const { repo, inState } = hookedProject(t, folder => {
    const bin = copyOfMemd(`${folder}/memd`)
    const shipped = bin.replace('memd.js', 'core.v8')
    fs.writeFileSync(shipped, fs.readFileSync(shipped).fill(0x55, 1000))
    return bin
  })
  const file = inState('core.v8')
  commitTrips(repo, { 'notes.txt': 'more\n' })
  t.ok(await eventually(() => fs.existsSync(file)))
  t.same(placesOf(commitTrips(repo, MOVE_DB)), ['CLAUDE.md:3'])

  const damaged = fs.readFileSync(file).fill(0x55, 1000)
  fs.writeFileSync(file, damaged)
  t.same(placesOf(commitTrips(repo, MOVE_API)), ['CLAUDE.md:4'])
  t.ok(await eventually(() => !fs.readFileSync(file).equals(damaged)))
})

t.test('the compiled code that the build ships is used', async t => {
  const { repo, inState } = hookedProject(t)
  t.equal(repo.memd('verify').status, 0)
  t.notOk(fs.existsSync(inState('core.v8')))
})

/** Commits, and runs the hook with no time left. Resolves once its worker has found what the commit broke. */
async function commitUnwarned({ repo, queued }, entries) {
  const before = queued().length
  repo.write(entries)
  repo.git('add', '--all')
  repo.git('-c', 'core.hooksPath=/dev/null', 'commit', '--quiet', '-m', 'Work')
  const late = '--import=data:text/javascript,process.uptime=()=>60'
  const { stdout } = repo.run(process.execPath, [late, BIN.replace('memd.js', 'git-hook.js'), 'post-commit'])
  await eventually(() => queued().length > before)
  return stdout
}

t.test("a warning that misses the hook's deadline comes with the next commit, once", async t => {
  const box = hookedProject(t)
  t.equal(await commitUnwarned(box, MOVE_DB), '')
  t.same(placesOf(commitTrips(box.repo, { 'notes.txt': 'more\n' })), ['CLAUDE.md:3'])
  t.same(commitTrips(box.repo, { 'notes.txt': 'again\n' }), [])
})

t.test('a late warning has the line as it is by then, and only if that is still false', async t => {
  const box = hookedProject(t)
  t.equal(await commitUnwarned(box, { ...MOVE_DB, ...MOVE_API }), '')
  const edited = `Intro.\n\n${SMALL_PROJECT['CLAUDE.md'].replace('src/db.ts', 'src/store/db.ts')}`
  t.same(placesOf(commitTrips(box.repo, { 'CLAUDE.md': edited })), ['CLAUDE.md:6'])
})
