import { MemdError } from '../support/errors.js'
import { digest } from '../support/hash.js'
import { Recent } from '../support/recent.js'
import { type CommitAnswers, answersOf, type CommitChanges, changesSince } from './commit-changes.js'
import { blobIdOnDisk } from '../repo/disk.js'
import { askGit } from '../repo/git/run.js'
import type { Location } from '../repo/git/locate.js'
import { Revision, type WorktreeState } from '../repo/revision.js'
import type { Fingerprints } from './read-set.js'
import { RecordingSnapshot } from './snapshot.js'
import { readStatus, type Status } from '../repo/git/status.js'
import { Store } from '../repo/store.js'
import { unstoredBlobId } from '../repo/git/blob-id.js'
import { Tree } from '../repo/tree.js'

/** Makes snapshots of one worktree. */
export class Repository {
  #current: Store
  readonly #trees = new Recent<string, Promise<Tree>>(2)
  #latestTree?: { commit: string; tree: Promise<Tree> }
  #last?: { status: WorktreeState; headTree: Tree; tree: Tree }

  constructor(
    private readonly location: Location,
    private readonly cacheDir: string,
  ) {
    this.#current = new Store(location, cacheDir)
  }

  /** Given `saved`, the caller vouches that nothing else has changed since the last look, and git need not be asked. */
  async worktree(saved?: string[]): Promise<RecordingSnapshot> {
    const takenAt = Date.now()
    const status = (saved && this.#afterSaving(saved)) ?? { ...(await readStatus(this.location)), takenAt }
    const headTree = status.head ? await this.#treeOf(status.head) : new Tree()
    const tree =
      this.#last?.headTree === headTree
        ? this.#last.tree.with(difference(this.#last.status.changes, status.changes, headTree))
        : headTree.with(status.changes)
    if (status.takenAt >= (this.#last?.status.takenAt ?? 0)) this.#last = { status, headTree, tree }
    return RecordingSnapshot.of(new Revision(this.#store, status.head, headTree, tree, status))
  }

  /** The tree of a commit, with the files of `overlay` added where the commit has none of that name. */
  async at(ref: string, overlay = new Map<string, string>(), given?: Fingerprints): Promise<RecordingSnapshot> {
    const commit = await this.#commitOf(ref)
    const tree = await this.#treeOf(commit)
    const added = new Map([...overlay].filter(([path]) => !tree.kind(path)))
    const changes = new Map(Array.from(added, ([path, text]) => [path, unstoredBlobId('file', digest(text))]))
    return RecordingSnapshot.of(new Revision(this.#store, commit, tree, tree.with(changes), undefined, added), given)
  }

  /** Starts reading what a look at this commit will need. */
  async prepare(ref: string): Promise<void> {
    const commit = await this.#commitOf(ref)
    await Promise.all([this.#treeOf(commit), this.#store.timelineOf(commit)])
  }

  answersOf(commit: RecordingSnapshot, keys: Iterable<string>): Promise<CommitAnswers> {
    return answersOf(this.#store, commit, keys)
  }

  changesSince(answers: CommitAnswers, to: string): Promise<CommitChanges | undefined> {
    return changesSince(this.#store, answers, to)
  }

  async resolveCommit(ref: string): Promise<string | undefined> {
    if (!this.location.gitDir || ref.startsWith('-')) return undefined
    return askGit(this.location.root, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`])
  }

  async mergeBase(a: string, b: string): Promise<string | undefined> {
    const [first, second] = await Promise.all([this.resolveCommit(a), this.resolveCommit(b)])
    return first && second && askGit(this.location.root, ['merge-base', first, second])
  }

  /** Whether commits are missing. A partial clone lacks only their content. */
  async isShallow(): Promise<boolean> {
    return (await askGit(this.location.root, ['rev-parse', '--is-shallow-repository'])) === 'true'
  }

  isPartial(): boolean {
    return this.#store.isPartial()
  }

  /** Call it before text after text is checked against one tree. */
  expectManyNames(): void {
    this.#store.identifiers.expectManyNames()
  }

  saveCaches(): void {
    this.#store.save()
  }

  get #store(): Store {
    if (this.#current.failure) this.#current = new Store(this.location, this.cacheDir)
    return this.#current
  }

  async #commitOf(ref: string): Promise<string> {
    const commit = /^[\da-f]{40}$/.test(ref) ? ref : await this.resolveCommit(ref)
    if (!commit) throw new MemdError(`"${ref}" is no commit in this repository`)
    return commit
  }

  #treeOf(commit: string): Promise<Tree> {
    const { root } = this.location
    return this.#trees.obtain(commit, () => {
      const known = this.#latestTree
      const afresh = (): Promise<Tree> => Tree.ofCommit(root, commit)
      const range = this.#store.notedRange(known?.commit, commit)
      const tree = known
        ? known.tree.then(base => (range ? base.followedBy(range) : base.movedTo(root, known.commit, commit))).catch(afresh)
        : afresh()
      tree.catch(() => this.#trees.forget(commit))
      this.#latestTree = { commit, tree }
      return tree
    })
  }

  /** Undefined unless each is a file that was there before and still is. */
  #afterSaving(files: string[]): WorktreeState | undefined {
    if (!this.#last) return undefined
    const { status, headTree } = this.#last
    const changes = new Map(status.changes)
    for (const file of files) {
      const wasThere = changes.has(file) ? changes.get(file) : headTree.blobIds.get(file)
      const blobId = blobIdOnDisk(this.location.root, file)
      if (!wasThere || !blobId || file.endsWith('.gitignore')) return undefined
      changes.set(file, blobId)
    }
    return { ...status, changes }
  }
}

/** What turns one state of the work tree into another. Keeping the rest lets searches of its paths be reused. */
function difference(before: Status['changes'], after: Status['changes'], headTree: Tree): Status['changes'] {
  const changes = new Map([...after].filter(([path, blobId]) => !before.has(path) || before.get(path) !== blobId))
  for (const path of before.keys()) if (!after.has(path)) changes.set(path, headTree.blobIds.get(path))
  return changes
}
