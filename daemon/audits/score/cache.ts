import fs from 'node:fs'
import { compareText, isRecord, sum } from '../../support/collections.js'
import { decodeText } from '../../support/encoding.js'
import { errorCode, MemdError, messageOf } from '../../support/errors.js'
import { readIfPresent, writeAtomically } from '../../support/files.js'
import { withLock } from '../../support/lock.js'
import { REWARD_DECIMALS, RUBRIC_VERSION, summarize } from './grades.js'
import type { FileScore, ScoreSummary } from './types.js'

export interface RepoScores {
  /** Absolute; the main worktree, so that a repository counts once. */
  repo: string
  /** Null without git, and before the first commit. */
  commit: string | null
  reward: number
  files: FileScore[]
}

export interface CacheSummary extends ScoreSummary {
  reward: number | null
}

interface Origin {
  commit: string | null
  rubric: number
}

/** The user's global file belongs to no repository. */
type Entry = Pick<FileScore, 'path' | 'score' | 'grade' | 'criteria'> & Origin & { repo: string | null }

interface Content {
  files: Entry[]
  /** A repository is listed even when it has no file, or deleting its files would raise the mean. */
  repos: (Origin & { repo: string; reward: number })[]
}

/** The rubric of the entries that name none. */
const FIRST_RUBRIC = 1

/**
 * Replaces the entries of the scored repositories, keeps those of the `kept` ones and drops the rest.
 * The shape belongs to the program that reads it, which is why it has no format version.
 */
export async function writeScoreCache(file: string, scored: RepoScores[], kept: string[], now: Date): Promise<CacheSummary> {
  const rubric = RUBRIC_VERSION
  const files = scored.flatMap(({ repo, commit, files: own }) =>
    own.map(({ path, kind, score, grade, criteria }): Entry => {
      const isGlobal = kind === 'global'
      return { path, repo: isGlobal ? null : repo, score, grade, criteria, commit: isGlobal ? null : commit, rubric }
    }),
  )
  const repos = scored.map(({ repo, reward, commit }) => ({ repo, reward, commit, rubric }))
  // Each scored repository brings the global file's score along. With no repository at all, nothing would ever renew it.
  const isKept = ({ repo }: { repo: string | null }): boolean =>
    repo === null ? scored.length === 0 && kept.length > 0 : kept.includes(repo) && !scored.some(each => each.repo === repo)
  return update(file, now, old => ({ files: [...old.files.filter(isKept), ...files], repos: [...old.repos.filter(isKept), ...repos] }))
}

/** A cache that does not list the repository is left as it is. */
export async function dropFromScoreCache(file: string, repo: string, now: Date): Promise<void> {
  const listedIn = ({ files, repos }: Content): string[] => [...files, ...repos].flatMap(entry => entry.repo ?? [])
  if (!listedIn(readContent(file)).includes(repo)) return
  await update(file, now, old => {
    const rest = { files: old.files.filter(entry => entry.repo !== repo), repos: old.repos.filter(entry => entry.repo !== repo) }
    return listedIn(rest).length > 0 ? rest : { files: [], repos: [] }
  })
}

async function update(file: string, now: Date, change: (old: Content) => Content): Promise<CacheSummary> {
  try {
    const target = fs.existsSync(file) ? fs.realpathSync(file) : file
    return await withLock(target, lock => {
      const content = change(readContent(target))
      const files = inOrder(content.files, entry => `${entry.repo ?? ''}\0${entry.path}`)
      const repos = inOrder(content.repos, entry => entry.repo)
      const summary = summaryOf({ files, repos })
      const auditedAt = now.toISOString().replace(/\.\d+Z$/, 'Z')
      lock.assertHeld()
      writeAtomically(target, `${JSON.stringify({ auditedAt, files, repos, summary }, null, 2)}\n`)
      return summary
    })
  } catch (error) {
    throw errorCode(error)
      ? new MemdError(`cannot write the score cache ${file} (${messageOf(error)}); set cachePath in the config`)
      : error
  }
}

/** Of several with one key, the last stays. */
function inOrder<T>(entries: T[], keyOf: (entry: T) => string): T[] {
  return [...new Map(entries.map(entry => [keyOf(entry), entry]))].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry)
}

function summaryOf({ files, repos }: Content): CacheSummary {
  const mean = sum(repos.map(({ reward }) => reward)) / repos.length
  return { ...summarize(files), reward: repos.length === 0 ? null : Number(mean.toFixed(REWARD_DECIMALS)) }
}

/** A damaged cache, or one that another tool wrote, holds nothing to keep. */
function readContent(file: string): Content {
  const bytes = readIfPresent(file) ?? Buffer.alloc(0)
  try {
    const { files, repos = [] } = JSON.parse(decodeText(bytes)) as { files: unknown[]; repos?: unknown[] }
    return {
      files: files
        .filter((entry): entry is Entry => isRecord(entry) && typeof entry.path === 'string' && Number.isFinite(entry.score))
        .map(entry => ({ ...entry, commit: entry.commit ?? null, rubric: entry.rubric ?? FIRST_RUBRIC })),
      repos: repos.filter(
        (entry): entry is Content['repos'][number] => isRecord(entry) && typeof entry.repo === 'string' && Number.isFinite(entry.reward),
      ),
    }
  } catch {
    return { files: [], repos: [] }
  }
}
