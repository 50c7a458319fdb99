// npm test -- [FILE…]
// Bundles the tests once and runs them under tap. `npx tap FILE` does the same for one file, but compiles all that it imports each time.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'

const TESTS = import.meta.dirname
const PROJECT = path.dirname(TESTS)
const OUTPUT = path.join(PROJECT, '.tap/bundles')
/** It starts first, or the run would end with this one alone. */
const SLOWEST = path.join('runtime', 'package.test.ts')
const TIMEOUT_MS = 400_000
/** More than there are cores, since many tests wait for a daemon or a timer. */
const JOBS = os.availableParallelism() + 2

const named = process.argv.slice(2).map(file => path.relative(TESTS, path.resolve(file)))
const all = fs.readdirSync(TESTS, { recursive: true }).filter(file => file.endsWith('.test.ts'))
const files = named.length > 0 ? named : all.sort((a, b) => Number(b === SLOWEST) - Number(a === SLOWEST) || a.localeCompare(b))

/** Each file keeps its own place, from which it finds fixtures and the build. What the tests import for themselves stays a package. */
const asInPlace = {
  name: 'in-place',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^./]/ }, ({ importer }) => (importer.startsWith(TESTS + path.sep) ? { external: true } : undefined))
    onLoad({ filter: /\.ts$/ }, ({ path: file }) => ({
      loader: 'ts',
      contents: fs
        .readFileSync(file, 'utf8')
        .replaceAll('import.meta.url', () => JSON.stringify(pathToFileURL(file).href))
        .replaceAll('import.meta.dirname', () => JSON.stringify(path.dirname(file))),
    }))
  },
}

/** Linux's folder in memory, if it is roomy and programs may run there, since the tests make thousands of repositories. */
function scratchFolder() {
  const isUsable = fs.existsSync('/proc/mounts') && /^tmpfs \/dev\/shm tmpfs rw(?!\S*noexec)/m.test(fs.readFileSync('/proc/mounts', 'utf8'))
  const { bavail = 0, bsize = 0 } = isUsable ? fs.statfsSync('/dev/shm') : {}
  return process.env.TMPDIR ?? (bavail * bsize > 4 * 2 ** 30 ? '/dev/shm' : os.tmpdir())
}

fs.rmSync(OUTPUT, { recursive: true, force: true })
await build({
  entryPoints: files.map(file => path.join(TESTS, file)),
  outbase: TESTS,
  outdir: OUTPUT,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  loader: { '.css': 'text' },
  sourcemap: true,
  sourcesContent: false,
  logLevel: 'warning',
  plugins: [asInPlace],
  banner: { js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);" },
})

const { default: t } = await import('tap')
t.setTimeout(0)
t.jobs = JOBS
const env = { ...process.env, TAP_TIMEOUT: String(TIMEOUT_MS / 1000), TMPDIR: scratchFolder() }
// Source maps add a fifth of a second to each file, so only a run of named files has them.
const flags = named.length > 0 ? ['--enable-source-maps'] : []
// Node 20 would spend a fifth of the time on optimising code that soon is done.
if (process.versions.v8.startsWith('11.')) flags.push('--interrupt-budget=1000000')
for (const file of files) {
  const bundle = path.join(OUTPUT, file.replace(/\.ts$/, '.js'))
  void t.spawn(process.execPath, [...flags, bundle], { cwd: PROJECT, env, timeout: TIMEOUT_MS, buffered: true }, `tests/${file}`)
}
