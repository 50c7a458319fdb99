import { isInRepository } from '../config/paths.js'
import { hasMainName } from '../daemon/audits/score/subjects.js'
import type { Problem } from '../daemon/model/problem.js'
import { MemdError } from '../daemon/support/errors.js'
import type { Options } from './command.js'

/** What `memd score --fail-under` found. */
export interface Threshold {
  score: number
  /** How many files were held to it. */
  count: number
  /** The score is null for a file that could not be read. */
  failed: { path: string; score: number | null }[]
}

export function minimumOf({ failUnder, batch, dryRun, export: exported }: Options): number | undefined {
  if (failUnder === undefined) return undefined
  if (!/^\d+(\.\d+)?$/.test(String(failUnder)) || Number(failUnder) > 100)
    throw new MemdError(`--fail-under takes a score from 0 to 100, not "${failUnder}"`)
  if (batch) throw new MemdError('--fail-under and --batch do not go together; compare the "score" of each answer')
  if (dryRun || exported) throw new MemdError(`--${dryRun ? 'dry-run' : 'export'} scores nothing; leave it or --fail-under out`)
  return Number(failUnder)
}

/** Each file counts by itself, since good files would hide a bad one in an average. */
export function holdTo(minimum: number, files: Threshold['failed']): Threshold {
  const failed = files.filter(({ score }) => score === null || score < minimum).map(({ path, score }) => ({ path, score }))
  return { score: minimum, count: files.length, failed }
}

/** Without the user's global file, which CI does not have. With the unreadable ones, which would otherwise pass for being broken. */
export function filesHeld({ files, problems }: { files: Threshold['failed']; problems: Problem[] }): Threshold['failed'] {
  const unread = new Set(problems.filter(({ file, skipped }) => skipped && hasMainName(file)).map(({ file }) => file))
  return [...files, ...Array.from(unread, path => ({ path, score: null }))].filter(({ path }) => isInRepository(path))
}
