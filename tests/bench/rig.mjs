import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'

export const BIN = fileURLToPath(new URL('../../dist/memd.js', import.meta.url))
export const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'memd-bench-')))
export const env = { PATH: process.env.PATH, HOME: path.join(base, 'home'), MEMD_HOME: path.join(base, 'state'), LANG: 'C.UTF-8' }

fs.mkdirSync(env.HOME)
fs.writeFileSync(
  path.join(env.HOME, '.gitconfig'),
  '[user]\nname = Bench\nemail = bench@example.com\n[gc]\nauto = 0\n[advice]\ndetachedHead = false\n',
)

/** Wall time in milliseconds, with the result. */
export function run(cwd, command, args, options = {}) {
  const started = performance.now()
  const result = spawnSync(command, args, { cwd, env, encoding: 'utf8', maxBuffer: 1 << 28, ...options })
  return { ...result, ms: performance.now() - started }
}

export function memd(cwd, args, { node = [], bin = BIN, ...options } = {}) {
  const result = run(cwd, process.execPath, [...node, bin, ...args], options)
  if (result.status !== 0 && result.status !== 1) throw new Error(`memd ${args.join(' ')} failed in ${cwd}: ${result.stderr}`)
  return result
}

const PRINT_PEAK_MEMORY = [
  '--import',
  'data:text/javascript,import{isMainThread}from"node:worker_threads";isMainThread&&process.on("exit",()=>console.error(process.resourceUsage().maxRSS))',
]

/** Also gives the peak of its resident memory. */
export function measured(cwd, args, options) {
  const result = memd(cwd, args, { node: PRINT_PEAK_MEMORY, ...options })
  return { ...result, megabytes: Number(result.stderr.trim().split('\n').at(-1)) / 1024 }
}

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]
export const medianMs = (times, action) =>
  quantile(
    Array.from({ length: times }, () => action().ms),
    0.5,
  )

/** A copy to commit in, which shares the objects of the original and leaves that untouched. */
export function copyOf(source) {
  const root = path.join(base, 'repos', path.basename(source))
  run(base, 'git', ['clone', '--quiet', '--shared', '--no-checkout', source, root])
  run(root, 'git', ['fetch', '--quiet', 'origin', 'refs/replace/*:refs/replace/*'])
  run(root, 'git', ['checkout', '--quiet', '--force', '--detach', run(source, 'git', ['rev-parse', 'HEAD']).stdout.trim()])
  // A copy that lacks some large blobs cannot commit until the files that stand in for them are stored.
  run(root, 'git', ['commit', '--quiet', '--all', '--no-verify', '-m', 'Stand-ins'])
  return root
}

export async function until(holds) {
  for (const started = performance.now(); !holds(); await sleep(50))
    if (performance.now() - started > 60_000) throw new Error('work in the background did not end within a minute')
}

export function report(what, measured, target, isMet) {
  console.log(`${isMet === undefined ? '    ' : isMet ? 'met ' : 'MISS'}  ${what}: ${measured}${target ? ` (target ${target})` : ''}`)
}
