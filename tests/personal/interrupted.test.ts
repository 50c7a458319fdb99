import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { runAsync } from '../helpers/daemon.js'
import { ageLocks, interruptEnv } from '../helpers/interrupt.js'
import { BIN } from '../helpers/sandbox.js'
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
    return {
      id: (await call('ltm', { wordings })).findings[0].id,
      texts: [OLD, COPY],
      busy: PROJECT_LTM,
      isDone: read => read(GLOBAL).includes(MERGED),
    }
  },
  async promotion({ remember, call, folder, write }) {
    write({ '.claude/CLAUDE.md': '# Mine\n' })
    remember({ 'role.md': memory('user', 'Engineer', 'Sam is an engineer.') })
    const { id } = (await call('promote')).projects[0].memories[0]
    return { id, texts: ['Sam is an engineer.'], busy: `${folder}/role.md`, isDone: read => read('.claude/CLAUDE.md').includes('Sam') }
  },
}

/** Kills a real `memd approve` before its nth change to a file, right after an append. False if it had no such step. */
async function killAt(at, { repo, env }, id, busy) {
  const settings = Object.entries(interruptEnv({ at, kill: true, append: [[busy, LATE]] })).map(setting => setting.join('='))
  const { stderr } = await runAsync(repo, 'env', [...settings, process.execPath, BIN, 'approve', id])
  ageLocks(env)
  return stderr.startsWith('interrupted')
}

/** Approves in this process, and appends before the nth time that a file is renamed or linked. */
async function appendAt(at, { call }, id, busy) {
  const originals = { renameSync: fs.renameSync, linkSync: fs.linkSync }
  let count = 0
  for (const [name, original] of Object.entries(originals)) {
    fs[name] = (from, to) => {
      if (++count === at) fs.appendFileSync(busy, LATE)
      original(from, to)
    }
  }
  try {
    await call('approve', { ids: [id] })
  } catch (error) {
    if (!String(error).endsWith('was edited while memd was writing it; nothing was changed')) throw error
  } finally {
    Object.assign(fs, originals)
  }
  return count >= at
}

/** Interrupts every `stride`th step from `first` on. Returns, for each, whether the fix ended up applied. */
async function atSteps(t, scenario, interrupt, first = 1, stride = 1) {
  const box = personalSandbox(t)
  const { base, home, env, call, read } = box
  const { id, texts, busy, isDone } = await scenario(box)
  const claude = path.join(home, '.claude')
  const saved = [claude, env.MEMD_HOME].map((folder, at) => ({ folder, copy: path.join(base, `saved-${at}`) }))
  for (const { folder, copy } of saved) fs.cpSync(folder, copy, { recursive: true })
  const named = ending => fs.readdirSync(claude, { recursive: true, encoding: 'utf8' }).filter(name => name.endsWith(ending))
  const lost = wanted => wanted.filter(text => !named('.md').some(name => read(`.claude/${name}`).includes(text)))

  const outcomes: boolean[] = []
  for (let at = first; await interrupt(at, box, id, path.join(home, busy)); at += stride) {
    t.strictSame(lost(texts), [], `step ${at}, at once`)
    await call('queue')
    t.strictSame([lost([...texts, LATE]), named('.tmp')], [[], []], `step ${at}, after the next command`)
    outcomes.push(isDone(read))
    for (const { folder, copy } of saved) {
      fs.rmSync(folder, { recursive: true })
      fs.cpSync(copy, folder, { recursive: true })
    }
  }
  return outcomes
}

// Each kill costs the start of a process, so several sandboxes share the steps.
const LANES = [1, 2, 3]

for (const [name, scenario] of Object.entries(SCENARIOS)) {
  t.test(`${name}: a kill at any step loses no entry`, async t => {
    const outcomes = await Promise.all(LANES.map(first => atSteps(t, scenario, killAt, first, LANES.length)))
    t.strictSame(new Set(outcomes.flat()), new Set([false, true]))
  })
  t.test(`${name}: an append at any step is kept`, async t => t.ok((await atSteps(t, scenario, appendAt)).includes(true)))
}
