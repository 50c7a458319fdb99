import fs from 'node:fs'
import path from 'node:path'
import { relativeInside } from '../../config/paths.js'
import { decodeText } from '../support/encoding.js'
import { compileIgnore } from '../support/glob.js'
import { digest } from '../support/hash.js'
import { childOf } from '../support/repo-path.js'
import { MAX_FILE_BYTES } from '../support/text.js'
import { type BlobId, unstoredBlobId } from './git/blob-id.js'

const MAX_WALKED_FILES = 50_000
/** File times come from a coarser clock than Date.now(): on some file systems it ticks every two seconds. */
export const CLOCK_SLACK_MS = 2000
const FINE_CLOCK_SLACK_MS = 30
const IF_PRESENT = { throwIfNoEntry: false } as const

export function statOf(root: string, file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(path.join(root, file), { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

/** Undefined for anything but a file or a link. */
export function blobIdOnDisk(root: string, file: string): BlobId | undefined {
  const stat = statOf(root, file)
  if (!stat?.isFile() && !stat?.isSymbolicLink()) return undefined
  return unstoredBlobId(stat.isFile() ? 'file' : 'link', digest(file, stat.size, stat.ino, stat.mtimeMs, stat.ctimeMs))
}

/**
 * Changes whenever the file does, or a name in the folder; 0 while there is none. Links are followed. Undefined if it
 * changed so near to `settledBy`, or later, that another change might leave the same stamp.
 */
export function stampOf(absolute: string, settledBy = Infinity): number | undefined {
  try {
    const changedAt = fs.statSync(absolute, IF_PRESENT)?.ctimeMs ?? 0
    return changedAt + (changedAt % 1000 === 0 ? CLOCK_SLACK_MS : FINE_CLOCK_SLACK_MS) < settledBy ? changedAt : undefined
  } catch {
    return 0
  }
}

/** A link gives its target's name, as in git. Nothing is read through a linked folder that leads out of `root`. */
export function bytesOnDisk(root: string, file: string, stat: fs.Stats): Buffer {
  const absolute = path.join(root, file)
  if (relativeInside(root, fs.realpathSync.native(path.dirname(absolute))) === undefined) throw new Error('outside the repository')
  if (stat.isSymbolicLink()) return Buffer.from(fs.readlinkSync(absolute))
  if (!stat.isFile()) throw new Error('not a regular file')
  if (stat.size > MAX_FILE_BYTES) throw new Error('larger than 2 MB')
  return fs.readFileSync(absolute)
}

/** Files and links, nearest first, without entering nested repositories, dependencies or what `skip` names. */
export function walk(root: string, start: string, skip: (path: string) => boolean = () => false): string[] {
  const files: string[] = []
  const folders = [start]
  for (const folder of folders) {
    const entries = entriesOf(path.join(root, folder))
    if (folder !== '' && entries.some(entry => entry.name === '.git')) continue
    for (const entry of entries) {
      const child = childOf(folder, entry.name)
      if (!entry.isDirectory()) files.push(child)
      else if (entry.name !== 'node_modules' && !skip(`${child}/`)) folders.push(child)
    }
    if (files.length + folders.length > MAX_WALKED_FILES) break
  }
  return files.sort()
}

/** For a folder without git: all its files, split by the top `.gitignore`. */
export function listFolder(root: string): { files: string[]; ignored: string[] } {
  const rules = compileIgnore(statOf(root, '.gitignore')?.isFile() ? decodeText(fs.readFileSync(path.join(root, '.gitignore'))) : '')
  const ignored: string[] = []
  const skip = (entry: string): boolean => rules.ignores(entry) && ignored.push(entry) > 0
  return { files: walk(root, '', skip).filter(file => !skip(file)), ignored }
}

export function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}
