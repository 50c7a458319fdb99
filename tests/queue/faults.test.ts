import assert from 'node:assert/strict'
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { apiOf } from '../helpers/api.js'
import { ageLocks, interruptEnv } from '../helpers/interrupt.js'
import { BIN, sandbox, writeTree } from '../helpers/sandbox.js'
import { brokenProject, contents, queueFix, swapText } from './helpers.js'

const OLD = { 'CLAUDE.md': '# Mine\n', 'memory/MEMORY.md': '- [Tip](tip.md)\n- other\n', 'memory/tip.md': 'Retry twice.\n' }
const NEW = { 'CLAUDE.md': '# Mine\nRetry twice.\n', 'memory/MEMORY.md': '- other\n', 'skills/retry/SKILL.md': 'Retry twice.\n' }

const memd = (repo, args, env = {}) =>
  new Promise<any>(resolve => {
    execFile(process.execPath, [BIN, ...args], { cwd: repo.root, env: { ...repo.env, ...env } }, (error, stdout, stderr) =>
      resolve({ status: error?.signal ?? error?.code ?? 0, stdout, stderr }),
    )
  })

/** A promotion that changes, creates and deletes files in the user's folder. */
async function promotion({ repo, home, env }) {
  const folder = path.join(home, '.claude')
  const at = name => path.join(folder, name)
  for (const stale of [folder, env.MEMD_HOME]) fs.rmSync(stale, { recursive: true, force: true })
  writeTree(folder, OLD)
  const operations = [
    { kind: 'delete', file: at('memory/tip.md'), expected: OLD['memory/tip.md'] },
    swapText(at('memory/MEMORY.md'), '- [Tip](tip.md)\n', ''),
    swapText(at('CLAUDE.md'), '', 'Retry twice.\n'),
    { kind: 'create', file: at('skills/retry/SKILL.md'), text: 'Retry twice.\n' },
  ]
  const id = await queueFix(repo, operations, { origin: 'promote', personal: true, file: '~/.claude/memory/tip.md' })
  const call = apiOf(repo)
  return {
    at,
    call,
    id,
    state: () => contents(folder),
    approve: interrupt => memd(repo, ['approve', id], interruptEnv(interrupt)),
    recover: async () => {
      ageLocks(env)
      await call('queue')
    },
  }
}

/** Runs the check for each step of the write, in two sandboxes side by side, until the process gets through untouched. */
async function atEachStep(t, check) {
  const outcomes = new Set()
  const lane = async first => {
    const box = sandbox(t)
    for (let at = first, outcome; (outcome = await check(await promotion(box), at)); at += 2) outcomes.add(outcome)
  }
  await Promise.all([lane(1), lane(2)])
  return [...outcomes].map(String).sort()
}

const withLine = (files, name, line) => ({ ...files, [name]: files[name] + line })

t.test('a kill at any step leaves a fix wholly applied or wholly not, and loses no append', async t => {
  const outcomes = await atEachStep(t, async ({ approve, at: file, state, recover, call }, at) => {
    const { status, stdout } = await approve({ at, kill: true, append: [[file('memory/MEMORY.md'), '- during\n']] })
    if (status === 0) return undefined
    assert.equal(status, 'SIGKILL', stdout)
    const killed = state()
    t.ok(
      [OLD, NEW].some(files => killed['CLAUDE.md'] === files['CLAUDE.md']),
      `step ${at}: a file is never partly written`,
    )
    t.ok(
      killed['memory/tip.md'] || (killed['skills/retry/SKILL.md'] && killed['CLAUDE.md'] === NEW['CLAUDE.md']),
      'the source outlives the writing of its destinations',
    )

    fs.appendFileSync(file('CLAUDE.md'), 'after\n')
    await recover()
    const isNew = !state()['memory/tip.md']
    const appended = files => withLine(withLine(files, 'memory/MEMORY.md', '- during\n'), 'CLAUDE.md', 'after\n')
    t.strictSame(state(), appended(isNew ? NEW : OLD))
    await call('undo')
    t.strictSame(state(), appended(OLD), 'undo knows of a recovered fix')
    return isNew ? 'new' : 'old'
  })
  t.strictSame(outcomes, ['new', 'old'])
})

t.test('an edit at any step is kept', async t => {
  const outcomes = await atEachStep(t, async ({ approve, at: file, state }, at) => {
    const edit = '- rewritten\n'
    const { status, stderr } = await approve({ at, write: [[file('memory/MEMORY.md'), edit]] })
    if (!stderr.startsWith('interrupted')) return undefined
    if (status !== 0) t.match(stderr, /^interrupted\nmemd: .*MEMORY.md was edited while memd was writing it; nothing was changed\n$/)
    t.strictSame(state(), { ...(status === 0 ? NEW : OLD), 'memory/MEMORY.md': edit }, `step ${at}`)
    return status === 0 ? 'applied' : 'refused'
  })
  t.strictSame(outcomes, ['applied', 'refused'])
})

