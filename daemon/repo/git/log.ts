import { assertRecentGit, complaintOf, git, spoolGit } from './run.js'
import { type BlobId, blobIdOf } from './blob-id.js'

export interface LogEvent {
  path: string
  /** `A`, `M` or `D`. */
  kind: string
  /** Git's raw line: both modes, both object ids and the status. */
  raw: string
}

export interface LogEntry {
  /** Sha, author time, name, e-mail, subject and number of parents, separated by NUL. */
  commit: string
  events: LogEvent[]
}

export interface Log {
  /** Oldest first. */
  entries: LogEntry[]
  /** The first parent of the oldest. */
  parent?: string
  complete: boolean
  /** What git said, if it gave up. */
  failure?: string
}

const LOG = [
  '-c',
  'log.showRoot=false',
  'log',
  '--raw',
  '--no-renames',
  '--no-abbrev',
  '--no-color',
  '--no-ext-diff',
  '--no-relative',
  '--ignore-submodules=none',
  '-z',
  '--format=%H%x00%P%x00%at%x00%an%x00%ae%x00%s',
]

/** What each commit on the first-parent line changed. `range` may hold options, too. */
export function readLog(root: string, range: string[], maxCommits: number): Promise<Log> {
  return logOf(root, ['--first-parent', '--diff-merges=first-parent', ...range, '--'], maxCommits)
}

/** What each commit in the range that is no merge changed in `paths`, or anywhere if there are none. */
export function readMergedLog(root: string, range: string, paths: string[]): Promise<Log> {
  // Without `--full-history`, which commits are listed for one path would depend on the other paths.
  const options = ['--no-merges', '--no-follow', '--full-history']
  return logOf(root, [...options, range, '--', ...paths.map(path => `./${path}`)])
}

/** What each of these commits changed against its first parent, in no order. */
export function readCommits(root: string, shas: string[]): Promise<Log> {
  return logOf(root, ['--no-walk', '--diff-merges=first-parent', ...shas, '--'])
}

/** All the parents of each commit on the first-parent lines of the range. */
export async function readParents(root: string, range: string[]): Promise<Map<string, string[]>> {
  const listed = await git(root, ['rev-list', '--first-parent', '--parents', '--stdin'], `${range.join('\n')}\n`)
  return new Map(
    listed
      .split('\n')
      .map(line => line.split(' '))
      .map(([commit = '', ...parents]) => [commit, parents]),
  )
}

async function logOf(root: string, selection: string[], maxCommits = Infinity): Promise<Log> {
  const limit = maxCommits < Infinity ? [`--max-count=${maxCommits}`] : []
  const result = await spoolGit(root, [...LOG, ...limit, ...selection])
  const failure = result.exitCode === 0 ? undefined : complaintOf(result)
  if (failure) await assertRecentGit(root)
  const fields = result.stdout.toString().split('\0')
  const entries: LogEntry[] = []
  let parent: string | undefined
  for (let at = 0; at < fields.length - 1;) {
    const field = fields[at]?.trimStart() ?? ''
    if (field.startsWith(':')) {
      const status = field.charAt(field.length - 1)
      entries.at(-1)?.events.push({ path: fields[at + 1] ?? '', kind: status === 'T' ? 'M' : status, raw: field })
      at += 2
    } else {
      const parents = fields[at + 1]?.split(' ') ?? []
      parent = parents[0]
      entries.push({
        commit: [field, ...fields.slice(at + 2, at + 5), fields[at + 5]?.slice(0, 120), parents.length].join('\0'),
        events: [],
      })
      at += 6
    }
  }
  return { entries: entries.reverse(), parent, complete: !failure && entries.length < maxCommits, failure }
}

export function shaOf({ commit }: LogEntry): string {
  return commit.slice(0, commit.indexOf('\0'))
}

export function versionBefore({ raw }: LogEvent): BlobId {
  return blobIdOf(raw.slice(1, 7), raw.slice(15))
}

export function versionAfter({ raw }: LogEvent): BlobId {
  return blobIdOf(raw.slice(8, 14), raw.slice(raw.indexOf(' ', 15) + 1))
}

/** Folders are listed only with the option `-t`. */
export function isAboutFolder({ raw }: LogEvent): boolean {
  return raw.slice(0, 14).includes('040000')
}
