import fs from 'node:fs'
import path from 'node:path'
import type { Paths } from '../../config/paths.js'
import type { LoadTrigger } from '../../daemon/model/source.js'
import { readCache, writeCache } from '../../daemon/support/cache-file.js'
import { DAY_MS } from '../../daemon/support/dates.js'
import { errorCode } from '../../daemon/support/errors.js'
import { digest } from '../../daemon/support/hash.js'

const KEEP_MS = 30 * DAY_MS

/** A set, as a folder of empty files: hooks of parallel tool calls then need no lock. */
class Marks {
  constructor(private readonly folder: string) {}

  has(mark: string): boolean {
    return fs.existsSync(path.join(this.folder, digest(mark)))
  }

  /** True for the one caller that sets it first. */
  set(mark: string): boolean {
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    try {
      fs.writeFileSync(path.join(this.folder, digest(mark)), '', { flag: 'wx' })
      return true
    } catch (error) {
      if (errorCode(error) === 'EEXIST') return false
      throw error
    }
  }

  clear(): void {
    fs.rmSync(this.folder, { recursive: true, force: true })
  }
}

/** What the hooks of one conversation remember. */
export class Conversation {
  /** The lines and states of the repository that were seen, and how much of the limit is spent. */
  readonly marks: Marks
  /** The lines that the model has heard of since its context was last begun. */
  readonly told: Marks
  readonly #folder: string

  constructor(paths: Paths, id: string) {
    this.#folder = path.join(paths.stateDir, 'conversations', digest(id))
    this.marks = new Marks(this.#folder)
    this.told = new Marks(path.join(this.#folder, 'told'))
  }

  /** What would load a false line of which the model has not heard. Undefined before the first check of that checkout. */
  waiting(checkout: string): LoadTrigger[] | undefined {
    return readCache<LoadTrigger[]>(this.#waitingFile(checkout))
  }

  keepWaiting(checkout: string, triggers: LoadTrigger[]): void {
    writeCache(this.#waitingFile(checkout), triggers)
  }

  forgetOldOnes(): void {
    const all = path.dirname(this.#folder)
    for (const folder of fs.readdirSync(all).map(name => path.join(all, name))) {
      const changed = fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity
      if (folder !== this.#folder && Date.now() - changed > KEEP_MS) fs.rmSync(folder, { recursive: true, force: true })
    }
  }

  #waitingFile(checkout: string): string {
    return path.join(this.#folder, `waiting-${digest(checkout)}`)
  }
}
