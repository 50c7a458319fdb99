import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { simpleGit } from 'simple-git'
import { gitSettings } from '../../../config/git-settings.js'
import { MemdError, messageOf } from '../../support/errors.js'

export interface GitResult {
  exitCode: number
  stdout: Buffer
  stderr: string
}

/** The first with `git log --diff-merges=first-parent`. */
const OLDEST_GIT = '2.31'

// A repository's own config must not make git run a program or reach a network on memd's behalf, nor change what it prints.
const SAFE_CONFIG = [
  'core.fsmonitor=false',
  'protocol.allow=never',
  'log.showSignature=false',
  'diff.orderFile=/dev/null',
  'i18n.logOutputEncoding=UTF-8',
]
const SAFE_OPTIONS = SAFE_CONFIG.flatMap(setting => ['-c', setting])
const SAFE_ENV = { GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_LITERAL_PATHSPECS: '1', LC_ALL: 'C' }
/** `GIT_CONFIG_PARAMETERS` is how `git -c` reaches a hook. */
const INHERITED_ENV = [
  'PATH',
  'HOME',
  'XDG_CONFIG_HOME',
  'USERPROFILE',
  'SYSTEMROOT',
  'DEVELOPER_DIR',
  'LD_LIBRARY_PATH',
  'GIT_CONFIG_PARAMETERS',
]
const SILENCE_LIMIT_MS = 120_000
const SPOOL_LIMIT_MS = 600_000

/** Resolves for any exit code. Text from a repository goes in `input` or after `--`, never among the options. */
async function tryGit(cwd: string, args: string[], input?: string): Promise<GitResult> {
  let ending: { exitCode: number; isMissing: boolean } | undefined
  let output: Promise<[Buffer, Buffer]> | undefined
  let failure: unknown
  const env = gitEnvironment(cwd)
  // simple-git would refuse much of what users put in their environment, which is as much their own as ~/.gitconfig.
  const hasOwnConfig = 'GIT_CONFIG_COUNT' in env || 'GIT_CONFIG_PARAMETERS' in env
  await simpleGit({
    baseDir: cwd,
    config: SAFE_CONFIG,
    allowEnvironment: Object.keys(env),
    unsafe: { allowUnsafeConfigEnvCount: hasOwnConfig },
    allowConfig: hasOwnConfig ? ['*'] : ['core.fsmonitor', 'protocol.allow', 'log.*', 'filter.*', 'diff.orderFile', 'i18n.*'],
    // Its output may be cut short at git's exit, so that is read below. Waiting with `onExit: false` leaks a promise per call.
    completion: { onClose: true, onExit: true },
    timeout: { block: SILENCE_LIMIT_MS },
    input: () => input,
    errors(error, { exitCode, stdOut, stdErr }) {
      // Emptying the list spares simple-git from decoding what may be megabytes of binary output.
      stdOut.length = 0
      ending = { exitCode, isMissing: exitCode < 0 && Buffer.concat(stdErr).includes('ENOENT') }
      if (error instanceof Error && 'plugin' in error) failure = error
      return undefined
    },
  })
    .env(env)
    .outputHandler((_command, stdout, stderr) => {
      output = Promise.all([allOf(stdout), allOf(stderr)])
      // simple-git waits 50 ms more for a command that printed nothing; an empty chunk counts as output.
      process.nextTick(() => stdout.emit('data', Buffer.alloc(0)))
    })
    .raw(args)
  if (failure || !ending || !output) throw new MemdError(`git failed in ${cwd}: ${messageOf(failure)}`)
  if (ending.isMissing) throw new MemdError('git is not on the PATH; install it')
  const [stdout, stderr] = await output
  return { exitCode: ending.exitCode, stdout, stderr: stderr.toString() }
}

function allOf(stream: NodeJS.ReadableStream): Promise<Buffer> {
  const chunks: Buffer[] = []
  stream.on('data', (chunk: Buffer) => chunks.push(chunk))
  return new Promise(resolve => stream.once('close', () => resolve(Buffer.concat(chunks))))
}

/** For a conversation with git, which simple-git cannot hold: it closes the input and buffers all output. */
export function startGit(cwd: string, args: string[]): ChildProcessWithoutNullStreams {
  return spawn('git', [...SAFE_OPTIONS, ...args], { cwd, env: gitEnvironment(cwd), windowsHide: true })
}

/**
 * For long output. A pipe would stall git whenever this process is busy, so git writes to a file that has no name.
 * On any failure, a full disk included, it runs again through a pipe.
 */
export async function spoolGit(cwd: string, args: string[]): Promise<GitResult> {
  const file = path.join(os.tmpdir(), `memd-${randomUUID()}.tmp`)
  let descriptor: number | undefined
  try {
    descriptor = fs.openSync(file, 'wx+', 0o600)
    fs.unlinkSync(file)
    const child = spawn('git', [...SAFE_OPTIONS, ...args], {
      cwd,
      env: gitEnvironment(cwd),
      windowsHide: true,
      stdio: ['ignore', descriptor, 'ignore'],
      timeout: SPOOL_LIMIT_MS,
    })
    const [exitCode] = (await once(child, 'close')) as [number | null]
    const stdout = Buffer.allocUnsafe(fs.fstatSync(descriptor).size)
    if (exitCode === 0 && fs.readSync(descriptor, stdout, 0, stdout.length, 0) === stdout.length) return { exitCode, stdout, stderr: '' }
  } catch {
    // The second run names the cause, if it lasts.
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor)
  }
  return tryGit(cwd, args)
}

/** The rest, such as the `GIT_INDEX_FILE` of a hook, speaks of one command in one repository, and memd reads several. */
function gitEnvironment(cwd: string): NodeJS.ProcessEnv {
  const inherited = Object.fromEntries(INHERITED_ENV.filter(name => name in process.env).map(name => [name, process.env[name]]))
  const { GIT_DIR, GIT_WORK_TREE, ...settings } = gitSettings()
  return { ...inherited, ...settings, ...(GIT_WORK_TREE === cwd && { GIT_DIR, GIT_WORK_TREE }), ...SAFE_ENV }
}

export async function git(cwd: string, args: string[], input?: string): Promise<string> {
  const result = await tryGit(cwd, args, input)
  if (result.exitCode !== 0) throw await failureOf(cwd, result)
  return result.stdout.toString()
}

/** The trimmed output, or undefined when git says no. Throws when it cannot answer. */
export async function askGit(cwd: string, args: string[]): Promise<string | undefined> {
  const result = await tryGit(cwd, args)
  if (result.exitCode !== 0 && result.exitCode !== 1) throw await failureOf(cwd, result)
  return result.exitCode === 0 ? result.stdout.toString().trim() : undefined
}

/** Warnings may come before the line that matters. */
export function complaintOf({ exitCode, stderr }: Omit<GitResult, 'stdout'>): string {
  return /^fatal: .*/m.exec(stderr)?.[0] ?? (messageOf(stderr) || `exit code ${exitCode}`)
}

/** It costs a process, so it is asked at set-up, and otherwise only once git has failed. */
export async function assertRecentGit(cwd: string): Promise<void> {
  const version = /\d+(\.\d+)+/.exec((await tryGit(cwd, ['version'])).stdout.toString())?.[0]
  if (version && version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0)
    throw new MemdError(`git ${version} is too old; memd needs git ${OLDEST_GIT} or newer`)
}

async function failureOf(cwd: string, result: GitResult): Promise<MemdError> {
  await assertRecentGit(cwd)
  return new MemdError(`git failed in ${cwd}: ${complaintOf(result)}`)
}
