import { batched } from '../../support/batch.js'
import { cached, groupBy, unique } from '../../support/collections.js'
import { childOf, isWithin } from '../../support/repo-path.js'
import { QUOTED, Scanner } from '../code/scanner.js'
import { type BlobId, kindOf } from '../git/blob-id.js'
import type { PathIndex } from '../path-index.js'
import type { Revision } from '../revision.js'
import { isCode } from '../role.js'
import type { Change, EntryKind, Files, History } from '../types.js'
import type { Timeline } from './timeline.js'

/** The commits up to a revision's HEAD. Nothing here depends on uncommitted changes. */
export class Past {
  readonly #views = new Map<number, Files>()
  readonly #changes = new Map<string, Change[]>()
  readonly boundary: string
  #code?: string[]

  private constructor(
    readonly revision: Revision,
    readonly timeline: Timeline,
  ) {
    this.boundary = revision.store.boundary()
  }

  static async of(revision: Revision): Promise<Past> {
    const timeline = await revision.store.timelineOf(revision.head)
    if (timeline.data.failure) revision.store.noteFailure('log', timeline.data.failure)
    return new Past(revision, timeline)
  }

  get now(): number {
    return this.timeline.length - (this.revision.worktree ? 0 : 1)
  }

  get depth(): History['depth'] {
    return this.timeline.length === 0 ? 'none' : this.boundary || this.timeline.data.cut ? 'shallow' : 'full'
  }

  everNamed(name: string): string[] {
    return unique([...this.revision.headTree.paths.named(name), ...this.timeline.paths.named(name)]).sort()
  }

  lastChangeTo(path: string): number {
    return this.timeline.paths
      .under(path)
      .reduce((last, one) => Math.max(last, this.timeline.lastChangeTo(one)), this.timeline.lastChangeTo(path))
  }

  blobIdAt(path: string, commit: number): BlobId | undefined {
    const blobId = this.timeline.blobIdAt(path, commit)
    return blobId === undefined ? this.revision.headTree.blobIds.get(path) : (blobId ?? undefined)
  }

  changesTo(path: string): Change[] {
    return cached(this.#changes, path, () =>
      [path, ...this.timeline.paths.under(path).sort()].flatMap(one => this.timeline.changesTo(one)).sort((a, b) => a.commit - b.commit),
    )
  }

  at(commit: number): Files {
    return cached(this.#views, commit, () => new FilesAtCommit(this, commit))
  }

  /** For each request, the files in its folders that used the name after `commit` and have changed since. */
  readonly formerUses = batched(async (requests: { name: string; commit: number; folders: string[] }[]): Promise<string[][]> => {
    const versions = new Map<object, [string, BlobId][]>()
    for (const group of groupBy(requests, ({ commit, folders }) => `${commit} ${folders.join('\0')}`).values()) {
      const replaced = group[0] ? this.#replacedSince(group[0].commit, group[0].folders) : []
      for (const request of group) versions.set(request, replaced)
    }
    const scanner = new Scanner(unique(requests.map(request => request.name)))
    const uses = new Map<BlobId, Map<string, number>>()
    const blobIds = unique(unique(versions.values()).flatMap(files => files.map(([, blobId]) => blobId)))
    await this.revision.store.blobs.each(
      blobIds,
      blobId => blobId,
      (blobId, bytes) => uses.set(blobId, scanner.scan(bytes)),
    )
    return requests.map(request =>
      (versions.get(request) ?? [])
        .map(([path, blobId]) => ({ path, usage: uses.get(blobId)?.get(request.name) ?? QUOTED }))
        .filter(({ usage }) => usage !== QUOTED)
        .sort((a, b) => a.usage - b.usage)
        .map(({ path }) => path),
    )
  })

  #replacedSince(commit: number, folders: string[]): [string, BlobId][] {
    const code = (this.#code ??= this.timeline.data.paths.filter(isCode).sort())
    return code.flatMap((path): [string, BlobId][] => {
      const blobId = this.timeline.blobIdAt(path, commit)
      return blobId && kindOf(blobId) === 'file' && folders.some(folder => isWithin(folder, path)) ? [[path, blobId]] : []
    })
  }
}

class FilesAtCommit implements Files {
  readonly #memos = new Map<string, Promise<unknown>>()
  readonly #isFile = (path: string): boolean => this.past.blobIdAt(path, this.commit) !== undefined

  constructor(
    private readonly past: Past,
    private readonly commit: number,
  ) {}

  kind(path: string): EntryKind | undefined {
    const blobId = this.past.blobIdAt(path, this.commit)
    if (blobId) return kindOf(blobId)
    return path === '' || this.#indexes.some(paths => paths.someUnder(path, this.#isFile)) ? 'dir' : undefined
  }

  list(folder: string): string[] {
    return this.#gather(paths => paths.list(folder)).filter(name => this.kind(childOf(folder, name)))
  }

  named(name: string): string[] {
    return this.#gather(paths => paths.named(name)).filter(path => this.kind(path))
  }

  filesUnder(folder: string): string[] {
    return this.#gather(paths => paths.pathsUnder(folder, this.#isFile))
  }

  glob(pattern: string): string[] {
    return this.#gather(paths => paths.glob(pattern, this.#isFile))
  }

  async read(path: string): Promise<string | undefined> {
    const blobId = this.past.blobIdAt(path, this.commit)
    return blobId && kindOf(blobId) !== 'submodule' ? this.past.revision.store.blobs.text(blobId) : undefined
  }

  memo<T>(key: string, compute: (files: this) => Promise<T>): Promise<T> {
    return cached(this.#memos, key, () => compute(this)) as Promise<T>
  }

  report(): void {}

  /** Any path of any commit is either still in HEAD or was changed by some commit. */
  get #indexes(): PathIndex[] {
    return [this.past.revision.headTree.paths, this.past.timeline.paths]
  }

  #gather(search: (paths: PathIndex) => string[]): string[] {
    return unique(this.#indexes.flatMap(search)).sort()
  }
}
