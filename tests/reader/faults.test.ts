import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { eventually, isRunning } from '../helpers/daemon.js'
import { linkTo, sandbox, writeTree } from '../helpers/sandbox.js'
import { DELETES, FALSE, LEASE, linesOf, MEMORY, proposals, RENEWS, scriptReader, TRUE } from './helpers.js'

const SPARE = 'At most four workers hold a lease.'

/** Two tasks: `.claude/rules/holders.md` with one statement, then CLAUDE.md with two. */
function project(t, files = {}) {
  const box = sandbox(t)
  box.repo.commit({
    'CLAUDE.md': MEMORY,
    '.claude/rules/holders.md': `${SPARE}\n`,
    'src/lease.js': LEASE,
    'src/old.js': 'export const old = 1\n',
    ...files,
  })
  return box
}
const HOLDERS = { verdict: 'true', quotes: [{ file: 'src/lease.js', line: 1, text: 'MAX_HOLDERS = 4' }] }
const quoting = (file, line, text) => ({ ...FALSE, quotes: [{ file, line, text }] })

t.test('an answer that fails a check is dropped with one line, and the others are kept', async t => {
  const box = project(t, {
    '.gitignore': '.env\n',
    '.env': 'TOKEN=hunter2\n',
    'docs/AGENTS.md': 'Leases are kept.\n',
    'notes.md': linkTo('CLAUDE.md'),
    '.memd.json': '{"ignore":["docs/**"]}',
  })
  const { repo } = box
  repo.commit({ 'src/old.js': null })
  repo.write({ 'src/scratch.js': 'lease.kept = true\n' })
  const cases: [string, object, RegExp][] = [
    ['a forged quote', quoting('src/lease.js', 9, 'table.keep(lease)'), /does not have the quoted text, nor does any other line/],
    ['a quote from another line', quoting('src/lease.js', 2, 'lease.holder = undefined'), /but line 9 does/],
    ['a quote from a memory file', quoting('CLAUDE.md', 4, DELETES), /it quotes CLAUDE.md, which is a memory file/],
    ['the same through a link', quoting('notes.md', 4, DELETES), /it quotes CLAUDE.md, which is a memory file/],
    ['the same where the config leaves it out', quoting('docs/AGENTS.md', 1, 'Leases are kept.'), /which is a memory file/],
    ['an untracked file', quoting('src/scratch.js', 1, 'lease.kept = true'), /which git does not track/],
    ['an ignored file', quoting('.env', 1, 'TOKEN=hunter2'), /or git ignores it/],
    ['a file outside', quoting('../home/.gitconfig', 2, 'name = Test'), /not a file of this repository/],
    ['no proof', { verdict: 'true' }, /it says "true" and gives no proof/],
    ['a name that is not absent', { ...FALSE, absent: ['shouldRenew'] }, /"shouldRenew" is absent, but src\/lease.js has it/],
    ['a path that is not absent', { ...FALSE, absent: [{ path: 'src/' }] }, /src is absent, but it is there/],
    ['a path that is not there', { ...FALSE, present: ['src/table.js'] }, /has no such path/],
    ['a rewrite with a false claim', { ...FALSE, rewrite: 'Releasing is done in `src/old.js`.' }, /the new text says `src\/old.js`, but/],
    ['a rewrite with hidden text', { ...FALSE, rewrite: 'Releasing\u202e is free.' }, /invisible character U\+202E/],
    ['a rewrite that is none', { ...FALSE, rewrite: DELETES }, /its rewrite changes nothing/],
    ['a verdict that is none', { ...FALSE, verdict: 'maybe' }, /it does not fit the schema \("verdict"/],
  ]
  for (const [name, answer, why] of cases) {
    scriptReader(box, { four: HOLDERS, renews: TRUE, deletes: answer })
    const { status, stdout, stderr } = repo.memd('review')
    t.match(
      { status, stderr, said: linesOf(stdout).filter(line => line.startsWith('!')) },
      { status: 0, stderr: /^$/, said: { length: 1, 0: why } },
      name,
    )
    t.match(stdout, /dropped the answer on CLAUDE.md:4: [^]* 1 dropped\nReadings: 2 true /)
  }
  t.strictSame(repo.json('queue').fixes, [])
  t.equal(repo.read('CLAUDE.md'), MEMORY)
})

t.test('a reader that fails gives one line, and the next run goes on from there', async t => {
  const cases: [string, object, RegExp, object?][] = [
    ['broken JSON', { print: '{"answers": [{"id": ', exit: 0 }, /gave no usable answer: it said "\{"answers"/],
    ['prose', { print: 'All looks fine to me!', exit: 0 }, /gave no usable answer: it said "All looks fine/],
    ['a hang', { hang: true }, /gave no answer in 5 seconds/, { timeout: 5 }],
    ['a rate limit', { complain: '429: rate limit reached', exit: 1 }, /ended with exit code 1: 429: rate limit reached/],
    ['Ctrl-C', { signalParent: 'SIGINT', hang: true }, /interrupted/],
  ]
  for (const [name, act, line, settings] of cases) {
    await t.test(name, async t => {
      const box = project(t)
      const failing = scriptReader(box, { four: HOLDERS, renews: { act } }, settings)
      const { status, stderr } = box.repo.memd('review')
      t.match({ status, stderr: linesOf(stderr) }, { status: 2, stderr: { length: 1, 0: line } })
      t.match(stderr, /1 answer is kept, and the next run goes on from there/)
      t.equal(await eventually(() => failing.tasks().some(({ pid }) => isRunning(pid)), false), false, 'no reader is left running')

      const sound = scriptReader(box, { renews: TRUE, deletes: FALSE })
      t.equal(box.repo.memd('review').status, 1)
      t.strictSame(sound.asked(), [RENEWS, DELETES])
      t.equal(box.repo.read('CLAUDE.md'), MEMORY)
    })
  }
})

t.test('a kill in mid-run loses only the task under way', async t => {
  const box = project(t)
  scriptReader(box, { four: HOLDERS, renews: { act: { signalParent: 'SIGKILL', exit: 0 } } })
  t.equal(box.repo.memd('review').signal, 'SIGKILL')
  t.match(box.repo.json('verify').coverage, { read: 1, unread: 2 })

  scriptReader(box, { renews: TRUE, deletes: { act: { exit: 9 } } })
  t.match(
    box.repo.memd('review'),
    { status: 2, stderr: /^memd: reader.command ended with exit code 9; 1 answer is kept.*\n$/ },
    'what a dying reader had printed counts',
  )
  const last = scriptReader(box, { deletes: FALSE })
  box.repo.memd('review')
  t.strictSame(last.asked(), [DELETES])
  t.equal(box.repo.read('CLAUDE.md'), MEMORY)
})

t.test('a file that is edited while the reader works', async t => {
  const box = project(t)
  const edited = `# Leases\n\nA new first line.\n\n- ${RENEWS}\n- Releasing a lease archives it.\n`
  scriptReader(box, { renews: { ...TRUE, act: { write: ['CLAUDE.md', edited] } }, deletes: FALSE })
  const { status, stdout } = box.repo.memd('review', 'CLAUDE.md')
  t.equal(status, 0)
  t.match(linesOf(stdout), { 0: /dropped the answer on s-\w+: no statement has that id now; its text has changed/, 2: /Readings: 1 true/ })
  t.equal(box.repo.read('CLAUDE.md'), edited)
  t.strictSame(proposals(box.repo), [])

  scriptReader(box, { archives: { ...FALSE, act: { write: ['src/lease.js', LEASE.replace('undefined', 'null')] } } })
  t.match(
    box.repo.json('review', 'CLAUDE.md').run.dropped,
    { length: 1, 0: { line: 6, why: /does not have the quoted text/ } },
    'and so with the code',
  )
})

t.test('nothing in the repository names, bounds or starts a reader', async t => {
  const box = project(t, {
    '.memd.json': JSON.stringify({ reader: { command: 'touch started', nightly: ['/'] } }),
    'read.sh': 'touch started\n',
  })
  const { repo, env } = box
  t.match(repo.memd('review'), { status: 2, stderr: /^memd: no reader is named; give --reader claude/ })
  t.match(repo.json('verify').problems, [{ file: '.memd.json', message: /"reader" is allowed only in the user's config/ }])

  const refusals: [object, RegExp][] = [
    [{ command: './read.sh' }, /would start \.\/read.sh from the repository/],
    [{ command: ['no-such-reader'] }, /no-such-reader was not found/],
    [{ command: 'touch started', limit: 'two' }, /"reader.limit": .*mend it before a reader runs/],
    [{ command: 'touch started', name: 'claude' }, /both reader.name and reader.command/],
    [{ name: 'clod' }, /"clod" is no reader; use claude, codex/],
  ]
  for (const [reader, line] of refusals) {
    writeTree(env.MEMD_HOME, { 'config.json': JSON.stringify({ reader }) })
    const { status, stderr } = repo.memd('review')
    t.match({ status, stderr: linesOf(stderr) }, { status: 2, stderr: { length: 1, 0: line } })
  }
  t.notOk(fs.existsSync(path.join(repo.root, 'started')))
})

t.test('a false line about safety is reported, and not offered for deletion', async t => {
  const box = project(t, { 'CLAUDE.md': '- A release deletes the password from the lease.\n', '.gitignore': '.env\n' })
  scriptReader(box, { deletes: { ...FALSE, quotes: [{ file: '.gitignore', line: 1, text: '.env' }], rewrite: '' } })
  t.match(box.repo.memd('review', 'CLAUDE.md'), { status: 1, stdout: /waits for your own wording/ })
})

t.test('a credential is neither sent nor overwritten by its mask', async t => {
  const token = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_')
  const box = project(t, { 'CLAUDE.md': `- A release deletes the lease with the token ${token} at once.\n` })
  const reader = scriptReader(box, { deletes: { ...FALSE, rewrite: 'A release clears the lease with the token ghp_**** at once.' } })
  const { stdout } = box.repo.memd('review', 'CLAUDE.md')
  t.match(reader.asked(), [/ghp_\*{4} at once/])
  t.notMatch(JSON.stringify(reader.tasks()) + stdout, token)
  t.match(proposals(box.repo), [{ options: { length: 0 } }])
})
