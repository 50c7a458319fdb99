import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { BIN } from './sandbox.js'

const hasScript = /util-linux/.test(spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? '')

/** Options for a test that calls `onTerminal`. */
export const needsTerminal = { skip: !hasScript && 'needs script from util-linux' }

/** Runs memd on a real terminal of 80 columns, and types each answer when its prompt appears. An answer may be a function that gives it. */
export async function onTerminal(repo, command, answers, env = {}) {
  const line = `stty cols 80; exec "${process.execPath}" "${BIN}" ${command}`
  const child = spawn('script', ['-qec', line, '/dev/null'], { cwd: repo.root, env: { ...repo.env, ...env }, timeout: 60_000 })
  let output = ''
  let answered = 0
  child.stdout.setEncoding('utf8').on('data', chunk => {
    output += chunk
    const prompts = output.match(/\[q\]uit\?|\[Y\/n\]|\[0J> |or codex\?/g)?.length ?? 0
    if (answered >= prompts) return
    const answer = answers[answered++] ?? '\x04'
    child.stdin.write(typeof answer === 'function' ? answer() : answer)
  })
  await once(child, 'close')
  return output
}
