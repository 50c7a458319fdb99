// npm test -- [FILE…]
// Bundles the tests once and runs them under tap, several files to a process. `npx tap FILE` compiles all that a file imports each time.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { bundleTests, PROJECT, TESTS } from './bundle.mjs'

const TIMEOUT_SECONDS = 600
/** More than there are cores, since many tests wait for a daemon or a timer. */
const JOBS = os.availableParallelism() + 2
/** Neighbours run the same code, which V8 then compiles once. A larger process would be slower to start git. */
const FILES_PER_PROCESS = 5
/** These wait the most, so they start first, or the run would end with one of them alone. */
const FIRST_FOLDER = 'runtime'

/** Linux's folder in memory, if it is roomy and programs may run there, since the tests make thousands of repositories. */
function scratchFolder() {
  const isUsable = fs.existsSync('/proc/mounts') && /^tmpfs \/dev\/shm tmpfs rw(?!\S*noexec)/m.test(fs.readFileSync('/proc/mounts', 'utf8'))
  const { bavail = 0, bsize = 0 } = isUsable ? fs.statfsSync('/dev/shm') : {}
  return bavail * bsize > 4 * 2 ** 30 ? '/dev/shm' : os.tmpdir()
}

const named = process.argv.slice(2).map(file => path.relative(TESTS, path.resolve(file)))
const all = fs.readdirSync(TESTS, { recursive: true, encoding: 'utf8' }).filter(file => file.endsWith('.test.ts'))
const rankOf = file => `${Number(!file.startsWith(FIRST_FOLDER))}${file}`
const files = named.length > 0 ? named : all.sort((a, b) => (rankOf(a) < rankOf(b) ? -1 : 1))
const size = named.length > 0 ? 1 : FILES_PER_PROCESS
const groups = Array.from({ length: Math.ceil(files.length / size) }, (_, at) => files.slice(at * size, (at + 1) * size))
const bundles = await bundleTests(groups)

const env = { TMPDIR: scratchFolder(), ...process.env, TAP_TIMEOUT: String(TIMEOUT_SECONDS) }
const flags = ['--enable-source-maps']
// Node 20 would spend a fifth of the time on optimising code that soon is done.
if (process.versions.v8.startsWith('11.')) flags.push('--interrupt-budget=1000000')

const { default: t } = await import('tap')
t.setTimeout(0)
t.jobs = JOBS
for (const [at, group] of groups.entries()) {
  const options = { cwd: PROJECT, env, timeout: TIMEOUT_SECONDS * 1000, buffered: true }
  void t.spawn(process.execPath, [...flags, bundles[at]], options, `from tests/${group[0]}`)
}
