import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { runAsync } from '../helpers/daemon.js'
import { BIN, PROJECT, Repo } from '../helpers/sandbox.js'
import { ARCHIVE, GLOBAL, learnings, memory, personalSandbox, PROJECT_LTM } from './fixtures.js'

const [OLD, NEW] = ['Always vacuum the ledger weekly', 'Never vacuum the ledger weekly']
const [COPY, MERGED] = ['The ledger is vacuumed weekly', 'Vacuum on Sundays']
const dated = (day, text) => `- (2024-01-0${day}) [tip] ${text}`
const LATE = `${dated(9, 'An agent wrote this meanwhile')}\n`

/** Each queues one fix. `texts` must stand in some file at every moment, and an agent appends to `busy`. */
const SCENARIOS = {
  async archive({ write, call }) {
    write({ [GLOBAL]: learnings(dated(1, OLD), dated(2, NEW)) })
    return { id: (await call('ltm')).findings[0].id, texts: [OLD, NEW], busy: GLOBAL, isDone: read => !read(GLOBAL).includes(OLD) }
  },
  async merge({ write, call }) {
    write({ [GLOBAL]: learnings(dated(1, OLD)), [PROJECT_LTM]: learnings(dated(2, COPY)), [ARCHIVE]: '# Audit Archive\n' })
    const wordings = { [(await call('ltm')).findings[0].finding]: MERGED }
    return { id: (await call('ltm', { wordings })).findings[0].id, texts: [OLD, COPY], busy: PROJECT_LTM, isDone: read => read(GLOBAL).includes(MERGED) }
  },
  async promotion({ remember, call, folder, write }) {
    write({ '.claude/CLAUDE.md': '# Mine\n' })
    remember({ 'role.md': memory('user', 'Engineer', 'Sam is an engineer.') })
    const { id } = (await call('promote')).projects[0].memories[0]
    return { id, texts: ['Sam is an engineer.'], busy: `${folder}/role.md`, isDone: read => read('.claude/CLAUDE.md').includes('Sam') }
  },
}

/** Interrupts a real `memd approve` before each of its changes to a file in turn. Returns whether the fix was applied in the end. */
async function atEachStep(t, scenario, kill) {
  const box = personalSandbox(t)
  const { home, env, repo, call, read, everything } = box
  const outcomes = new Set()
  for (let at = 1; ; at++) {
    for (const folder of [path.join(home, '.claude'), env.MEMD_HOME]) fs.rmSync(folder, { recursive: true, force: true })
    const { id, texts, busy, isDone } = await scenario(box)
    const INTERRUPT = JSON.stringify({ at, kill, append: [[path.join(home, busy), LATE]] })
    const interrupted = new Repo(repo.root, { ...env, INTERRUPT, NODE_OPTIONS: `--import=${path.join(PROJECT, 'tests/queue/interrupt.mjs')}` })
    const { stderr } = await runAsync(interrupted, process.execPath, [BIN, 'approve', id])
    if (!stderr.startsWith('interrupted')) return [...outcomes].sort()

    const lost = wanted => {
      const kept = Object.entries(everything()).filter(([file]) => file.endsWith('.md')).map(([, text]) => text).join('\n')
      return wanted.filter(text => !kept.includes(text))
    }
    t.strictSame(lost(texts), [], `step ${at}, at once`)
    // Spares the wait until the dead process's locks count as stale.
    for (const lock of ['journal.json.lock', 'user/queue.json.lock']) fs.rmSync(path.join(env.MEMD_HOME, lock), { recursive: true, force: true })
    await call('ltm')
    t.strictSame(lost([...texts, LATE]), [], `step ${at}, after the next command`)
    t.strictSame(Object.keys(everything()).filter(file => file.endsWith('.tmp')), [])
    outcomes.add(isDone(read))
  }
}

t.jobs = 2
for (const [name, scenario] of Object.entries(SCENARIOS)) {
  t.test(`a kill at any step of ${name} loses no entry`, async t => t.strictSame(await atEachStep(t, scenario, true), [false, true]))
  t.test(`an append at any step of ${name} is kept`, async t => t.ok((await atEachStep(t, scenario, false)).includes(true)))
}
