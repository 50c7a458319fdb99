import type { BlobId } from '../git/blob-id.js'
import type { Scanner, Usage } from './scanner.js'
import { emptyFilterFor, type WordFilter } from './word-filter.js'

/** Checks ask for names in rounds, each led by the answers to the last. A version that was scanned once is read again only if it may have one. */
export class BlobSearch {
  readonly #filters = new Map<BlobId, WordFilter>()

  mayFind(scanner: Scanner, blobId: BlobId): boolean {
    const filter = this.#filters.get(blobId)
    return !filter || scanner.mayFindIn(filter)
  }

  scan(scanner: Scanner, blobId: BlobId, bytes: Buffer): Map<string, Usage> {
    const filter = emptyFilterFor(bytes.length)
    this.#filters.set(blobId, filter)
    return scanner.scan(bytes, filter)
  }

  clear(): void {
    this.#filters.clear()
  }
}
