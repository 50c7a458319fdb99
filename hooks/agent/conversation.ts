import fs from 'node:fs'
import path from 'node:path'
import type { Paths } from '../../config/paths.js'
import { DAY_MS } from '../../daemon/support/dates.js'
import { errorCode } from '../../daemon/support/errors.js'
import { digest } from '../../daemon/support/hash.js'

const KEEP_MS = 30 * DAY_MS

/** What one conversation has been told, as a folder of empty files: hooks of parallel tool calls then need no lock. */
export class Conversation {
  readonly #folder: string

  constructor(paths: Paths, id: string) {
    this.#folder = path.join(paths.stateDir, 'conversations', digest(id))
  }

  has(mark: string): boolean {
    return fs.existsSync(path.join(this.#folder, digest(mark)))
  }

  /** True for the one caller that sets it first. */
  set(mark: string): boolean {
    fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    try {
      fs.writeFileSync(path.join(this.#folder, digest(mark)), '', { flag: 'wx' })
      return true
    } catch (error) {
      if (errorCode(error) === 'EEXIST') return false
      throw error
    }
  }

  forgetOldOnes(): void {
    const all = path.dirname(this.#folder)
    for (const folder of fs.readdirSync(all).map(name => path.join(all, name))) {
      const changed = fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity
      if (folder !== this.#folder && Date.now() - changed > KEEP_MS) fs.rmSync(folder, { recursive: true, force: true })
    }
  }
}
