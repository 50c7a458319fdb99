// Times `memd ltm` on 500 and on 5,000 generated entries. Run `npm run build` first.
import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

const BIN = fileURLToPath(new URL('../../dist/memd.js', import.meta.url))
const SIZES = [500, 5000]
const LIMIT = 15
const RUNS = 3

// A small vocabulary is the hard case: many entries share their rarest words.
const WORDS =
  'cache queue worker token schema index socket cursor bucket ledger tenant parser router session invoice webhook replica shard cookie upload'.split(
    ' ',
  )
const word = number => WORDS[number % WORDS.length]
const prose = n => `The ${word(n)} ${word(Math.floor(n / 20))} warms the ${word(Math.floor(n / 400))} ${word(n * 7 + 3)} lazily`

/** Of ten entries four name code, one of them a file that has moved, and one repeats another. */
function entry(n) {
  const texts = [
    `Rules live in \`src/moved${n}.ts\``,
    `Limits live in \`src/kept${n}.ts\``,
    `Call \`helperNumber${n - 1}()\` early`,
    `Run \`npm run job${n % 50}\``,
  ]
  const text = texts[n % 10] ?? prose(n % 10 === 9 ? n - 1 : n)
  return `- (2024-02-01) [${n % 3 === 0 ? 'gotcha' : 'tip'}] ${text}`
}

function prepare(base, size) {
  const [root, home] = ['project', 'home'].map(name => path.join(base, name))
  const env = { PATH: process.env.PATH, HOME: home, MEMD_HOME: path.join(base, 'state') }
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], { cwd: root, env, stdio: 'ignore' })
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, text)
  }
  const numbers = Array.from({ length: size }, (_, n) => n)
  for (const n of numbers.filter(one => one % 10 < 2))
    write(path.join(root, `src/${n % 10 ? 'kept' : 'moved'}${n}.ts`), `export function helperNumber${n}() {}\n`)
  write(
    path.join(root, 'package.json'),
    JSON.stringify({ scripts: Object.fromEntries(numbers.slice(0, 50).map(n => [`job${n}`, 'true'])) }),
  )
  git('init')
  git('add', '--all')
  git('commit', '-m', 'Start', '--date', '2024-01-01T12:00')
  fs.mkdirSync(path.join(root, 'lib'))
  for (const n of numbers.filter(one => one % 10 === 0))
    fs.renameSync(path.join(root, `src/moved${n}.ts`), path.join(root, `lib/moved${n}.ts`))
  git('add', '--all')
  git('commit', '-m', 'Move the rules', '--date', '2024-03-01T12:00')
  write(
    path.join(home, '.claude/memory/project-memory/project-long-term-memory.md'),
    `## Key Learnings\n${numbers.map(entry).join('\n')}\n`,
  )
  return { cwd: root, env }
}

/** The fastest of a few runs, each with nothing cached. */
function time(args, options) {
  const runs = Array.from({ length: RUNS }, () => {
    fs.rmSync(options.env.MEMD_HOME, { recursive: true, force: true })
    const start = performance.now()
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], { ...options, encoding: 'utf8', maxBuffer: 1 << 28 })
    if (status !== 0 && status !== 1) throw new Error(stderr)
    return { ms: performance.now() - start, stdout }
  })
  return runs.sort((a, b) => a.ms - b.ms)[0]
}

const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'memd-bench-')))
try {
  const [small, large] = SIZES.map(size => {
    const options = prepare(path.join(base, String(size)), size)
    const { ms, stdout } = time(['ltm', '--format', 'json'], options)
    const startUp = time(['ltm'], { ...options, env: { ...options.env, HOME: base } }).ms
    const { checked, findings } = JSON.parse(stdout)
    console.log(
      `${checked} entries, ${findings.length} findings: ${Math.round(ms)} ms, of which ${Math.round(startUp)} ms with no entries at all`,
    )
    return { ms, net: ms - startUp }
  })
  console.log(`ratio ${(large.ms / small.ms).toFixed(1)}, or ${(large.net / small.net).toFixed(1)} without start-up; the limit is ${LIMIT}`)
  process.exitCode = large.ms / small.ms <= LIMIT ? 0 : 1
} finally {
  fs.rmSync(base, { recursive: true, force: true })
}
