import path from 'node:path'
import { REPO_CONFIG } from '../../config/defaults.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import { isEmpty, worktreeChanges } from '../engine/worktree-changes.js'
import type { Verification } from '../model/verification.js'
import { blobIdOnDisk } from '../repo/disk.js'
import type { Status } from '../repo/git/status.js'
import { digest } from '../support/hash.js'

/** An ignored file matters if an agent may load it: markdown, or an agent's dot-file or dot-folder. */
const MAYBE_MEMORY = /\.mdc?$|^\.(memd\.json|claude|cursor|agents?|\w*rules)$/i

/** Enough of a worktree's last verification to tell whether another is needed, without its caches. */
export class LastCheck {
  readonly head: string | undefined
  readonly #root: string
  readonly #memoryFiles: Set<string>
  readonly #ignored: Set<string>
  readonly #status: Status | undefined
  readonly #unseen: string
  #snapshot: RecordingSnapshot | undefined

  constructor(snapshot: RecordingSnapshot, { files }: Verification) {
    const { status } = snapshot
    this.head = snapshot.head
    this.#root = snapshot.root
    this.#snapshot = snapshot
    this.#memoryFiles = new Set(files.map(file => file.path))
    this.#ignored = new Set(status?.ignored.map(entry => entry.replace(/\/$/, '')))
    this.#status = status
    this.#unseen = this.#stateOfUnseen()
  }

  /** Lets go of the snapshot. Only files that were ignored at the time of the check are then known to be. */
  shrink(): void {
    this.#snapshot = undefined
  }

  isCurrent(status: Status): boolean {
    return this.#status !== undefined && isEmpty(worktreeChanges(this.#status, status)) && this.#stateOfUnseen() === this.#unseen
  }

  /** Whether a change to this repository path can change a verdict. */
  async isAffectedBy(file: string): Promise<boolean> {
    if (this.#memoryFiles.has(file) || MAYBE_MEMORY.test(path.basename(file))) return true
    const known = this.#snapshot?.fork()
    return known ? known.kind(file) !== undefined || !(await known.ignored(file)) : !this.#ignored.has(file)
  }

  /** Git does not say when an ignored file changes, so those that matter are looked at here. */
  #stateOfUnseen(): string {
    const unseen = [REPO_CONFIG, ...this.#memoryFiles, ...[...this.#ignored].filter(entry => MAYBE_MEMORY.test(path.basename(entry)))]
    return digest(JSON.stringify(unseen.map(file => blobIdOnDisk(this.#root, file))))
  }
}
