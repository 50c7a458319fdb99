import { cached } from '../support/collections.js'
import { foldersUpFrom } from '../support/repo-path.js'
import type { Changes } from './change-set.js'
import { invalidatedBy, isAboutThePast } from './queries.js'
import type { ReadSet } from './read-set.js'

/** Which reads differ between a work tree and the same with other text in a document. */
export class OverlayEffect {
  readonly #invalidates: (key: string) => boolean
  readonly #known = new WeakMap<ReadSet, boolean>()

  private constructor(changes: Changes) {
    this.#invalidates = invalidatedBy({ ...changes, names: new Set() })
  }

  /** Of writing the file at all: it may be new, and git now reports it as changed. */
  static ofWriting(path: string, exists: (path: string) => boolean): OverlayEffect {
    const added = foldersUpFrom(path).filter(one => !exists(one))
    return new OverlayEffect({ cameOrWent: added, edited: [path], isOnDisk: true })
  }

  /** Of giving other text to a file that has been written. */
  static ofRewriting(path: string): OverlayEffect {
    return new OverlayEffect({ cameOrWent: [], edited: [path] })
  }

  /** Writing a file moves no commit and no branch. */
  changes(key: string): boolean {
    return !isAboutThePast(key) && !key.startsWith('branchMerged ') && this.#invalidates(key)
  }

  /** The computation that made these reads must have ended. */
  changesAnyOf(reads: ReadSet): boolean {
    return cached(
      this.#known,
      reads,
      () => [...reads.keys].some(key => this.changes(key)) || [...reads.shared].some(inner => this.changesAnyOf(inner)),
    )
  }
}
