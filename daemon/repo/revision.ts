import { digest } from '../support/hash.js'
import { isWithin } from '../support/repo-path.js'
import { textOf } from './git/blobs.js'
import { bytesOnDisk, CLOCK_SLACK_MS, statOf } from './disk.js'
import type { CodeSource } from './code/identifiers.js'
import { eachVersion, type Version } from './code/versions.js'
import type { Status } from './git/status.js'
import type { Store } from './store.js'
import { isStored, unstoredBlobId } from './git/blob-id.js'
import type { Tree } from './tree.js'
import type { Change } from './types.js'

export interface WorktreeState extends Status {
  /** When git was asked. */
  takenAt: number
}

/** A file that is shown as if it were on the disk. */
export interface LaidFile {
  path: string
  text: string
  isIgnored: boolean
}

/** The content of the work tree or of one commit, with no record of who reads it. */
export class Revision implements CodeSource {
  /** The uncommitted changes. */
  readonly pending: Change[] = []

  constructor(
    readonly store: Store,
    readonly head: string | undefined,
    readonly headTree: Tree,
    readonly tree: Tree,
    readonly worktree?: WorktreeState,
    /** Files laid over the commit or the work tree. */
    private readonly overlay = new Map<string, string>(),
  ) {
    for (const [file, blobId] of worktree?.changes ?? []) {
      const existed = headTree.blobIds.has(file)
      if (existed || blobId) this.pending.push({ commit: -1, path: file, kind: !blobId ? 'deleted' : existed ? 'modified' : 'added' })
    }
  }

  /** The work tree as git would report it after the file was written. */
  withFile({ path: file, text, isIgnored }: LaidFile): Revision {
    const { store, head, headTree, tree } = this
    const state = this.worktree as WorktreeState
    const overlay = new Map([...this.overlay, [file, text]])
    if (isIgnored) return new Revision(store, head, headTree, tree, { ...state, ignored: [...state.ignored, file] }, overlay)
    const change = new Map([[file, unstoredBlobId('file', digest(text))]])
    const untracked = tree.blobIds.has(file) || headTree.blobIds.has(file) ? state.untracked : new Set([...state.untracked, file])
    const changes = new Map([...state.changes, ...change])
    return new Revision(store, head, headTree, tree.with(change), { ...state, changes, untracked }, overlay)
  }

  /** Whether a file is laid at this path, or below it. */
  hasLaid(entry: string): boolean {
    return [...this.overlay.keys()].some(file => isWithin(entry, file))
  }

  tracked(file: string): boolean {
    const isTracked = (one: string): boolean => this.tree.blobIds.has(one) && !(this.worktree?.untracked ?? this.overlay).has(one)
    return isTracked(file) || this.tree.paths.someUnder(file, isTracked)
  }

  ignoredOnDisk(file: string): boolean {
    return this.worktree?.ignored.some(entry => isWithin(entry.replace(/\/$/, ''), file)) ?? false
  }

  async text(file: string): Promise<string> {
    const laid = this.overlay.get(file)
    if (laid !== undefined) return laid
    const blobId = this.tree.blobIds.get(file)
    const onDisk = this.worktree && (blobId || this.ignoredOnDisk(file)) ? this.#textOnDisk(file) : undefined
    // A sparse checkout has files that are only in git.
    return onDisk ?? (blobId && isStored(blobId) ? this.store.blobs.strictText(file, blobId) : Promise.reject(new Error('no such file')))
  }

  #textOnDisk(file: string): string | undefined {
    const { root, blobs } = this.store
    const stat = statOf(root, file)
    if (!stat) return undefined
    const read = (): string => textOf(bytesOnDisk(root, file, stat))
    // A second write within the clock's tick would leave the file's times as they are.
    return stat.ctimeMs > Date.now() - CLOCK_SLACK_MS ? read() : blobs.textOnDisk(file, stat, read)
  }

  eachFile(files: string[], visit: (file: string, bytes: Buffer) => void): Promise<void> {
    const versions = files.map(file => ({ file, ...this.versionOf(file) }))
    return eachVersion(this.store, versions, ({ file }, bytes) => visit(file, bytes))
  }

  versionOf(file: string): Version {
    const blobId = this.tree.blobIds.get(file) ?? ''
    if (!this.worktree) return { blobId }
    return { blobId, onDisk: file, unchangedSince: isStored(blobId) ? this.worktree.takenAt - CLOCK_SLACK_MS : undefined }
  }
}
