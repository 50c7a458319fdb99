import { EventEmitter } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { type FSWatcher, watch } from 'chokidar'
import { errorCode } from '../support/errors.js'

/** Emits `overflow` when the system's event queue, which all watchers share, may have dropped events without a word. */
export const eventQueue = new EventEmitter<{ overflow: [] }>()

/** A quarter of inotify's default queue. Node drains the queue in one turn of the event loop, so a full one shows as a burst. */
const SUSPICIOUS_BURST = 4096
const FOLDERS_AT_ONCE = 32
const OUT_OF_WATCHES = ['ENOSPC', 'EMFILE', 'ENFILE']

let burst = 0
function countEvent(): void {
  if (burst++ > 0) return
  setImmediate(() => {
    if (burst >= SUSPICIOUS_BURST) eventQueue.emit('overflow')
    burst = 0
  })
}

/** Watches the entries directly in a changing set of folders. One chokidar watcher each keeps a change of the set cheap. */
export class FolderWatcher {
  readonly #watchers = new Map<string, { identity: string; watcher: FSWatcher }>()
  readonly #onChange: (file: string) => void
  #starved = false

  constructor(onChange: (file: string) => void) {
    this.#onChange = onChange
  }

  /** The system refused a watch at the last attempt. */
  get starved(): boolean {
    return this.#starved
  }

  /** Most important first; folders that do not exist are left out. Returns whether it began to watch any. */
  async watchOnly(folders: string[]): Promise<boolean> {
    const wanted = new Map(folders.map(folder => [folder, identityOf(folder)]))
    for (const [folder, { identity }] of this.#watchers) if (wanted.get(folder) !== identity) await this.#drop(folder)
    const before = this.#watchers.size
    this.#starved = false
    const missing = [...wanted].flatMap(([folder, identity]) => (identity && !this.#watchers.has(folder) ? [{ folder, identity }] : []))
    while (missing.length > 0 && !this.#starved)
      await Promise.all(missing.splice(0, FOLDERS_AT_ONCE).map(({ folder, identity }) => this.#add(folder, identity)))
    return this.#watchers.size > before
  }

  async #add(folder: string, identity: string): Promise<void> {
    // The folder's own events name the entry. To track each entry as well would take most of the idle daemon's memory.
    const watcher = watch(folder, {
      ignored: entry => entry !== folder,
      depth: 0,
      ignoreInitial: true,
      followSymlinks: false,
      atomic: false,
      ignorePermissionErrors: true,
    })
    this.#watchers.set(folder, { identity, watcher })
    watcher.on('raw', countEvent).on('raw', (_event, name) => this.#onChange(path.resolve(folder, name ?? '')))
    let isRefused = false
    watcher.on('error', error => (isRefused ||= OUT_OF_WATCHES.includes(errorCode(error) ?? '')))
    await new Promise<void>(resolve => watcher.once('ready', resolve))
    this.#starved ||= isRefused
    if (isRefused) await this.#drop(folder)
  }

  async #drop(folder: string): Promise<void> {
    await this.#watchers.get(folder)?.watcher.close()
    this.#watchers.delete(folder)
  }
}

/** A folder that was deleted and made again needs a new watch. */
function identityOf(folder: string): string | undefined {
  try {
    const stat = fs.statSync(folder)
    return stat.isDirectory() ? `${stat.ino}:${stat.birthtimeMs}` : undefined
  } catch {
    return undefined
  }
}
