import type { TextResult } from '../api/editor/checker.js'
import { placeOf } from '../api/editor/place.js'
import type { Host } from '../api/host.js'
import { cached } from '../support/collections.js'
import { EditorMonitor, type WatchedText } from './editor-monitor.js'

/** A file that is open in the editor. */
export interface OpenFile {
  edit(text: string): void
  /** The result for its present text, once there is one. */
  result(): Promise<TextResult>
  close(): Promise<void>
}

/** The files that one editor has open, in any number of worktrees. */
export class EditorSession {
  readonly #monitors = new Map<string, EditorMonitor>()

  /** `folders` are the ones that the editor has opened, and count only outside git. */
  constructor(
    private readonly host: Host,
    private readonly folders: string[],
  ) {}

  /** `onResult` is called for each check that the text has not outrun. Undefined for a file that can be no project's memory. */
  async open(file: string, currentText: () => string, onResult: (result: TextResult) => void): Promise<OpenFile | undefined> {
    const place = await placeOf(file, this.folders, this.host.paths)
    if (!place) return undefined
    const monitor = cached(this.#monitors, place.root, () => new EditorMonitor(place.root, this.host))
    let latest: TextResult | undefined
    const watched: WatchedText = {
      path: place.path,
      text: currentText(),
      onChecked(result, text) {
        if (text === currentText() && monitor.texts.has(watched)) onResult((latest = result))
      },
    }
    monitor.texts.add(watched)
    monitor.diskChanged()
    return {
      edit(text) {
        watched.text = text
        latest = undefined
        monitor.textChanged()
      },
      async result() {
        await monitor.settled()
        return latest ?? {}
      },
      close: () => this.#close(monitor, watched),
    }
  }

  /** A save may be of code in a folder that is not watched. */
  diskChanged(): void {
    for (const monitor of this.#monitors.values()) monitor.diskChanged()
  }

  async #close(monitor: EditorMonitor, watched: WatchedText): Promise<void> {
    monitor.texts.delete(watched)
    if (monitor.texts.size > 0) return monitor.textChanged()
    this.#monitors.delete(monitor.root)
    // The last worktree keeps its caches, since some editors close one file before they open the next.
    this.host.forget(root => root !== monitor.root && !this.#monitors.has(root))
    await monitor.close()
  }
}
