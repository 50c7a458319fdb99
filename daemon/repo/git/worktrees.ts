import fs from 'node:fs'
import path from 'node:path'
import { MemdError } from '../../support/errors.js'
import { readIfPresent } from '../../support/files.js'
import { assertRecentGit, git } from './run.js'
import type { Location } from './locate.js'

export type GitOperation = 'rebase' | 'merge' | 'bisect' | 'cherry-pick' | 'revert'

const OPERATION_MARKERS: [file: string, operation: GitOperation][] = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['BISECT_LOG', 'bisect'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
]

/** While one is unfinished, the work tree shows a passing state that is not worth a finding. */
export function operationInProgress({ gitDir }: Location): GitOperation | undefined {
  return gitDir ? OPERATION_MARKERS.find(([file]) => fs.existsSync(path.join(gitDir, file)))?.[1] : undefined
}

/** The worktree that outlasts the others. A bare repository has none, so the given one stands in. */
export function mainRootOf({ root, gitDir, commonDir }: Location): string {
  if (!commonDir || gitDir === commonDir || path.basename(commonDir) !== '.git') return root
  return path.dirname(commonDir)
}

/** The linked worktrees that still exist, read from git's own files: this runs too often to start a process. */
export function linkedRootsOf({ commonDir }: Location): string[] {
  const folder = commonDir && path.join(commonDir, 'worktrees')
  if (!folder || !fs.existsSync(folder)) return []
  return fs
    .readdirSync(folder)
    .sort()
    .flatMap(name => {
      const pointer = readIfPresent(path.join(folder, name, 'gitdir'))
        ?.toString()
        .trim()
      const dotGit = pointer && path.resolve(folder, name, pointer)
      return dotGit && fs.existsSync(dotGit) ? [fs.realpathSync(path.dirname(dotGit))] : []
    })
}

/** Throws what git has to say if HEAD or the index is damaged. The pathspec matches nothing, so no file is looked at. */
export async function assertSound({ root, gitDir }: Location): Promise<void> {
  if (gitDir) await git(root, ['status', '--porcelain', '--branch', '--no-ahead-behind', '--untracked-files=no', '--', '.git'])
}

/** Throws unless memd can work in this folder. */
export async function assertUsable(location: Location): Promise<void> {
  const { root, gitDir } = location
  if (!gitDir) return
  await assertRecentGit(root)
  if ((await git(root, ['rev-parse', '--is-bare-repository'])).trim() === 'true') {
    const [linked] = linkedRootsOf(location)
    throw new MemdError(
      `${root} holds a bare repository, which has no files to check; run memd in one of its worktrees${linked ? `, such as ${linked}` : ''}`,
    )
  }
  await assertSound(location)
}
