import { git } from './git/run.js'
import { LayeredMap } from './layered-map.js'
import { PathIndex } from './path-index.js'
import { kindOf, type BlobId, blobIdOf } from './git/blob-id.js'
import { type LogEntry, versionAfter } from './git/log.js'
import type { EntryKind } from './types.js'

/** Which version of which file there is. It never changes once made. */
export class Tree {
  constructor(
    readonly blobIds: LayeredMap<BlobId> = new LayeredMap(),
    readonly paths: PathIndex = PathIndex.of([]),
  ) {}

  static async ofCommit(root: string, commit: string): Promise<Tree> {
    const blobIds = new Map<string, BlobId>()
    for (const entry of (await git(root, ['ls-tree', '-r', '-z', '--full-tree', commit])).split('\0')) {
      if (entry) blobIds.set(entry.slice(entry.indexOf('\t') + 1), blobIdOf(entry.slice(0, 6), entry.slice(entry.indexOf(' ', 7) + 1)))
    }
    return new Tree(new LayeredMap(blobIds), PathIndex.of(blobIds.keys()))
  }

  /** The tree of commit `to`, given that this is the tree of `from`. */
  async movedTo(root: string, from: string, to: string): Promise<Tree> {
    const fields = (
      await git(root, ['diff-tree', '-r', '-z', '--no-renames', '--no-abbrev', '--ignore-submodules=none', from, to, '--'])
    ).split('\0')
    const changes = new Map<string, BlobId | undefined>()
    for (let at = 0; at + 1 < fields.length; at += 2) {
      const [, mode = '', , objectId = '', status] = fields[at]?.split(' ') ?? []
      changes.set(fields[at + 1] ?? '', status === 'D' ? undefined : blobIdOf(mode, objectId))
    }
    return this.with(changes)
  }

  followedBy(entries: LogEntry[]): Tree {
    const events = entries.flatMap(entry => entry.events)
    return this.with(new Map(events.map(event => [event.path, event.kind === 'D' ? undefined : versionAfter(event)])))
  }

  /** An undefined blob id removes the file. */
  with(changes: ReadonlyMap<string, BlobId | undefined>): Tree {
    if (changes.size === 0) return this
    const added: string[] = []
    const removed: string[] = []
    for (const [path, blobId] of changes) {
      if (blobId && !this.blobIds.has(path)) added.push(path)
      if (!blobId && this.blobIds.has(path)) removed.push(path)
    }
    return new Tree(this.blobIds.with(changes), this.paths.with(added, removed))
  }

  kind(path: string): EntryKind | undefined {
    const blobId = this.blobIds.get(path)
    return blobId ? kindOf(blobId) : this.paths.isFolder(path) ? 'dir' : undefined
  }
}
