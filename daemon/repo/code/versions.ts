import fs from 'node:fs'
import path from 'node:path'
import { type BlobId, isStored } from '../git/blob-id.js'
import type { Blobs } from '../git/blobs.js'
import { MAX_SCANNED_BYTES } from './scanner.js'

/** One version of a file, and where to get it. */
export interface Version {
  blobId: BlobId
  /** The file in the work tree, which is quicker to read than git's copy. */
  onDisk?: string
  /** A file that changed after this is no longer the version that its blob id names. */
  unchangedSince?: number
}

let buffer: Buffer | undefined

/** Streams them past `visit`, whose bytes are valid only during the call. */
export async function eachVersion<T extends Version>(
  { root, blobs }: { root: string; blobs: Blobs },
  versions: T[],
  visit: (version: T, bytes: Buffer) => void,
): Promise<void> {
  const inGit: T[] = []
  for (const version of versions) {
    const bytes = version.onDisk === undefined ? undefined : startOf(root + path.sep + version.onDisk, version.unchangedSince)
    if (bytes) visit(version, bytes)
    else if (isStored(version.blobId)) inGit.push(version)
  }
  await blobs.each(inGit, ({ blobId }) => blobId, visit)
}

function startOf(file: string, unchangedSince = Infinity): Buffer | undefined {
  buffer ??= Buffer.allocUnsafe(MAX_SCANNED_BYTES + 1)
  let descriptor: number | undefined
  try {
    descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | fs.constants.O_NOFOLLOW)
    const length = fs.readSync(descriptor, buffer, 0, buffer.length, 0)
    return fs.fstatSync(descriptor).ctimeMs < unchangedSince ? buffer.subarray(0, length) : undefined
  } catch {
    return undefined
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor)
  }
}
