import fs from 'node:fs'
import path from 'node:path'
import { type Paths, resolvePaths } from '../../../config/paths.js'
import { batched } from '../../support/batch.js'
import { isRecord } from '../../support/collections.js'
import { MemdError } from '../../support/errors.js'
import { Recent } from '../../support/recent.js'
import type { Workspace } from '../../verify/workspace.js'
import { CandidateScorer } from '../candidates/scorer.js'
import type { Host } from '../host.js'
import { readOnlyHost } from '../read-only-host.js'
import type { RepositoryOptions } from './types.js'

/** Each holds tens of megabytes. */
const MOST_OPENED = 8

const recent = new Recent<string, OpenedFolder>(MOST_OPENED)

/** What the library keeps between calls on one folder, in place of the caches that it may not write. */
class OpenedFolder {
  readonly #host: Host
  #identity?: string
  #scorer?: CandidateScorer

  constructor(
    readonly cwd: string,
    paths: Paths,
  ) {
    this.#host = readOnlyHost(paths)
  }

  async workspace(): Promise<Workspace> {
    const workspace = await this.#host.workspace(this.cwd)
    const { ino, birthtimeMs } = fs.statSync(workspace.location.commonDir ?? workspace.root)
    const [last, identity] = [this.#identity, `${ino} ${birthtimeMs}`]
    this.#identity = identity
    if (last === undefined || last === identity) return workspace
    // A trainer may make a new clone in the same place for each episode, and git's processes would still read the old one.
    this.#host.forget(() => true)
    return this.#host.workspace(this.cwd)
  }

  /** For the work tree as it is now. Calls that are made together share one look at it. */
  readonly scorer = batched<void, CandidateScorer>(async calls => {
    const scorer = (this.#scorer = await CandidateScorer.open(await this.workspace(), this.#scorer))
    return calls.map(() => scorer)
  })
}

export function openedAt(options: RepositoryOptions): OpenedFolder {
  if (!isRecord(options)) throw new MemdError("the options must be an object, such as { cwd: '/path/to/repository' }")
  const [cwd, paths] = [path.resolve((options as RepositoryOptions).cwd ?? '.'), resolvePaths()]
  return recent.obtain(JSON.stringify([cwd, paths]), () => new OpenedFolder(cwd, paths))
}
