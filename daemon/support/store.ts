import fs from 'node:fs'
import path from 'node:path'
import { isRecord } from './collections.js'
import { MemdError } from './errors.js'
import { readIfPresent, writeAtomically } from './files.js'

/** The format of one stored JSON file, which is written as `{ "version": n, …data }`. */
export interface StoreFormat<T extends object> {
  version: number
  empty(): T
  isValid(data: Record<string, unknown>): boolean
}

/** Never waits for a lock. A corrupt file is set aside as `<name>.corrupt-<time>` and reads as empty. */
export function readStore<T extends object>(file: string, format: StoreFormat<T>): T {
  const bytes = readIfPresent(file)
  if (!bytes) return format.empty()
  const { version, ...data } = parseObject(bytes)
  if (typeof version === 'number' && version > format.version) {
    throw new MemdError(`${file} was written by a newer memd (format ${version}); upgrade memd`)
  }
  if (version === format.version && format.isValid(data)) return data as T
  try {
    fs.renameSync(file, `${file}.corrupt-${Date.now()}`)
  } catch {
    // Another reader has set it aside already.
  }
  return format.empty()
}

export function writeStore<T extends object>(file: string, format: StoreFormat<T>, data: T): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
  writeAtomically(file, `${JSON.stringify({ version: format.version, ...data })}\n`)
}

/** Reads, changes and writes under the file's lock. */
export async function updateStore<T extends object>(file: string, format: StoreFormat<T>, change: (data: T) => T): Promise<T> {
  const { withLock } = await import('./lock.js')
  return withLock(file, lock => {
    const data = change(readStore(file, format))
    lock.assertHeld()
    writeStore(file, format, data)
    return data
  })
}

function parseObject(bytes: Buffer): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(bytes.toString())
    return isRecord(value) ? value : {}
  } catch {
    return {}
  }
}
