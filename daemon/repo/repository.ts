import { MemdError } from '../support/errors.js'
import { digest } from '../support/hash.js'
import { Recent } from '../support/recent.js'
import { askGit } from './git.js'
import type { Location } from './locate.js'
import { Moment } from './moment.js'
import { RecordingSnapshot } from './snapshot.js'
import { readStatus } from './status.js'
import { Store } from './store.js'
import { unstoredToken } from './token.js'
import { Tree } from './tree.js'

/** Makes snapshots of one worktree. */
export class Repository {
  readonly #store: Store
  readonly #trees = new Recent<string, Promise<Tree>>(2)

  constructor(
    private readonly location: Location,
    cacheDir: string,
  ) {
    this.#store = new Store(location, cacheDir)
  }

  async worktree(): Promise<RecordingSnapshot> {
    const takenAt = Date.now()
    const status = await readStatus(this.location)
    const headTree = status.head ? await this.#treeOf(status.head) : new Tree(new Map())
    return RecordingSnapshot.of(new Moment(this.#store, status.head, headTree, status.changes, { ...status, takenAt }))
  }

  /** The tree of a commit, with the files of `overlay` added where the commit has none of that name. */
  async at(ref: string, overlay = new Map<string, string>()): Promise<RecordingSnapshot> {
    const commit = await this.resolveCommit(ref)
    if (!commit) throw new MemdError(`"${ref}" is no commit in this repository`)
    const tree = await this.#treeOf(commit)
    const added = new Map([...overlay].filter(([path]) => !tree.kind(path)))
    const changes = new Map(Array.from(added, ([path, text]) => [path, unstoredToken('file', digest(text))]))
    return RecordingSnapshot.of(new Moment(this.#store, commit, tree, changes, undefined, added))
  }

  async resolveCommit(ref: string): Promise<string | undefined> {
    if (!this.location.gitDir || ref.startsWith('-')) return undefined
    return askGit(this.location.root, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`])
  }

  async mergeBase(a: string, b: string): Promise<string | undefined> {
    const [first, second] = await Promise.all([this.resolveCommit(a), this.resolveCommit(b)])
    return first && second && askGit(this.location.root, ['merge-base', first, second])
  }

  saveCaches(): void {
    this.#store.save()
  }

  #treeOf(commit: string): Promise<Tree> {
    return this.#trees.obtain(commit, () =>
      Tree.ofCommit(this.location.root, commit).catch((error: unknown) => {
        this.#trees.forget(commit)
        throw error
      }),
    )
  }
}
