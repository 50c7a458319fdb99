import { spawn } from 'node:child_process'
import { CLI_ENTRY } from '../../support/installation.js'
import { linesOf } from '../../support/lines.js'
import type { Replayed } from './replay.js'

const LONGEST_ANSWER = 1 << 16
const LONGEST_TIMER_MS = 2 ** 31 - 1

/**
 * What a process of its own has replayed within the limit. Only a process can be stopped in the middle of a check,
 * and it makes itself read-only, so no cache can come to describe an old commit.
 */
export async function replayWithin(root: string, commits: string[], limitMs: number): Promise<{ done: Replayed[]; failure?: string }> {
  const child = spawn(process.execPath, [CLI_ENTRY, '-C', root, 'replay', ...commits], {
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: Math.min(Math.ceil(limitMs), LONGEST_TIMER_MS),
    killSignal: 'SIGKILL',
    windowsHide: true,
  })
  const ending = new Promise<string | undefined>(resolve => {
    child.once('error', error => resolve(error.message))
    child.once('exit', (code, signal) => resolve(code === 0 || child.killed ? undefined : `its process ended with ${signal ?? code}`))
  })
  const done: Replayed[] = []
  for await (const { text } of linesOf(child.stdout, LONGEST_ANSWER)) done.push(JSON.parse(text) as Replayed)
  return { done, failure: await ending }
}
