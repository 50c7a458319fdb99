import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import readline from 'node:readline'
import { base, BIN, env, quantile, run, until } from './rig.mjs'

const WARM_UP = 100
const SOURCE = /\.(?:[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|cpp)$/
const MEGABYTE = 1 << 20

/**
 * Texts such as a policy would write, no two alike: the root's memory file without a quarter of its sections, and ten new lines.
 * Those name files and identifiers drawn from the whole repository, and a path, a name and a command that nobody has seen before.
 */
function candidatesFor(root) {
  let seed = 1
  const random = () => (seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32
  const pick = items => items[Math.floor(random() * items.length)]
  const read = file =>
    fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(path.join(root, file), 'utf8') : ''
  const sources = run(root, 'git', ['ls-files', '-z'])
    .stdout.split('\0')
    .filter(file => SOURCE.test(file))
  const file = read('AGENTS.md').length > read('CLAUDE.md').length ? 'AGENTS.md' : 'CLAUDE.md'
  const sections = read(file).split(/^(?=## )/m)

  function trueLine() {
    const source = pick(sources)
    const text = read(source).slice(0, 50_000)
    const name = pick(text.match(/\b[a-zA-Z]+[a-z](?:[A-Z]|_[a-z])\w{2,30}\b/g) ?? ['main'])
    const words = Array.from({ length: 4 }, () => pick(text.match(/\b[a-z]{4,12}\b/g) ?? ['code']))
    return `- \`${name}\` in \`${source}\` holds the ${words[0]} ${words[1]}, because each ${words[2]} needs its ${words[3]}.`
  }
  return id => {
    const invented = [
      `- Call \`loadThing${id}()\` before you start a worker.`,
      `- Settings are in \`${path.posix.dirname(pick(sources))}/settings${id}.json\`.`,
      `- Run \`${pick(['npm run', 'make', 'just'])} check-${id}\` before a commit.`,
    ]
    const kept = sections.filter((_, at) => at === 0 || random() > 0.25)
    return { id, path: file, text: [kept.join(''), '## Notes', '', ...Array.from({ length: 7 }, trueLine), ...invented, ''].join('\n') }
  }
}

/** Sends one candidate and waits for its answer, as a trainer does. Making the candidates is not timed. */
export async function measureBatch(root, count) {
  const state = fs.mkdtempSync(path.join(base, 'batch-'))
  const probe = ['--import', new URL('heap-probe.mjs', import.meta.url).href]
  const child = spawn(process.execPath, [...probe, BIN, 'score', '--batch'], {
    cwd: root,
    env: { ...env, MEMD_HOME: state },
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  const answers = readline.createInterface(child.stdout)[Symbol.asyncIterator]()
  const candidateOf = candidatesFor(root)
  const [times, heaps] = [[], []]
  let bytes = 0

  async function timeOf(id) {
    const candidate = candidateOf(id)
    bytes += candidate.text.length
    const started = performance.now()
    child.stdin.write(`${JSON.stringify(candidate)}\n`)
    const { error } = JSON.parse((await answers.next()).value)
    if (error) throw new Error(`candidate ${id} failed in ${root}: ${error}`)
    return performance.now() - started
  }
  async function memory() {
    const file = path.join(state, 'live-heap')
    fs.rmSync(file, { force: true })
    child.kill('SIGUSR2')
    await until(() => fs.statSync(file, { throwIfNoEntry: false })?.size > 0)
    const { heap, arrayBuffers, rss } = JSON.parse(fs.readFileSync(file, 'utf8'))
    return { live: (heap + arrayBuffers) / MEGABYTE, resident: rss / MEGABYTE }
  }

  try {
    const firstMs = await timeOf(0)
    for (let id = 1; id < WARM_UP; id++) await timeOf(id)
    while (times.length < count) {
      times.push(await timeOf(WARM_UP + times.length))
      if (times.length % Math.ceil(count / 10) === 0) heaps.push(await memory())
    }
    const perSecond = (1000 * count) / times.reduce((sum, time) => sum + time)
    return { firstMs, perSecond, p95: quantile(times, 0.95), bytes: bytes / (WARM_UP + count), heaps }
  } finally {
    child.stdin.end()
    if (child.exitCode === null) await once(child, 'exit')
  }
}
