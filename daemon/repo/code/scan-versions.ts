import { setImmediate } from 'node:timers/promises'
import type { BlobId } from '../git/blob-id.js'
import type { Scanner, Usage } from './scanner.js'
import { eachVersion, type Version } from './versions.js'
import { filterLengthFor } from './word-filter.js'

export interface Scanned {
  /** How the names stand in each version that has one. */
  found: Map<BlobId, Map<string, Usage>>
  /** The word filters of all that were read, end to end, since many small arrays are slow to make and to pass between threads. */
  filters: Int32Array
  filterLengths: Map<BlobId, number>
}

/** Work that two threads can share. Each takes the next portion when it is free, so the less busy one does more. */
export interface ScanJob {
  versions: Version[]
  /** Its one number is the start of the next portion. */
  next: Int32Array
}

const PORTION = 150

export function scanJobOf(versions: Version[]): ScanJob {
  return { versions, next: new Int32Array(new SharedArrayBuffer(4)) }
}

export async function scanVersions(
  source: Parameters<typeof eachVersion>[0],
  scanner: Scanner,
  { versions, next }: ScanJob,
): Promise<Scanned> {
  const [found, filterLengths] = [new Map<BlobId, Map<string, Usage>>(), new Map<BlobId, number>()]
  let [filters, used] = [new Int32Array(0), 0]
  const scan = ({ blobId }: Version, bytes: Buffer): void => {
    const length = filterLengthFor(bytes.length)
    if (used + length > filters.length) {
      const larger = new Int32Array(2 * (used + length))
      larger.set(filters)
      filters = larger
    }
    const usages = scanner.scan(bytes, filters.subarray(used, (used += length)))
    filterLengths.set(blobId, length)
    if (usages.size > 0) found.set(blobId, usages)
  }
  const work = async (): Promise<void> => {
    for (let start; (start = Atomics.add(next, 0, PORTION)) < versions.length;) {
      await eachVersion(source, versions.slice(start, start + PORTION), scan)
      await setImmediate()
    }
  }
  // With two portions asked for at a time, git need not wait while one is scanned.
  await Promise.all([work(), work()])
  return { found, filters: filters.slice(0, used), filterLengths }
}
