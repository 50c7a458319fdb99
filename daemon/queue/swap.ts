import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { errorCode, MemdError } from '../support/errors.js'
import { readIfPresent } from '../support/files.js'
import { digest } from '../support/hash.js'

interface Content {
  size: number
  digest: string
}

/**
 * One file's part in a transaction. The new content waits beside it as `staged`, and the old file stays linked as
 * `kept` until the end. So which of the two exist tells how far a killed process came, and text that
 * somebody appends to the old file meanwhile can still be read.
 */
export interface Swap {
  file: string
  staged: string
  kept: string
  /** Missing where the file is created, or deleted. */
  before?: Content
  after?: Content
}

export function describeSwap(file: string, before: Buffer | undefined, after: Buffer | undefined): Swap {
  const stem = path.join(path.dirname(file), `.memd-${randomBytes(6).toString('hex')}`)
  const describe = (bytes: Buffer | undefined): Content | undefined => bytes && { size: bytes.length, digest: digest(bytes) }
  return { file, staged: `${stem}-new.tmp`, kept: `${stem}-old.tmp`, before: describe(before), after: describe(after) }
}

export function stage({ file, staged }: Swap, bytes: Buffer, mode: number): void {
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(staged, bytes, { flag: 'wx', mode: 0o600, flush: true })
  const owner = fs.statSync(file, { throwIfNoEntry: false })
  if (owner) handOver(staged, owner)
  fs.chmodSync(staged, mode)
}

/** Only root may give a file away, but anyone may give it to a group of their own, through which others may reach it. */
function handOver(file: string, { uid, gid }: fs.Stats): void {
  if (process.getuid?.() === 0) fs.chownSync(file, uid, gid)
  else if (process.getgroups?.().includes(gid) && fs.statSync(file).gid !== gid) fs.chownSync(file, -1, gid)
}

export function isSwapped({ staged, kept }: Swap): boolean {
  return fs.existsSync(kept) && !fs.existsSync(staged)
}

/** A created file is in place one step before its swap counts as done. */
export function hasBegun(swap: Swap): boolean {
  return isSwapped(swap) || (fs.statSync(swap.staged, { throwIfNoEntry: false })?.nlink ?? 1) > 1
}

/** Throws, with the file untouched, if it has changed other than by growing at its end. */
export function swapIn(swap: Swap): void {
  const { file, staged, kept, before, after } = swap
  if (!before) return create(swap)
  if (after) fs.accessSync(staged)
  fs.rmSync(kept, { force: true })
  const grown = appendedTo(readIfPresent(file), before)
  if (!grown || (!after && grown.length > 0)) throw changedMeanwhile(file)
  if (!after) return fs.renameSync(file, kept)
  linkOrCopy(file, kept)
  fs.renameSync(staged, file)
}

/** Unlike a rename, a link fails if somebody has made the file meanwhile. */
function create(swap: Swap): void {
  const { file, staged, kept } = swap
  try {
    if (!hasBegun(swap)) linkOrCopy(staged, file)
  } catch (error) {
    throw errorCode(error) === 'EEXIST' ? changedMeanwhile(file) : error
  }
  fs.renameSync(staged, kept)
}

/** Throws if a writer that had the old file open has rewritten it since the swap. */
export function assertOnlyAppended({ file, kept, before }: Swap): void {
  if (before && !appendedTo(readIfPresent(kept), before)) throw changedMeanwhile(file)
}

/** Carries over what was appended to the old file, and lets go of it. A deleted file that was added to comes back whole. */
export function settle({ file, kept, before, after }: Swap): void {
  const old = readIfPresent(kept)
  if (old && before && old.length > before.size) appendOnce(file, after ? old.subarray(before.size) : old, after?.size ?? 0)
  fs.rmSync(kept, { force: true })
}

/** Puts the old file back, with what was appended to the new one. False, with the file untouched, if it has been edited since. */
export function swapBack({ file, kept, before, after }: Swap): boolean {
  const current = fs.existsSync(file) ? fs.openSync(file, 'r') : undefined
  try {
    const bytes = current === undefined ? undefined : fs.readFileSync(current)
    const grown = after ? appendedTo(bytes, after) : (bytes ?? Buffer.alloc(0))
    if (!grown || (!before && grown.length > 0)) return false
    if (before) {
      appendOnce(kept, grown, before.size)
      fs.renameSync(kept, file)
    } else for (const leftover of [file, kept]) fs.rmSync(leftover, { force: true })
    // Reading goes on from where it stopped.
    const late = current === undefined ? undefined : fs.readFileSync(current)
    if (late?.length) fs.appendFileSync(file, late)
    return true
  } finally {
    if (current !== undefined) fs.closeSync(current)
  }
}

/** What follows `content` in `bytes`; undefined if they do not start with it. */
function appendedTo(bytes: Buffer | undefined, content: Content): Buffer | undefined {
  return bytes && digest(bytes.subarray(0, content.size)) === content.digest ? bytes.subarray(content.size) : undefined
}

/** A recovery may repeat a step that the killed process had taken. */
function appendOnce(file: string, bytes: Buffer, searchFrom: number): void {
  if (bytes.length > 0 && !readIfPresent(file)?.includes(bytes, searchFrom)) fs.appendFileSync(file, bytes, { flush: true })
}

function linkOrCopy(file: string, name: string): void {
  try {
    fs.linkSync(file, name)
  } catch (error) {
    // FAT and some network file systems have no hard links.
    if (!['EPERM', 'ENOTSUP', 'ENOSYS'].includes(errorCode(error) ?? '')) throw error
    fs.copyFileSync(file, name, fs.constants.COPYFILE_EXCL)
  }
}

function changedMeanwhile(file: string): MemdError {
  return new MemdError(`${file} was edited while memd was writing it`)
}
