// Two kinds of commit to time a hook with. Each is staged, and then timed once all work in the background has ended.
import fs from 'node:fs'
import path from 'node:path'
import { processesIn } from './processes.mjs'
import { env, memd, quantile, run, until } from './rig.mjs'

const SOURCES = ['*.ts', '*.js', '*.py', '*.rb', '*.go', '*.rs', '*.java']
const NO_HOOKS = ['-c', 'core.hooksPath=/dev/null']

/** `status` returns when the daemon has caught up; without one, a hook's worker has to end. */
async function settle(root) {
  const daemons = JSON.parse(memd(root, ['status', '--format', 'json']).stdout).daemon?.pid ? 1 : 0
  await until(() => processesIn(env.HOME).length <= daemons)
}

async function commit(root, gitOptions = []) {
  await settle(root)
  const result = run(root, 'git', [...gitOptions, 'commit', '--quiet', '--no-verify', '-m', 'Work'])
  if (result.status !== 0) throw new Error(`git commit failed in ${root}: ${result.stderr}`)
  await settle(root)
  return result
}

/** Edits five source files spread over the repository, one in each commit. */
export async function editMs(root, { hooks = true } = {}) {
  const sources = run(root, 'git', ['ls-files', '--', ...SOURCES]).stdout.split('\n')
  const times = []
  for (const share of [0.1, 0.3, 0.5, 0.7, 0.9]) {
    const file = sources[Math.floor(sources.length * share) + 1]
    fs.appendFileSync(path.join(root, file), '\n')
    run(root, 'git', ['add', file])
    times.push((await commit(root, hooks ? [] : NO_HOOKS)).ms)
  }
  return quantile(times, 0.5)
}

/** Moves a source file that a memory file names, and back, three times. Undefined if there is none whose move makes the hook speak. */
export async function breakMs(root) {
  const sources = new Set(run(root, 'git', ['ls-files', '--', ...SOURCES]).stdout.split('\n'))
  const { claims } = JSON.parse(memd(root, ['verify', '--format', 'json']).stdout)
  const named = claims.filter(({ type, verdict, anchor }) => type === 'PATH' && verdict === 'CONFIRMED' && sources.has(anchor))
  const times = []
  for (const { anchor } of named.slice(0, 5)) {
    const moved = path.join(path.dirname(anchor), `moved_${path.basename(anchor)}`)
    run(root, 'git', ['mv', anchor, moved])
    const { ms, stderr } = await commit(root)
    run(root, 'git', ['mv', moved, anchor])
    await commit(root)
    if (stderr.includes('⚡') && times.push(ms) === 3) break
  }
  return times.length > 0 ? quantile(times, 0.5) : undefined
}
