import fs from 'node:fs'
import path from 'node:path'
import { errorCode, MemdError } from './errors.js'
import { isReadOnly } from './read-only.js'

export interface WriteOptions {
  mode?: number
  /** False for a cache, whose loss in a power cut costs less than waiting for the disk. */
  flush?: boolean
}

/** A reader sees the old content or the new, never a part. `file` must not be a symlink: it would be replaced. */
export function writeAtomically(file: string, data: string | Buffer, { mode = 0o600, flush = true }: WriteOptions = {}): void {
  // Loading node:crypto would slow every start, and `wx` refuses a name that is taken.
  const temporary = path.join(path.dirname(file), `.memd-${Math.random().toString(16).slice(2, 14)}.tmp`)
  try {
    fs.writeFileSync(temporary, data, { flag: 'wx', mode, flush })
    fs.chmodSync(temporary, mode)
    fs.renameSync(temporary, file)
  } catch (error) {
    fs.rmSync(temporary, { force: true })
    throw error
  }
}

export function readIfPresent(file: string): Buffer | undefined {
  try {
    return fs.readFileSync(file)
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined
    throw error
  }
}

/**
 * Why the file must not or cannot be replaced, to follow its name. A rename needs only the folder to be writable, and root may
 * write anything, but a read-only file is meant to stay as it is.
 */
export function writeObstacle(file: string): string | undefined {
  const mayWrite = (target: string): boolean => {
    try {
      fs.accessSync(target, fs.constants.W_OK)
      return (fs.statSync(target).mode & 0o222) !== 0
    } catch {
      return false
    }
  }
  if (fs.existsSync(file) && !mayWrite(file)) return 'is read-only'
  const folder = path.dirname(file)
  if (!fs.existsSync(folder)) return writeObstacle(folder)
  return mayWrite(folder) ? undefined : 'lies in a read-only folder'
}

/** The mode for a new file, with which nobody can read it who cannot read all that it is made from. */
export function derivedMode(sourceModes: number[], isExecutable = false): number {
  const readers = sourceModes.reduce((allowed, mode) => allowed & mode, 0o044)
  const mode = 0o600 | readers
  return (isExecutable ? mode | 0o100 | (readers >> 2) : mode) & ~process.umask()
}

/** Creates the folder for the user alone, and refuses one that somebody else could write to. */
export function ensurePrivateDir(folder: string): void {
  if (!isReadOnly()) fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
  if (!process.getuid || !fs.existsSync(folder)) return
  const { uid, mode } = fs.statSync(folder)
  if (uid !== process.getuid()) throw new MemdError(`state folder ${folder} belongs to another user; set MEMD_HOME to one of your own`)
  if (mode & 0o022) throw new MemdError(`state folder ${folder} can be written by others; run chmod 700 on it`)
  if (mode & 0o077 && !isReadOnly()) fs.chmodSync(folder, 0o700)
}
