import { MemdError } from '../support/errors.js'
import { MAX_FILE_BYTES } from '../support/text.js'
import { OverlayEffect } from './overlay-effect.js'
import type { RecordingSnapshot } from './snapshot.js'

/**
 * Shows a work tree as it would be with one text after another at a path. All those snapshots share
 * what does not depend on the text, and with the work tree itself what does not depend on the file.
 */
export class FileOverlay {
  readonly #effect: OverlayEffect

  private constructor(
    readonly path: string,
    private readonly isIgnored: boolean,
    private readonly written: RecordingSnapshot,
  ) {
    this.#effect = OverlayEffect.ofRewriting(path)
  }

  /** `path` must be free of links. */
  static async on(worktree: RecordingSnapshot, path: string): Promise<FileOverlay> {
    const files = worktree.fork()
    const isIgnored = !files.kind(path) && (await files.ignored(path))
    const effect = OverlayEffect.ofWriting(path, one => files.kind(one) !== undefined)
    return new FileOverlay(path, isIgnored, worktree.withFile({ path, text: '', isIgnored }, effect))
  }

  with(text: string): RecordingSnapshot {
    return this.written.withFile({ path: this.path, text, isIgnored: this.isIgnored }, this.#effect)
  }

  age(): void {
    this.written.age()
  }
}

/** What reading the text back from a file would give. Throws where that would fail. */
export function asIfRead(text: string): string {
  const bytes = Buffer.from(text)
  if (bytes.length > MAX_FILE_BYTES) throw new MemdError('the text is larger than 2 MB')
  if (bytes.includes(0)) throw new MemdError('the text has a NUL in it, so it is binary data')
  return bytes.toString().replace(/^\uFEFF/, '')
}
