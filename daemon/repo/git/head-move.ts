import fs from 'node:fs'
import path from 'node:path'
import { readIfPresent } from '../../support/files.js'
import { askGit } from './run.js'
import type { Location } from './locate.js'
import { operationInProgress } from './worktrees.js'

export const GIT_HOOKS = ['post-commit', 'post-merge', 'post-rewrite', 'post-checkout'] as const
export type GitHook = (typeof GIT_HOOKS)[number]

/** HEAD before and after one whole operation, as full ids. */
export interface HeadMove {
  before: string
  after: string
}

/** The commit, amend, merge or rebase that a hook has just seen the end of; undefined for anything else. */
export async function headMoveOf(location: Location, hook: GitHook, args: string[]): Promise<HeadMove | undefined> {
  if (!location.gitDir) return undefined
  const { root } = location
  switch (hook) {
    case 'post-commit':
      if (operationInProgress(location) === 'rebase') return undefined
      // The reflog knows the commit that an amend replaced; the parent has to do where there is no reflog.
      return lastLoggedMove(location.gitDir) ?? (await moveFrom(root, 'HEAD@{1}')) ?? moveFrom(root, 'HEAD^')
    case 'post-merge':
      return args[0] === SQUASHED ? undefined : moveFrom(root, 'ORIG_HEAD')
    case 'post-rewrite':
      // A reset in mid-rebase overwrites ORIG_HEAD. Git keeps its own copy whenever the rebase can stop for one.
      return args[0] === 'rebase' ? moveFrom(root, rebaseFile(location, 'orig-head') ?? 'ORIG_HEAD') : undefined
    case 'post-checkout':
      return rebaseWithoutPicks(location, args)
  }
}

const SQUASHED = '1'
const REFLOG_TAIL_BYTES = 4096
const COMMIT_ID = /^[0-9a-f]{40,64}$/

/** Every commit comes this way, and reading the reflog's end is quicker than starting git. A reftable has no such file. */
function lastLoggedMove(gitDir: string, action = ''): HeadMove | undefined {
  const line = lastLineOf(reflogOf(gitDir))
  const [before = '', after = ''] = line?.includes(action) ? line.split(' ') : []
  return [before, after].every(id => COMMIT_ID.test(id) && /[^0]/.test(id)) && before !== after ? { before, after } : undefined
}

export function reflogOf(gitDir: string): string {
  return path.join(gitDir, 'logs', 'HEAD')
}

/** The last move of HEAD, if `git commit` made it and a post-commit hook would judge it. */
export function lastCommitMove(location: Location): HeadMove | undefined {
  return location.gitDir && operationInProgress(location) !== 'rebase' ? lastLoggedMove(location.gitDir, '\tcommit') : undefined
}

function lastLineOf(file: string): string | undefined {
  if (!fs.existsSync(file)) return undefined
  const descriptor = fs.openSync(file, 'r')
  try {
    const start = Math.max(0, fs.fstatSync(descriptor).size - REFLOG_TAIL_BYTES)
    const tail = Buffer.alloc(REFLOG_TAIL_BYTES)
    const lines = tail.toString('latin1', 0, fs.readSync(descriptor, tail, 0, tail.length, start)).split('\n')
    return lines.slice(start > 0 ? 1 : 0, -1).at(-1)
  } finally {
    fs.closeSync(descriptor)
  }
}

async function moveFrom(root: string, start: string): Promise<HeadMove | undefined> {
  if (start.startsWith('-')) return undefined
  // Git fails for a start that is not there, such as the parent of the first commit.
  const [before, after] = (await askGit(root, ['rev-parse', start, 'HEAD']).catch(() => undefined))?.split('\n') ?? []
  return before && after && before !== after ? { before, after } : undefined
}

/** A rebase with nothing to replay is over once it has checked out its base, and git runs no other hook for it. */
async function rebaseWithoutPicks(location: Location, [previous = '', current = '']: string[]): Promise<HeadMove | undefined> {
  if (!COMMIT_ID.test(previous) || !COMMIT_ID.test(current) || previous === current) return undefined
  const todo = rebaseFile(location, 'git-rebase-todo')
  if (todo !== undefined) {
    const isFinished =
      rebaseFile(location, 'onto') !== undefined && !/^(?!#|noop|drop |d )\S/m.test(`${todo}\n${rebaseFile(location, 'done') ?? ''}`)
    return isFinished ? moveFrom(location.root, rebaseFile(location, 'orig-head') ?? previous) : undefined
  }
  // The `apply` backend keeps no list, so ask what it will: which commits the new base lacks.
  const action = await askGit(location.root, ['log', '--walk-reflogs', '--max-count=1', '--format=%gs', 'HEAD', '--'])
  if (!action || !/^(rebase|pull)\b.*: checkout /.test(action)) return undefined
  const toReplay = await askGit(location.root, [
    'rev-list',
    '--count',
    '--cherry-pick',
    '--right-only',
    '--no-merges',
    `${current}...${previous}`,
  ])
  return toReplay === '0' ? { before: previous, after: current } : undefined
}

function rebaseFile({ gitDir = '' }: Location, name: string): string | undefined {
  const bytes = readIfPresent(path.join(gitDir, 'rebase-merge', name)) ?? readIfPresent(path.join(gitDir, 'rebase-apply', name))
  return bytes?.toString().trim()
}
