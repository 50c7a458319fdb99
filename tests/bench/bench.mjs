// npm run bench -- [--only first,ctxlint,growth,scale,hook,worker,save,idle,candidates] [--yardstick BUILD] [--case NAME]…
//                  [--candidates COUNT] [--ctxlint-limit SECONDS] [REPOSITORY…]
// Every figure is set beside a yardstick from the same run. Linux only, since the idle daemon is measured through /proc.
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { measureBatch } from './candidates.mjs'
import { breakMs, editMs } from './commits.mjs'
import { generateRepo } from './generate.mjs'
import { base, copyOf, env, measured, medianMs, memd, quantile, report, run } from './rig.mjs'
import { measureScale } from './scale.mjs'

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: 'first,ctxlint,growth,scale,hook,worker,save,idle,candidates' },
    yardstick: { type: 'string' },
    case: { type: 'string', multiple: true },
    candidates: { type: 'string', default: '10000' },
    'ctxlint-limit': { type: 'string', default: '120' },
  },
})
const IDLE_SECONDS = 60
const TICKS_PER_SECOND = 100

const given = positionals.map(folder => path.resolve(folder))
const name = root => path.basename(root)
const ms = value => `${Math.round(value)} ms`
const once = make => {
  let value
  return () => (value ??= make())
}
const copies = once(() => given.slice(0, 10).map(copyOf))
const generated = once(() =>
  [10_000, 100_000].map(files => {
    const root = path.join(base, `generated-${files}`)
    generateRepo(root, files, env)
    // Files written in the same second as the index are compared by content on every `git status`.
    run(root, 'sleep', ['1'])
    run(root, 'git', ['status'])
    return root
  }),
)
const committable = () => (given.length > 0 ? copies() : generated())
const bareNode = () => medianMs(7, () => run(base, process.execPath, ['-e', '0']))
const freshState = () => ({ ...env, MEMD_HOME: fs.mkdtempSync(path.join(base, 'cold-')) })
const cold = (root, bin) => memd(root, ['verify', '--format', 'json'], { bin, env: freshState() })

/** Another build of memd, as its entry file or as the folder of a built checkout or an installed package. */
function entryOf(build) {
  const entry = [path.resolve(build, 'dist/memd.js'), path.resolve(build)].find(file => fs.existsSync(file) && fs.statSync(file).isFile())
  if (!entry) throw new Error(`--yardstick ${build} is no build of memd: it has no dist/memd.js`)
  return entry
}
const yardstick = options.yardstick && entryOf(options.yardstick)

async function withDaemon(roots, measure) {
  for (const root of roots) memd(root, ['init'])
  await sleep(4000)
  try {
    await measure(JSON.parse(memd(base, ['status', '--format', 'json']).stdout).daemon.pid)
  } finally {
    for (const root of roots) memd(root, ['unwatch'])
    memd(base, ['daemon', 'stop'])
  }
}

async function reportHook(root, how, withoutHook, target) {
  for (const [kind, measure] of Object.entries({ 'an edit': editMs, 'a move that breaks a claim': breakMs })) {
    const ratio = ((await measure(root)) - withoutHook) / bareNode()
    const what = `hook ${how}, ${kind}, ${name(root)}`
    if (Number.isNaN(ratio)) report(what, 'no such move makes it speak')
    else report(what, `${ratio.toFixed(1)}× node`, `${target}×`, ratio <= target)
  }
}

