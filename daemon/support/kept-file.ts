import { readCache, writeCache } from './cache-file.js'

// A command saves once. The daemon has it all in memory, and need not write it after every edit.
const SAVE_INTERVAL_MS = 60_000

/** A cache whose latest content a long-lived process has in memory. */
export class KeptFile<Stored> {
  #savedAt = -Infinity

  constructor(private readonly file: string) {}

  read(): Stored | undefined {
    return readCache<Stored>(this.file)
  }

  /** Returns false, and writes nothing, if the last write was a moment ago. */
  offer(content: () => Stored): boolean {
    if (performance.now() - this.#savedAt < SAVE_INTERVAL_MS) return false
    this.#savedAt = performance.now()
    writeCache(this.file, content())
    return true
  }
}
