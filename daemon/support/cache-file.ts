import fs from 'node:fs'
import path from 'node:path'
import { BUILD } from '../../config/version.js'
import { writeAtomically } from './files.js'
import { isReadOnly } from './read-only.js'

/** Rebuildable state. Another build's cache, or a damaged one, reads as none. */
export function readCache<T>(file: string): T | undefined {
  try {
    const stored = JSON.parse(fs.readFileSync(file, 'utf8')) as { version: string; data: T }
    return stored.version === BUILD ? stored.data : undefined
  } catch {
    return undefined
  }
}

export function writeCache(file: string, data: unknown): void {
  if (isReadOnly()) return
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
    writeAtomically(file, JSON.stringify({ version: BUILD, data }), { flush: false })
  } catch {
    // A full or read-only disk only makes the next run slower.
  }
}
