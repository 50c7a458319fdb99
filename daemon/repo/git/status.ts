import path from 'node:path'
import { readIfPresent } from '../../support/files.js'
import { listFolder, statOf, blobIdOnDisk } from '../disk.js'
import { askGit, git } from './run.js'
import type { Location } from './locate.js'
import { type BlobId, unstoredBlobId } from './blob-id.js'

/** How the work tree differs from HEAD. */
export interface Status {
  /** Undefined before the first commit, and without git. */
  head?: string
  /** An undefined blob id is a deleted file. */
  changes: Map<string, BlobId | undefined>
  untracked: Set<string>
  /** As git names them: a folder ends in `/` and stands for all in it. */
  ignored: string[]
}

const STATUS = [
  'status',
  '--porcelain=v2',
  '-z',
  '--branch',
  '--no-ahead-behind',
  '--no-renames',
  '--untracked-files=all',
  '--ignored=matching',
  '--ignore-submodules=dirty',
]
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1, '!': 1 }
const NESTED_REPOSITORY = unstoredBlobId('submodule', '0'.repeat(15))

export async function readStatus(location: Location): Promise<Status> {
  const { root } = location
  if (!location.gitDir) {
    const { files, ignored } = listFolder(root)
    return { changes: new Map(files.map(file => [file, blobIdOnDisk(root, file)])), untracked: new Set(files), ignored }
  }

  const status: Status = { changes: new Map(), untracked: new Set(), ignored: [] }
  for (const entry of (await git(root, [...(await withoutOwnFilters(location)), ...STATUS])).split('\0')) {
    const fields = entry.split(' ')
    const [type = '', state = '', submodule = ''] = fields
    const file = fields.slice(FIELDS_BEFORE_PATH[type]).join(' ')
    if (type === '#' && state === 'branch.oid' && submodule !== '(initial)') status.head = submodule
    else if (type === '!') status.ignored.push(file)
    else if (type === '?') {
      const name = file.replace(/\/$/, '')
      status.untracked.add(name)
      status.changes.set(name, name === file ? blobIdOnDisk(root, file) : NESTED_REPOSITORY)
    } else if (type === '1' || type === 'u') {
      // A file that left the index is listed again if it is still there and not ignored.
      const isGone = type === '1' && state.includes('D')
      const blobId = submodule.startsWith('S') && statOf(root, file) ? NESTED_REPOSITORY : blobIdOnDisk(root, file)
      status.changes.set(file, isGone ? undefined : blobId)
    }
  }
  return status
}

export function ownGitConfig({ gitDir = '', commonDir = '' }: Location): string {
  return [path.join(commonDir, 'config'), path.join(gitDir, 'config.worktree')]
    .map(file => readIfPresent(file)?.toString() ?? '')
    .join('\n')
}

/** `git status` pipes changed files through filter programs. Those that the repository's own config names are switched off. */
async function withoutOwnFilters(location: Location): Promise<string[]> {
  if (!/filter|include/i.test(ownGitConfig(location))) return []
  const listed = await askGit(location.root, ['config', '-z', '--show-scope', '--name-only', '--get-regexp', '^filter\\.'])
  const fields = listed?.split('\0') ?? []
  const own = fields.filter((_, index) => index % 2 === 1 && ['local', 'worktree'].includes(fields[index - 1] ?? ''))
  if (own.some(key => key.includes('='))) throw new Error(`a filter in the git config of ${location.root} has "=" in its name; rename it`)
  return own.flatMap(key => ['-c', `${key}=${key.endsWith('.required') ? 'false' : ''}`])
}
