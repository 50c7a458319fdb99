import { batched } from '../../support/batch.js'
import { cached, compareText, countLeading, groupBy, unique } from '../../support/collections.js'
import { childOf, isWithin } from '../../support/repo-path.js'
import { QUOTED } from '../code/scanner.js'
import { type BlobId, kindOf } from '../git/blob-id.js'
import type { PathIndex } from '../path-index.js'
import type { Revision } from '../revision.js'
import { isCode } from '../role.js'
import type { Change, CommitDiff, EntryKind, Files, History, Sighting } from '../types.js'
import { BranchTimeline, pathsChangedIn } from './branch-timeline.js'
import { BranchReader } from './merged-branch.js'
import { originOf } from './origins.js'
import type { CommitLine, Timeline } from './timeline.js'

interface UsesRequest {
  name: string
  commit: number
  folders: string[]
}

/** How a past that runs through a merged branch differs from the one that it was made from. */
interface Detour {
  base: Past
  timeline: BranchTimeline
  /** The merges at which this past and those before it leave the first-parent line. */
  lineage: string
}

type Version = [path: string, blobId: BlobId]

/** The commits up to a revision's HEAD. Nothing here depends on uncommitted changes. */
export class Past {
  readonly #views = new Map<number, Files>()
  readonly #changes = new Map<string, Change[]>()
  readonly #named = new Map<string, string[]>()
  readonly #absences = new Map<string, [from: number, until: number][]>()
  readonly #branches = new Map<number, Promise<Past | undefined>>()
  readonly #reader: BranchReader
  readonly timeline: CommitLine
  readonly boundary: string

  private constructor(
    readonly revision: Revision,
    private readonly firstParents: Timeline,
    readonly detour?: Detour,
  ) {
    this.timeline = detour?.timeline ?? firstParents
    this.#reader = detour ? detour.base.#reader : new BranchReader(revision.store, firstParents)
    this.boundary = detour?.base.boundary ?? revision.store.boundary()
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
    return this.timeline.length === 0 ? 'none' : this.boundary || this.firstParents.data.cut ? 'shallow' : 'full'
  }

