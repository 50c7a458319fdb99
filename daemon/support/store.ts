import fs from 'node:fs'
import path from 'node:path'
import { isRecord } from './collections.js'
import { MemdError } from './errors.js'
import { readIfPresent, writeAtomically } from './files.js'
import { isReadOnly } from './read-only.js'

/** The format of one stored JSON file, which is written as `{ "version": n, …data }`. */
export interface StoreFormat<T extends object> {
  version: number
  empty(): T
  isValid(data: Record<string, unknown>): boolean
  /** By version: what turns its data into that of the next. Every version before the current one needs an entry. */
  migrations?: Record<number, (data: Record<string, unknown>) => Record<string, unknown>>
}

/**
 * Never waits for a lock. An older format is migrated in memory, and on the disk at the next write.
 * A corrupt file is set aside as `<name>.corrupt-<time>` and reads as empty.
 */
export function readStore<T extends object>(file: string, format: StoreFormat<T>): T {
  const bytes = readIfPresent(file)
  if (!bytes) return format.empty()
  const { version, ...data } = parseObject(bytes)
  if (typeof version === 'number' && version > format.version) {
    throw new MemdError(`${file} was written by a newer memd (format ${version}); upgrade memd`)
  }
  const current = typeof version === 'number' ? migrated(file, data, version, format) : undefined
  if (current && format.isValid(current)) return current as T
  try {
    if (!isReadOnly()) fs.renameSync(file, `${file}.corrupt-${Date.now()}`)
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

/** Undefined for data that was not sound in its own format. */
function migrated(file: string, data: Record<string, unknown>, version: number, format: StoreFormat<object>): typeof data | undefined {
  if (version === format.version) return data
  if (!Number.isInteger(version) || version < 1) return undefined
  const migrate = format.migrations?.[version]
  if (!migrate) throw new MemdError(`${file} has format ${version}, which this memd cannot migrate; it was left as it is`)
  let next: Record<string, unknown>
  try {
    next = migrate(data)
  } catch {
    return undefined
  }
  return migrated(file, next, version + 1, format)
}

function parseObject(bytes: Buffer): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(bytes.toString())
    return isRecord(value) ? value : {}
  } catch {
    return {}
  }
}
