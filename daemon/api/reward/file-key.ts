import type { Document } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import { cached } from '../../support/collections.js'
import { digest } from '../../support/hash.js'

const digests = new WeakMap<Document, string>()

/** Equal for files with the same text that are loaded in the same way. */
export function keyOf(files: MemoryFile[]): string {
  return JSON.stringify(files.map(({ document, ...traits }) => [traits, cached(digests, document, () => digest(document.text))]))
}
