import type { Stats } from 'node:fs'
import { cached } from '../../support/collections.js'
import { digest } from '../../support/hash.js'
import { Recent } from '../../support/recent.js'
import { decodeText } from '../../support/encoding.js'
import { MAX_FILE_BYTES } from '../../support/text.js'
import { ObjectReader } from './object-reader.js'
import type { BlobId } from './blob-id.js'

const FEWEST_IN_BULK = 50

/** The files that git has stored. Their text is kept until `clear`. */
export class Blobs {
  /** The latest text of each file that was asked for, in git and on the disk. These outlast `clear`. */
  readonly #current = new Recent<string, string>(8 << 20)
  readonly #digests = new Recent<string, string>(4 << 20)
  readonly #texts = new Map<BlobId, Promise<string | undefined>>()
  readonly #reader: ObjectReader
  /** Bulk reads have their own process, so that single ones do not wait behind them. */
  readonly #bulkReader: ObjectReader

  constructor(root: string, onFailure: (complaint: string) => void) {
    this.#reader = new ObjectReader(root, onFailure)
    this.#bulkReader = new ObjectReader(root, onFailure)
  }

  /** For today's files, which are asked for again and again. Throws an error that names the cause. */
  async strictText(file: string, blobId: BlobId): Promise<string> {
    const known = this.#current.peek(`git ${file}`, blobId)
    if (known !== undefined) return known
    const bytes = await this.#reader.read(blobId)
    if (!bytes) throw new Error('not in this clone')
    return this.#current.obtain(`git ${file}`, () => textOf(bytes), bytes.length, blobId)
  }

  textOnDisk(file: string, { ino, size, ctimeMs }: Stats, read: () => string): string {
    return this.#current.obtain(`disk ${file}`, read, size, `${ino} ${size} ${ctimeMs}`)
  }

  /** Spares hashing the text that `key` stood for last time. */
  digestOf(key: string, text: string): string {
    return this.#digests.obtain(key, () => digest(text), text.length, text)
  }

  text(blobId: BlobId): Promise<string | undefined> {
    return cached(this.#texts, blobId, async () => {
      const bytes = await this.#reader.read(blobId)
      try {
        return bytes && textOf(bytes)
      } catch {
        return undefined
      }
    })
  }

  /** Streams them past `visit`, keeping none. */
  each<T>(items: T[], blobIdOf: (item: T) => BlobId, visit: (item: T, bytes: Buffer) => void): Promise<void> {
    const reader = items.length < FEWEST_IN_BULK ? this.#reader : this.#bulkReader
    let left = items.length
    return new Promise(resolve => {
      if (left === 0) resolve()
      for (const item of items) {
        reader.request(blobIdOf(item), bytes => {
          if (bytes) visit(item, bytes)
          if (--left === 0) resolve()
        })
      }
    })
  }

  clear(): void {
    this.#texts.clear()
  }
}

export function textOf(bytes: Buffer): string {
  if (bytes.length > MAX_FILE_BYTES) throw new Error('larger than 2 MB')
  return decodeText(bytes)
}
