import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { errorCode, messageOf } from '../../support/errors.js'
import { plural } from '../../support/text.js'
import { ReaderFailure, type ReadOptions } from './types.js'

export interface Launch {
  /** The reader's name in messages. */
  name: string
  program: string
  args: string[]
  cwd: string
  env?: NodeJS.ProcessEnv
  input: string
  /** Gets each line of stdout and stderr as it comes. */
  onLine?: (line: string, stream: 'stdout' | 'stderr') => void
}

export interface Exit {
  /** Null where a signal ended it. */
  code: number | null
  signal: string | null
  stdout: string
  stderr: string
}

const MAX_OUTPUT_BYTES = 32 << 20

/** Runs the program in a process group of its own, so that nothing which it starts outlives the call. */
export function runProcess(
  { name, program, args, cwd, env, input, onLine }: Launch,
  { signal, timeoutSeconds }: ReadOptions,
): Promise<Exit> {
  signal.throwIfAborted()
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true })
    const killAll = (): void => {
      try {
        if (child.pid !== undefined) process.kill(-child.pid, 'SIGKILL')
      } catch {
        child.kill('SIGKILL')
      }
    }
    const end = (settle: () => void): void => {
      clearTimeout(timer)
      signal.removeEventListener('abort', onAbort)
      killAll()
      child.stdout.destroy()
      child.stderr.destroy()
      settle()
    }
    const fail = (error: unknown): void => end(() => reject(error))
    const onAbort = (): void => fail(signal.reason)
    const late = `${name} gave no answer in ${plural(timeoutSeconds, 'second')}; try again, or raise reader.timeout in your config`
    const timer = setTimeout(() => fail(new ReaderFailure('timeout', late)), timeoutSeconds * 1000)
    signal.addEventListener('abort', onAbort)

    let size = 0
    const [stdout = [], stderr = []] = [child.stdout, child.stderr].map(stream => {
      const chunks: Buffer[] = []
      stream.on('data', (chunk: Buffer) => {
        chunks.push(chunk)
        if ((size += chunk.length) > MAX_OUTPUT_BYTES) fail(new ReaderFailure('failed', `${name} printed more than 32 MB, and was stopped`))
      })
      return chunks
    })
    if (onLine) for (const stream of ['stdout', 'stderr'] as const) createInterface(child[stream]).on('line', line => onLine(line, stream))
    child.on('error', error =>
      fail(
        errorCode(error) === 'ENOENT'
          ? new ReaderFailure('missing', `${program} was not found; install it, or name another reader`)
          : new ReaderFailure('failed', `${name} could not be started: ${messageOf(error)}`),
      ),
    )
    // A program that it left running would hold the pipes open.
    child.on('exit', killAll)
    child.on('close', (code, endedBy) =>
      end(() => resolve({ code, signal: endedBy, stdout: Buffer.concat(stdout).toString(), stderr: Buffer.concat(stderr).toString() })),
    )
    // It may exit without reading; its exit code then tells why.
    child.stdin.on('error', () => {})
    child.stdin.end(input)
  })
}
