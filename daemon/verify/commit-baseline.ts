import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { CommitAnswers } from '../engine/commit-changes.js'
import type { HeadMove } from '../repo/git/head-move.js'
import { type Fingerprints, merged, type ReadSet, ReadSetTable, rowsReading, type StoredReadSets } from '../engine/read-set.js'
import type { Repository } from '../engine/repository.js'
import { readCache, writeCache } from '../support/cache-file.js'
import { hasSameTexts, newSince, outlasts, type SourceBaseline } from './source-baseline.js'

/** All that the verification of one commit read, and the untracked memory files that it was made with. */
export interface CommitBaseline {
  sources: SourceBaseline
  answers: CommitAnswers
  readers: Readers
}

/** Who read what: the search for memory files, and the claims of each file. The numbers are rows of `reads`. */
interface Readers {
  reads: StoredReadSets
  search: number
  files: [path: string, row: number][]
}

export function readersOf(search: ReadSet, byFile: Map<string, ReadSet[]>): Readers {
  const table = new ReadSetTable()
  const files = Array.from(byFile, ([file, all]): [string, number] => [file, table.idOf(merged(all))])
  return { reads: table.stored, search: table.idOf(search), files }
}

/** What a baseline tells about a move of HEAD. */
export interface Reusable {
  /** Nothing that any claim reads has changed, so none can have broken. */
  isUntouched?: boolean
  /** The untracked memory files, if git need not be asked for them. */
  untracked?: Map<string, string>
  /** Where both commits have the baseline's memory files: those of them in which a claim may have broken. */
  touched?: { baseline: CommitBaseline; files: Set<string> }
  /** The answers that hold at both commits, with these files laid over them. */
  fingerprintsWith?(untracked: Map<string, string>): Fingerprints | undefined
}

/** Keeps a worktree's latest baseline, which lets a git hook look at little more than what the commit changed. Losing it costs only time. */
export class CommitBaselines {
  readonly #file: string
  #latest?: { baseline?: CommitBaseline }

  constructor(
    private readonly root: string,
    private readonly repository: Repository,
    stateDir: string,
  ) {
    this.#file = path.join(stateDir, 'baseline.json')
  }

  get latest(): CommitBaseline | undefined {
    return (this.#latest ??= { baseline: readCache<CommitBaseline>(this.#file) }).baseline
  }

  keep(baseline: CommitBaseline): void {
    this.#latest = { baseline }
    writeCache(this.#file, baseline)
  }

  isCurrent(head: string, files: string[]): boolean {
    const { latest } = this
    return latest?.answers.commit === head && isDeepStrictEqual(latest.sources.files, files) && hasSameTexts(latest.sources)
  }

  async reusableFor({ before, after }: HeadMove): Promise<Reusable> {
    const baseline = this.latest
    if (!baseline) return {}
    const { sources, answers, readers } = baseline
    // Git reads the commits while the folders are being looked at.
    const reading = this.repository.changesSince(answers, after)
    const arrivals = newSince(sources, this.root)
    const changes = await reading
    if (!changes?.commits.has(before)) return {}

    const { outdated, cameOrWent } = changes
    const known = new Map(sources.untracked)
    const untracked = arrivals && outlasts(sources, arrivals, cameOrWent) ? known : undefined
    const isOutdated = outdated.size > 0 ? rowsReading(outdated, readers.reads) : []
    const files = new Set(readers.files.filter(([, row]) => isOutdated[row]).map(([file]) => file))
    return {
      touched: untracked && !isOutdated[readers.search] ? { baseline, files } : undefined,
      isUntouched: untracked !== undefined && outdated.size === 0,
      untracked,
      fingerprintsWith: actual => (isDeepStrictEqual(actual, known) ? fingerprintsWithout(outdated, answers) : undefined),
    }
  }
}

function fingerprintsWithout(outdated: ReadonlySet<string>, { keys, fingerprints }: CommitAnswers): Fingerprints {
  const lasting = new Map<string, string>()
  keys.forEach((key, at) => outdated.has(key) || lasting.set(key, fingerprints[at] as string))
  return lasting
}
