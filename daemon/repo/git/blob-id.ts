import type { EntryKind } from '../types.js'

/**
 * Names one version of one file in 16 characters: a letter for its kind, then 15 hex digits. With a lower-case letter
 * these abbreviate a git object; with a capital they are a hash of the state of a file that git has not stored.
 */
export type BlobId = string

export const BLOB_ID_LENGTH = 16

export function blobIdOf(mode: string, objectId: string): BlobId {
  return (mode === '120000' ? 'l' : mode === '160000' ? 's' : 'f') + objectId.slice(0, BLOB_ID_LENGTH - 1)
}

export function unstoredBlobId(kind: Exclude<EntryKind, 'dir'>, state: string): BlobId {
  return kind.charAt(0).toUpperCase() + state.slice(0, BLOB_ID_LENGTH - 1)
}

export function kindOf(blobId: BlobId): EntryKind {
  const letter = blobId.charAt(0)
  return letter === 'f' || letter === 'F' ? 'file' : letter === 'l' || letter === 'L' ? 'link' : 'submodule'
}

export function isStored(blobId: BlobId): boolean {
  return blobId.charAt(0) >= 'a'
}
