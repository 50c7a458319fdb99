import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { resolvePaths } from '../../config/paths.js'
import { isRollupDue } from '../../daemon/api/rollup-log.js'
import { openLog, readLog } from '../../daemon/runtime/log.js'
import { daemonSandbox, eventually, SMALL_PROJECT } from '../helpers/daemon.js'
import { BIN, movedFrom, PROJECT, writeTree } from '../helpers/sandbox.js'

const CACHE = '.claude/artibot/audit-cache.json'

t.test('a rollup scores each repository once, survives a broken one, and applies nothing', async t => {
  const { repo, base, home, addRepo, inState, queued } = daemonSandbox(t)
  const cache = () => JSON.parse(repo.read(path.join(home, CACHE)))
  writeTree(home, { '.claude/CLAUDE.md': 'Ask before you edit.\n' })
  t.equal(repo.json('score').summary.count, 1)
  writeTree(home, { '.claude/CLAUDE.md': null })
  t.equal(repo.memd('rollup').status, 0)
  t.match(cache(), { files: { length: 0 }, summary: { avgScore: null, minScore: null, maxScore: null, count: 0 } })

  const broken = addRepo('broken')
  for (const each of [repo, broken]) {
    each.commit(SMALL_PROJECT)
    each.memd('watch')
  }
  repo.commit({ 'src/store/db.ts': movedFrom('src/db.ts') })
  repo.git('worktree', 'add', '--quiet', path.join(base, 'linked'))
  broken.write({ '.git/HEAD': 'garbage' })

  const { status, stdout } = repo.memd('rollup', '--format', 'json')
  t.match(JSON.parse(stdout), {
    repos: { length: 1, 0: { root: repo.root, health: 50 } },
    failures: { length: 1, 0: { subject: broken.root } },
  })
  t.equal(status, 2)
  t.same(
    cache().files.map(file => [file.repo, file.path]),
    [[repo.root, 'CLAUDE.md']],
  )
  t.equal(cache().summary.avgScore, repo.json('score').summary.avgScore)
  t.same(queued(), ['CLAUDE.md:3'])
  t.equal(repo.git('status', '--porcelain'), '')
  t.ok(
    fs.readdirSync(inState(), { recursive: true }).some(file => /records/.test(String(file))),
    "the day's record is in memd's state",
  )
  t.match(repo.json('status').rollup, { lastAt: /^\d{4}-/, failures: [{ subject: broken.root }] })
  t.notMatch(repo.memd('status').stdout, 'The last rollup left out', 'the line on the repository itself already says why')
})

t.test('the daemon runs it at its time, and once after downtime', async t => {
  const { repo, home, env, idle, log } = daemonSandbox(t)
  repo.commit(SMALL_PROJECT)
  repo.memd('watch')
  async function runDaemon(startsAt, rollups) {
    const args = ['--import', path.join(PROJECT, 'tests/helpers/shifted-clock.mjs'), BIN, 'daemon', 'run']
    const daemon = spawn(process.execPath, args, { env: { ...env, TZ: 'UTC', CLOCK_STARTS_AT: startsAt }, stdio: 'ignore' })
    await eventually(() => log('rollup scheduled').some(({ pid }) => pid === daemon.pid))
    await eventually(() => log('rollup').length, rollups)
    await idle()
    daemon.kill()
    await once(daemon, 'exit')
    return log('rollup').map(({ time }) => time.slice(0, 16))
  }
  t.same(await runDaemon('2031-05-01T12:00:00Z', 0), [], 'a first start owes nothing')
  t.same(await runDaemon('2031-05-02T03:16:56Z', 1), ['2031-05-02T03:17'])
  t.same(await runDaemon('2031-05-06T09:00:00Z', 2), ['2031-05-02T03:17', '2031-05-06T09:00'], 'four missed nights make one run')
  t.equal((await runDaemon('2031-05-06T09:30:00Z', 2)).length, 2)
  t.match(JSON.parse(repo.read(path.join(home, CACHE))), { auditedAt: /^2031-05-06T09:00/, summary: { count: 1 } })
})

t.test('one run a night across daylight saving', async t => {
  const { TZ } = process.env
  t.teardown(() => (TZ === undefined ? delete process.env.TZ : (process.env.TZ = TZ)))
  function runsFrom(timeZone, start, time) {
    process.env.TZ = timeZone
    const runs: string[] = []
    let last = new Date(start)
    for (let minute = 1; minute <= 3 * 24 * 60; minute++) {
      const now = new Date(Date.parse(start) + minute * 60_000)
      if (isRollupDue(last, time, now)) runs.push(`${(last = now).getDate()} ${now.toTimeString().slice(0, 5)}`)
    }
    return runs
  }
  t.same(runsFrom('America/New_York', '2027-03-12T17:00Z', '02:30'), ['13 02:30', '14 03:30', '15 02:30'], 'a time that is skipped')
  t.same(runsFrom('America/New_York', '2027-11-05T17:00Z', '01:30'), ['6 01:30', '7 01:30', '8 01:30'], 'a time that comes twice')
  t.same(runsFrom('Europe/Helsinki', '2027-03-26T12:00Z', '03:17'), ['27 03:17', '28 04:17', '29 03:17'], 'the default, skipped')
  t.same(runsFrom('Europe/Helsinki', '2027-10-29T12:00Z', '03:17'), ['30 03:17', '31 03:17', '1 03:17'], 'the default, twice')
  t.ok(isRollupDue(new Date('2040-01-01'), '03:17', new Date('2027-01-01')), 'a record from a wrong clock holds nothing back')
})

t.test('the log is bounded, and quotes no input', async t => {
  const { env, inState } = daemonSandbox(t)
  fs.mkdirSync(inState())
  const paths = resolvePaths(env)
  const log = openLog(paths)
  for (let index = 0; index < 4000; index++) log.info({ index, root: 'x'.repeat(1000) }, 'checked')
  log.error({ error: new SyntaxError('Unexpected token in "my secret\nnote"') }, 'failed')
  t.same(
    fs.readdirSync(inState()).map(name => [name, fs.statSync(inState(name)).size <= 2 ** 20]),
    [
      ['daemon.log', true],
      ['daemon.log.1', true],
    ],
  )
  const [checked, failed] = readLog(paths).slice(-2)
  t.equal(JSON.parse(checked).index, 3999)
  t.match(JSON.parse(failed).error, { name: 'SyntaxError', at: /^at / })
  t.notMatch(failed, /secret|note/)
})
