/* Records what a release stores: RELEASE=/path/to/dist/memd.js npx tap tests/upgrade/record.ts */
import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { eventually, isRunning } from '../helpers/daemon.js'
import { interruptEnv } from '../helpers/interrupt.js'
import { PROJECT } from '../helpers/sandbox.js'
import { mcpOf, MEMORY_SETTING, scenario, variablesOf } from './scenario.js'

const bin = process.env.RELEASE!
/** Git's own files, and what memd can rebuild. */
const LEFT_OUT = /\.git\/(?!memd\/|hooks\/post-\w+$)|\/cache\/|\/(?:claims|verdicts|footprint|upkeep)\.json$|daemon\.log$/

const box = scenario(t)
const { repo, blog, base, env } = box
const read = () => {
  const files = fs
    .readdirSync(base, { recursive: true, encoding: 'utf8' })
    .filter(name => !LEFT_OUT.test(name) && fs.lstatSync(path.join(base, name)).isFile())
  return new Map(files.sort().map(name => [name, fs.readFileSync(path.join(base, name), 'latin1')]))
}
const before = read()
const memd = (...args) => repo.run(process.execPath, [bin, ...args]).stdout
const queued = () => JSON.parse(memd('queue', '--format', 'json')).fixes.filter(fix => fix.origin !== 'score')
const idAt = (file, line) => queued().find(fix => fix.file.endsWith(file) && fix.line === line).id

fs.mkdirSync(env.MEMD_HOME, { mode: 0o700 })
fs.writeFileSync(path.join(env.MEMD_HOME, 'config.json'), '{ "version": 1, "rollupTime": "04:30", "halfLives": { "PATH": 14 } }\n')
const settings = path.join(box.home, '.claude/settings.json')
fs.rmSync(settings)
memd('hooks', 'install', '--claude')
fs.writeFileSync(settings, fs.readFileSync(settings, 'utf8').replace('{\n', `{\n${MEMORY_SETTING}`))
for (const command of ['watch', 'hooks install', 'rollup', 'audit list']) memd(...command.split(' '))
memd('dismiss', idAt('CLAUDE.md', 4))
memd('dismiss', '--shared', idAt('CLAUDE.md', 5))
memd('dismiss', idAt('long-term-memory.md', 4))
memd('approve', idAt('short.md', 1))
memd('approve', idAt('CLAUDE.md', 3), idAt('CLAUDE.md', 8), idAt('GEMINI.md', 1))

const mcp = await mcpOf(t, box, bin)
const { questions, items = questions } = await mcp('open_questions')
await mcp('close_question', { id: items.find(question => question.text.includes('stopIdle')).id })
const quotes = [{ file: 'src/jobs.ts', line: 2, text: 'return job.attempts < 5' }]
await mcp('propose_fix', {
  file: 'CLAUDE.md',
  line: 10,
  old_text: 'three times',
  new_text: 'five times',
  reason: 'The limit was raised.',
  quotes,
})

memd('daemon', 'start')
const { pid } = box.record()
await eventually(() => box.record().worktrees[repo.root] !== undefined)
await box.idle()
process.kill(pid, 'SIGKILL')
await eventually(() => isRunning(pid), false)
const pending = queued().map(({ id, origin, file, line }) => ({ id, origin, file, line }))

// Killed with the memory file swapped and the undo history not yet.
blog.run(process.execPath, [bin, 'approve', '--all', '--no-stamp'], { env: { ...env, ...interruptEnv({ at: 7, kill: true }) } })
t.strictSame([blog.read('CLAUDE.md').includes('lib/'), fs.existsSync(box.inState('journal.json'))], [true, true])

const abstract = text => variablesOf(box, bin).reduce((result, [name, value]) => result.replaceAll(value, name), text)
const after = read()
const changed = [...after].filter(([name, text]) => before.get(name) !== text)
const files = Object.fromEntries([
  ...changed.map(([name, text]) => [abstract(name), { mode: fs.statSync(path.join(base, name)).mode & 0o777, latin1: abstract(text) }]),
  ...[...before.keys()].filter(name => !after.has(name)).map(name => [name, null]),
])
fs.writeFileSync(
  path.join(PROJECT, `tests/upgrade/release-${memd('--version').trim()}.json`),
  `${JSON.stringify({ pending, files }, null, 2)}\n`,
)