const MEASUREMENTS = {
  first() {
    const total = { own: 0, theirs: 0 }
    for (const [at, root] of (given.length > 0 ? given : generated().slice(0, 1)).entries()) {
      // Whichever ran first would otherwise pay for reading the disk.
      cold(root)
      const builds = [['own', undefined], ...(yardstick ? [['theirs', yardstick]] : [])]
      const took = Object.fromEntries((at % 2 ? builds.toReversed() : builds).map(([whose, bin]) => [whose, cold(root, bin).ms]))
      for (const [whose, time] of Object.entries(took)) total[whose] += time
      report(`first verify, ${name(root)}`, ms(took.own) + (yardstick ? `; the yardstick ${ms(took.theirs)}` : ''))
    }
    report(
      'first verify, summed',
      ms(total.own) + (yardstick ? ` / ${ms(total.theirs)} = ${(total.own / total.theirs).toFixed(2)}× the yardstick` : ''),
    )
  },

  scale: () => measureScale(options.case),

  ctxlint() {
    const prefix = fs.mkdtempSync(path.join(base, 'ctxlint-'))
    run(base, 'npm', ['install', '--prefix', prefix, '--ignore-scripts', '@yawlabs/ctxlint'], { env: process.env })
    const { version } = JSON.parse(fs.readFileSync(path.join(prefix, 'node_modules/@yawlabs/ctxlint/package.json'), 'utf8'))
    const limit = { timeout: Number(options['ctxlint-limit']) * 1000, killSignal: 'SIGKILL' }
    const total = { own: 0, theirs: 0, stopped: 0 }
    for (const root of given.length > 0 ? given : generated().slice(0, 1)) {
      run(root, 'git', ['--no-optional-locks', 'status'])
      const theirs = run(root, path.join(prefix, 'node_modules/.bin/ctxlint'), ['--depth', '8', '--format', 'json'], limit)
      const own = cold(root)
      report(`cold verify, ${name(root)}`, `${ms(own.ms)}; ctxlint ${theirs.error ? 'stopped at ' : ''}${ms(theirs.ms)}`)
      Object.assign(total, {
        own: total.own + own.ms,
        theirs: total.theirs + theirs.ms,
        stopped: total.stopped + Number(Boolean(theirs.error)),
      })
    }
    const ratio = total.own / total.theirs
    report(
      `cold verify against ctxlint ${version}`,
      `${ms(total.own)} / ${ms(total.theirs)} = ${ratio.toFixed(2)}×, ${total.stopped} of its runs stopped`,
      '0.25×',
      ratio <= 0.25,
    )
  },

  growth() {
    const [small, large] = generated().map(root => measured(root, ['verify', '--format', 'json'], { env: freshState() }))
    const [time, memory] = [large.ms / small.ms, large.megabytes / small.megabytes]
    report(
      'cold verify at ten times the files, history and claims',
      `${ms(small.ms)} to ${ms(large.ms)}, ${time.toFixed(1)}× time, ${memory.toFixed(1)}× memory`,
      '10×',
      Math.max(time, memory) <= 10,
    )
  },

  async hook() {
    for (const root of committable()) {
      const withoutHook = await editMs(root, { hooks: false })
      await withDaemon([root], async () => {
        const own = medianMs(9, () => memd(root, ['verify']))
        const allowed = 4 * bareNode() + medianMs(5, () => run(root, 'git', ['--no-optional-locks', 'status']))
        report(`verify with the daemon, ${name(root)}`, ms(own), `${ms(allowed)}, 4× node and a git status`, own <= allowed)
        await reportHook(root, 'with the daemon', withoutHook, 4)
      })
    }
  },

  async worker() {
    for (const root of committable()) {
      const withoutHook = await editMs(root, { hooks: false })
      await withDaemon([root], () => {})
      await reportHook(root, 'without the daemon', withoutHook, 12)
    }
  },

  async save() {
    for (const root of generated()) {
      await withDaemon([root], async () => {
        const worktrees = path.join(env.MEMD_HOME, 'worktrees')
        const queues = () =>
          fs
            .readdirSync(worktrees)
            .map(id => fs.statSync(path.join(worktrees, id, 'queue.json'), { throwIfNoEntry: false })?.mtimeMs)
            .join()
        const file = path.join(root, 'packages/p0/src/m0/file0.ts')
        const original = fs.readFileSync(file, 'utf8')
        const times = []
        for (let round = 0; round < 40; round++) {
          const [before, started] = [queues(), performance.now()]
          fs.writeFileSync(file, round % 2 ? original : original.replace('handleCase0', 'renamedCase0'))
          while (queues() === before && performance.now() - started < 10_000) await sleep(5)
          times.push(performance.now() - started)
          // Pauses of many lengths let a save meet each job that the one before left for later.
          await sleep(300 + ((round * 7) % 20) * 200)
        }
        report(
          `save to queue, ${name(root)}`,
          `median ${ms(quantile(times, 0.5))}, p95 ${ms(quantile(times, 0.95))}`,
          '500 ms',
          quantile(times, 0.95) <= 500,
        )
      })
    }
  },

  async candidates() {
    for (const root of given.length > 0 ? given : generated().slice(0, 1)) {
      const { firstMs, perSecond, p95, bytes, heaps } = await measureBatch(root, Number(options.candidates))
      const figures = `${perSecond.toFixed(0)} a second, p95 ${ms(p95)}, of ${(bytes / 1024).toFixed(1)} KB each; the first took ${ms(firstMs)}`
      report(`candidates, ${name(root)}`, figures, '20 a second', perSecond >= 20)
      const [early, late] = [heaps.slice(0, 5), heaps.slice(5)].map(some => Math.max(...some.map(({ live }) => live)))
      const series = `${heaps.map(({ live }) => live.toFixed(0)).join(' ')} MB alive after each tenth, ${heaps.at(-1).resident.toFixed(0)} MB resident`
      report(
        `memory over ${options.candidates} candidates, ${name(root)}`,
        series,
        'the second half within 10% of the first',
        late <= 1.1 * early,
      )
    }
  },

  async idle() {
    for (const roots of [given.length > 0 ? copies() : generated().slice(1)]) {
      await withDaemon(roots, async pid => {
        // User and system time, its own and that of its children.
        const ticks = () =>
          fs
            .readFileSync(`/proc/${pid}/stat`, 'utf8')
            .split(') ')[1]
            .split(' ')
            .slice(11, 15)
            .reduce((sum, field) => sum + Number(field), 0)
        // V8 tidies its heap once, about half a minute after the last work.
        await sleep(45_000)
        for (let last = -Infinity; ticks() - last > 5; await sleep(5000)) last = ticks()
        const before = ticks()
        await sleep(IDLE_SECONDS * 1000)
        const cpu = (100 * (ticks() - before)) / TICKS_PER_SECOND / IDLE_SECONDS
        const megabytes = Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024
        report(
          `idle, ${roots.length > 1 ? `${roots.length} repositories` : name(roots[0])}`,
          `${cpu.toFixed(2)}% of a core, ${Math.round(megabytes)} MB`,
          '0.2%, 200 MB',
          cpu < 0.2 && megabytes < 200,
        )
      })
    }
  },
}

try {
  report('node -e 0', ms(bareNode()))
  for (const measurement of options.only.split(',')) await MEASUREMENTS[measurement]()
} finally {
  fs.rmSync(base, { recursive: true, force: true })
}