  /** The same past, by way of the branch that a merge brought in. Undefined where that shows nothing more, or cannot be read. */
  throughMerge(merge: number): Promise<Past | undefined> {
    return cached(this.#branches, merge, async () => {
      const { revision, timeline } = this
      if (merge === 0 || !timeline.isMerge(merge) || timeline.parentFollowedAt(merge) !== 1) return undefined
      const branch = await this.#reader.read(timeline, merge, commit => this.landingOf(commit))
      if (!branch) return undefined
      const through = new BranchTimeline(timeline, merge, branch, revision.headTree)
      const isOneStep = branch.entries.length === 1 && branch.fork === merge - 1 && !through.isMerge(branch.fork + 1)
      if (isOneStep) return undefined
      const lineage = `${this.detour?.lineage ?? ''}/${timeline.commitAt(merge).sha}`
      return new Past(revision, this.firstParents, { base: this, timeline: through, lineage })
    })
  }

  /** The commit on the first-parent line whose id vouches for this one: itself, or the merge that brought it. */
  landingOf(commit: number): number {
    return this.detour ? this.detour.base.landingOf(this.detour.timeline.inBase(commit)) : commit
  }

  everNamed(name: string): string[] {
    return cached(this.#named, name, () => unique([...this.revision.headTree.paths.named(name), ...this.timeline.paths.named(name)]).sort())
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

  /** To show that a folder is not there takes a look at all the files it ever had, so the commits for which that holds are kept. */
  isFolderAt(path: string, commit: number): boolean {
    const absences = cached(this.#absences, path, () => [])
    if (absences.some(([from, until]) => from <= commit && commit < until)) return false
    const isFile = (one: string): boolean => this.blobIdAt(one, commit) !== undefined
    if (this.revision.headTree.paths.someUnder(path, isFile)) return true
    if (!this.timeline.paths.isFolder(path)) return false
    if (this.timeline.paths.someUnder(path, isFile)) return true
    const changes = this.changesTo(path)
    const next = countLeading(changes, change => change.commit <= commit)
    absences.push([changes[next - 1]?.commit ?? -Infinity, changes[next]?.commit ?? Infinity])
    return false
  }

  changesTo(path: string): Change[] {
    return cached(this.#changes, path, () =>
      [path, ...this.timeline.paths.under(path).sort()].flatMap(one => this.timeline.changesTo(one)).sort((a, b) => a.commit - b.commit),
    )
  }

  at(commit: number): Files {
    const { detour } = this
    if (detour && !detour.timeline.isOnBranch(commit)) return detour.base.at(detour.timeline.inBase(commit))
    return cached(this.#views, commit, () => new FilesAtCommit(this, commit))
  }

  remember<T>(commit: number, key: string, compute: () => Promise<T>): Promise<T> {
    return this.revision.store.remember(this.#keyAt(commit, key), compute)
  }

  perCommit<T>(commit: number, key: string, compute: (diff: CommitDiff) => T): T {
    const { detour } = this
    if (detour && commit > detour.timeline.merge) return detour.base.perCommit(detour.timeline.inBase(commit), key, compute)
    const { store } = this.revision
    const diffOf = (): CommitDiff => ({
      changes: this.timeline.changesIn(commit),
      before: this.at(commit - 1),
      after: this.at(commit),
      contentId: path => this.blobIdAt(path, commit),
    })
    return store.memo(this.#keyAt(commit, `index ${key}`), () => compute(store.memo(this.#keyAt(commit, 'diff'), diffOf)))
  }

  /** The commit that really changed the path, where `commit` only merged it. */
  async originOf(commit: number, path: string): Promise<string | undefined> {
    const { sha } = this.timeline.commitAt(commit)
    if (!sha || !this.timeline.isMerge(commit)) return sha
    const { store } = this.revision
    const parent = this.timeline.parentFollowedAt(commit)
    return store.remember(`${sha} ${this.boundary} origin ${parent} ${path}`, () => originOf(store, sha, parent, path))
  }

  /** The files in the folders that used the name after `commit` and have changed since, definitions first. */
  formerUses(request: UsesRequest): Promise<Sighting[]> {
    const { name, commit, folders } = request
    const { detour } = this
    if (detour && !detour.timeline.isOnBranch(commit)) return detour.base.formerUses({ ...request, commit: detour.timeline.inBase(commit) })
    return this.remember(commit, `uses ${name} ${folders.join('\0')}`, async () => {
      const [own, atMerge] = await Promise.all([this.#usesInReplaced(request), this.#usesKeptUntilMerge(request)])
      return [...own, ...atMerge].sort(byUsage)
    })
  }

  /** Spares each branch from scanning again all the files that have changed since its merge. */
  async #usesKeptUntilMerge(request: UsesRequest): Promise<Sighting[]> {
    if (!this.detour) return []
    const { base, timeline } = this.detour
    const uses = await base.formerUses({ ...request, commit: timeline.inBase(request.commit) })
    return uses.filter(({ path }) => !timeline.changesTo(path).some(({ commit }) => request.commit < commit && commit <= timeline.merge))
  }

  /** The files that use the name in HEAD and have uncommitted changes. */
  readonly pendingUses = batched(async (names: string[]): Promise<Sighting[][]> => {
    const edited = this.revision.pending.filter(({ kind, path }) => kind !== 'added' && isCode(path)).map(({ path }) => path)
    const [uses] = await this.#usesIn([versionsOf(edited, path => this.revision.headTree.blobIds.get(path))], names)
    return names.map(name => uses?.get(name) ?? [])
  })

  readonly #usesInReplaced = batched(async (requests: UsesRequest[]): Promise<Sighting[][]> => {
    const groups = [...groupBy(requests, ({ commit, folders }) => `${commit} ${folders.join('\0')}`).values()]
    const uses = await this.#usesIn(
      groups.map(([first]) => (first ? this.#replacedSince(first.commit, first.folders) : [])),
      requests.map(request => request.name),
    )
    const answers = new Map(groups.flatMap((group, at) => group.map(request => [request, uses[at]?.get(request.name)] as const)))
    return requests.map(request => answers.get(request) ?? [])
  })

  /** For each set of files, where each name is used. A version that several sets have is read once. */
  async #usesIn(sets: Version[][], names: string[]): Promise<Map<string, Sighting[]>[]> {
    const found = await this.revision.store.search.find(
      unique(names),
      sets.flat().map(([, blobId]) => ({ blobId })),
    )
    return sets.map(versions => {
      const uses = new Map<string, Sighting[]>()
      for (const [path, blobId] of versions)
        for (const [name, usage] of found.get(blobId) ?? []) if (usage !== QUOTED) cached(uses, name, () => []).push({ path, usage })
      return uses
    })
  }

  /** On a branch, only up to its merge. */
  #replacedSince(commit: number, folders: string[]): Version[] {
    const { detour, timeline } = this
    const all = this.revision.store.memo(this.#keyAt(commit, `replaced until ${this.revision.head} ${detour?.lineage}`), () =>
      detour
        ? versionsOf([...pathsChangedIn(timeline, commit + 1, detour.timeline.merge)], path => timeline.blobIdAt(path, commit))
        : this.firstParents.versionsReplacedAfter(commit),
    )
    return all.filter(([path, blobId]) => kindOf(blobId) === 'file' && folders.some(folder => isWithin(folder, path)) && isCode(path))
  }

  /** A result may hold distances between commits, and those differ from the fork on. */
  #keyAt(commit: number, key: string): string {
    const { detour } = this
    if (detour && commit <= detour.timeline.fork) return detour.base.#keyAt(commit, key)
    return `${this.timeline.commitAt(commit).sha}${detour?.lineage ?? ''} ${this.boundary} ${key}`
  }
}

function versionsOf(paths: string[], blobIdOf: (path: string) => BlobId | null | undefined): Version[] {
  return paths.flatMap((path): Version[] => {
    const blobId = blobIdOf(path)
    return blobId && kindOf(blobId) === 'file' ? [[path, blobId]] : []
  })
}

function byUsage(a: Sighting, b: Sighting): number {
  return a.usage - b.usage || compareText(a.path, b.path)
}

class FilesAtCommit implements Files {
  readonly #memos = new Map<string, Promise<unknown>>()
  readonly #folders = new Map<string, boolean>()
  readonly #named = new Map<string, string[]>()
  readonly #isFile = (path: string): boolean => this.past.blobIdAt(path, this.commit) !== undefined

  constructor(
    private readonly past: Past,
    private readonly commit: number,
  ) {}

  kind(path: string): EntryKind | undefined {
    const blobId = this.past.blobIdAt(path, this.commit)
    if (blobId) return kindOf(blobId)
    return path === '' || cached(this.#folders, path, () => this.past.isFolderAt(path, this.commit)) ? 'dir' : undefined
  }

  list(folder: string): string[] {
    return this.#gather(paths => paths.list(folder)).filter(name => this.kind(childOf(folder, name)))
  }

  named(name: string): string[] {
    return [...cached(this.#named, name, () => this.past.everNamed(name).filter(path => this.kind(path)))]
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
