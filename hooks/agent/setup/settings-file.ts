import fs from 'node:fs'
import path from 'node:path'
import { displayPath, type Paths, relativeInside } from '../../../config/paths.js'
import { decodeText, withText } from '../../../daemon/support/encoding.js'
import { errorCode, MemdError, messageOf } from '../../../daemon/support/errors.js'
import { readIfPresent, writeAtomically, writeObstacle } from '../../../daemon/support/files.js'

/** One of an agent's files, edited in memory until `save`. Every failure names the file. */
export class SettingsFile {
  /** As shown to the user. */
  readonly shown: string
  readonly exists: boolean
  /** It is often a link into a dotfiles repository, and stays one. */
  readonly #real: string
  readonly #original: Buffer
  #bytes: Buffer

  /** With `root`, it is a repository's file, and may not lead out of it. */
  constructor(
    readonly name: string,
    paths: Paths,
    private readonly root?: string,
  ) {
    this.shown = displayPath(name, root, paths)
    this.#real = this.attempt(() => realPathOf(name))
    const bytes = this.attempt(() => {
      if (root && relativeInside(root, this.#real) === undefined) throw new Error('it lies behind a link that leads out of the repository')
      return readIfPresent(this.#real)
    })
    this.exists = bytes !== undefined
    this.#original = this.#bytes = bytes ?? Buffer.alloc(0)
  }

  get text(): string {
    return this.attempt(() => decodeText(this.#bytes))
  }

  get isChanged(): boolean {
    return !this.#bytes.equals(this.#original)
  }

  /** Returns whether that changed it. Throws now if it could not be saved, so that no other file is left half installed. */
  edit(change: (text: string) => string): boolean {
    const { text } = this
    return this.attempt(() => {
      const edited = change(text)
      if (edited === text) return false
      const obstacle = writeObstacle(this.#real)
      if (obstacle) throw new Error(`it ${obstacle}`)
      this.#bytes = withText(this.#bytes, edited)
      return true
    })
  }

  /** The topmost folder that saving would make. */
  missingFolder(): string | undefined {
    let missing: string | undefined
    for (let folder = path.dirname(this.name); !fs.existsSync(folder); folder = path.dirname(folder)) missing = folder
    return missing
  }

  save(): void {
    if (!this.isChanged) return
    this.attempt(() => {
      // A running agent rewrites its own files.
      if (!(readIfPresent(this.#real) ?? Buffer.alloc(0)).equals(this.#original)) throw new Error('another program is changing it')
      fs.mkdirSync(path.dirname(this.#real), { recursive: true })
      const newMode = this.root ? 0o666 & ~process.umask() : 0o600
      writeAtomically(this.#real, this.#bytes, { mode: this.exists ? fs.statSync(this.#real).mode & 0o777 : newMode })
    })
  }

  attempt<T>(work: () => T): T {
    try {
      return work()
    } catch (error) {
      const cause = errorCode(error) ? `cannot be changed (${errorCode(error)})` : messageOf(error)
      throw new MemdError(`${this.shown}: ${cause}; it was left as it is, so mend it and run this again`)
    }
  }
}

/** Also for a file that does not exist yet. Throws for a broken link. */
function realPathOf(file: string): string {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) return path.join(realPathOf(path.dirname(file)), path.basename(file))
  if (!fs.existsSync(file)) throw new Error('it lies behind a broken link')
  return fs.realpathSync(file)
}