t.test('a killed fix is taken back if a file that it had not reached is edited', async t => {
  const { approve, at: file, state, recover } = await promotion(sandbox(t))
  await approve({ at: 12, kill: true })
  t.equal(state()['CLAUDE.md'], NEW['CLAUDE.md'])
  fs.appendFileSync(file('CLAUDE.md'), 'after\n')
  fs.appendFileSync(file('memory/tip.md'), 'Or thrice.\n')
  await recover()
  t.strictSame(state(), withLine(withLine(OLD, 'CLAUDE.md', 'after\n'), 'memory/tip.md', 'Or thrice.\n'))
})

t.test('a disk that fills up changes nothing', async t => {
  const box = sandbox(t)
  for (const at of [1, 3, 8, 13, 16]) {
    const { approve, state } = await promotion(box)
    const { status, stderr } = await approve({ at, fail: 'ENOSPC' })
    t.strictSame(
      [status, stderr, state()],
      [2, 'interrupted\nmemd: no space is left on the disk; nothing was changed\n', OLD],
      `step ${at}`,
    )
  }

  const { repo } = brokenProject(t, `See \`src/a.ts\`.\n\n${'Some prose.\n'.repeat(20_000)}`)
  const before = contents(repo.root)
  const limited = repo.run('sh', ['-c', 'ulimit -f 100; exec "$@"', 'sh', process.execPath, BIN, 'approve', '--all'])
  t.strictSame(
    [limited.status, limited.stderr],
    [2, 'memd: no space is left on the disk; nothing was changed\n'],
    'a real limit on file size',
  )
  t.strictSame(contents(repo.root), before)
  t.match(repo.memd('approve', '--all').stdout, /APPROVED: 1 /)
})

t.test('an agent that appends all the while loses no line', async t => {
  const box = sandbox(t)
  const { at, id, state } = await promotion(box)
  const loop = `let n = 0; setInterval(() => require('fs').appendFileSync(process.argv[1], '- line ' + n++ + '\\n'), 1); process.stdin.on('end', () => { console.log(n); process.exit() }).resume()`
  const agent = spawn(process.execPath, ['-e', loop, at('memory/MEMORY.md')])
  const statuses = [
    (await memd(box.repo, ['approve', id])).status,
    (await memd(box.repo, ['undo'])).status,
    (await memd(box.repo, ['approve', id])).status,
  ]
  agent.stdin.end()
  const count = Number(String(await once(agent.stdout, 'data')))
  t.strictSame(statuses, [0, 0, 0])
  t.strictSame(
    state()['memory/MEMORY.md'].split('\n').sort(),
    ['', '- other', ...Array.from({ length: count }, (_, n) => `- line ${n}`)].sort(),
  )
})

t.test('approvals at once apply each fix once', async t => {
  const { repo } = brokenProject(t, '- Use `src/a.ts`.\n- Use `src/b.ts`.\n\n## Notes\n')
  await apiOf(repo)('verify')
  const id = await queueFix(repo, [swapText(path.join(repo.root, 'CLAUDE.md'), '', 'Inserted.\n')])
  const runs = await Promise.all([1, 2, 3].map(() => memd(repo, ['approve', id, '--all', '--no-stamp'])))
  t.equal(repo.read('CLAUDE.md'), '- Use `lib/a.ts`.\n- Use `lib/b.ts`.\n\n## Notes\nInserted.\n')
  t.strictSame(
    runs.map(run => Number(/APPROVED: (\d)/.exec(run.stdout)?.[1] ?? 0)).sort((a, b) => a - b),
    [0, 0, 3],
  )
  t.strictSame(repo.json('queue').fixes, [])
})

t.test('corrupt state is set aside, not deleted', async t => {
  const { repo, env } = brokenProject(t, 'Use `src/a.ts`.\n')
  await apiOf(repo)('verify')
  const [worktree] = fs.readdirSync(path.join(env.MEMD_HOME, 'worktrees'))
  const damage = {
    [`worktrees/${worktree}/queue.json`]: '{"version":1,"entries":[{"id":',
    [`worktrees/${worktree}/undo.json`]: '\0\0\0',
    'journal.json': '{"version":1,"swaps":[7]}',
  }
  writeTree(env.MEMD_HOME, damage)
  t.match(repo.memd('approve', '--all', '--no-stamp'), { status: 0, stderr: /^$/ })
  t.equal(repo.read('CLAUDE.md'), 'Use `lib/a.ts`.\n')
  const setAside = Object.entries(contents(env.MEMD_HOME)).filter(([name]) => name.includes('.corrupt-'))
  t.strictSame(Object.fromEntries(setAside.map(([name, text]) => [name.replace(/\.corrupt-\d+$/, ''), text])), damage)
})
