import { installedAt } from '../support/installation.js'

/** An upgrade or a rebuild leaves a gap with no files, which must not pass for an uninstall. */
const REMOVED_AFTER_MS = 120_000

/** Notices that the files of this memd were replaced. The bundle loads chunks late, so the old process cannot go on for long. */
export class UpgradeWatch {
  readonly installedAt = installedAt()
  #lastSeen = this.installedAt
  #lastSeenSince = performance.now()

  /** Reports new files only once they are the same as at the previous call, when the installer has finished. */
  check(): 'upgraded' | 'removed' | undefined {
    const seen = installedAt()
    if (seen !== this.#lastSeen) {
      this.#lastSeen = seen
      this.#lastSeenSince = performance.now()
      return undefined
    }
    if (seen === undefined) return performance.now() - this.#lastSeenSince > REMOVED_AFTER_MS ? 'removed' : undefined
    return seen === this.installedAt ? undefined : 'upgraded'
  }
}
