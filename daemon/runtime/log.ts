import fs from 'node:fs'
import path from 'node:path'
import pino, { type Logger } from 'pino'
import type { Paths } from '../../config/paths.js'
import { errorCode, MemdError, messageOf } from '../support/errors.js'
import { readIfPresent } from '../support/files.js'

export type Log = Logger

const MAX_LOG_BYTES = 1 << 20

function logFiles(paths: Paths): { current: string; previous: string } {
  const current = path.join(paths.stateDir, 'daemon.log')
  return { current, previous: `${current}.1` }
}

/** JSON lines in two files of bounded size. Log paths, counts and times only: never text from a memory file. */
export function openLog(paths: Paths): Log {
  const { current, previous } = logFiles(paths)
  function write(line: string): void {
    try {
      const size = fs.statSync(current, { throwIfNoEntry: false })?.size ?? 0
      if (size + Buffer.byteLength(line) > MAX_LOG_BYTES) fs.renameSync(current, previous)
      fs.appendFileSync(current, line, { mode: 0o600 })
    } catch {
      // A full disk must not stop the daemon, and there is nowhere else to say so.
    }
  }
  return pino({ base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime, serializers: { error: describeError } }, { write })
}

/** Oldest first. */
export function readLog(paths: Paths): string[] {
  const { current, previous } = logFiles(paths)
  return [previous, current].flatMap(file => readIfPresent(file)?.toString().split('\n').filter(Boolean) ?? [])
}

/** A parser's message may quote its input, so only memd's and the system's own are kept; the rest give their place. */
function describeError(error: unknown): Record<string, string | undefined> {
  if (!(error instanceof Error)) return { name: typeof error }
  if (error instanceof MemdError || 'syscall' in error) return { code: errorCode(error), message: messageOf(error) }
  const frames = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length)
  return { name: error.name, code: errorCode(error), at: frames?.trim().split('\n')[0] }
}
