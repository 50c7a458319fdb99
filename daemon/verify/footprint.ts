import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Answers } from '../repo/answers.js'
import type { HeadMove } from '../repo/head-move.js'
import type { Prints } from '../repo/reads.js'
import type { Repository } from '../repo/repository.js'
import { readCache, writeCache } from '../support/cache-file.js'
import { hasSameTexts, newSince, outlasts, type Survey } from './survey.js'

/** All that the verification of one commit read, and the untracked memory files that it was made with. */
export interface Footprint {
  survey: Survey
  answers: Answers
}

/** What a footprint tells about a move of HEAD. */
export interface Headstart {
  /** Nothing that any claim reads has changed, so none can have broken. */
  isUntouched?: boolean
  /** The untracked memory files, if git need not be asked for them. */
  untracked?: Map<string, string>
  /** The answers that hold at both commits, with these files laid over them. */
  printsWith?(untracked: Map<string, string>): Prints | undefined
}

/** Keeps a worktree's latest footprint, which lets a git hook look at little more than what the commit changed. Losing it costs only time. */
export class Footprints {
  readonly #file: string
  #latest?: { footprint?: Footprint }

  constructor(
    private readonly root: string,
    private readonly repository: Repository,
    stateDir: string,
  ) {
    this.#file = path.join(stateDir, 'footprint.json')
  }

  get latest(): Footprint | undefined {
    return (this.#latest ??= { footprint: readCache<Footprint>(this.#file) }).footprint
  }

  keep(footprint: Footprint): void {
    this.#latest = { footprint }
    writeCache(this.#file, footprint)
  }

  isCurrent(head: string, files: string[]): boolean {
    const { latest } = this
    return latest?.answers.commit === head && isDeepStrictEqual(latest.survey.files, files) && hasSameTexts(latest.survey)
  }

  async headstartFor({ before, after }: HeadMove): Promise<Headstart> {
    if (!this.latest) return {}
    const { survey, answers } = this.latest
    // Git reads the commits while the folders are being looked at.
    const reading = this.repository.passageOf(answers, after)
    const arrivals = newSince(survey, this.root)
    const passage = await reading
    if (!passage?.commits.has(before)) return {}

    const { outdated, cameOrWent } = passage
    const surveyed = new Map(survey.untracked)
    const untracked = arrivals && outlasts(survey, arrivals, cameOrWent) ? surveyed : undefined
    return {
      isUntouched: untracked !== undefined && outdated.size === 0,
      untracked,
      printsWith: actual => (isDeepStrictEqual(actual, surveyed) ? printsWithout(outdated, answers) : undefined),
    }
  }
}

function printsWithout(outdated: ReadonlySet<string>, { keys, prints }: Answers): Prints {
  const lasting = new Map<string, string>()
  keys.forEach((key, at) => outdated.has(key) || lasting.set(key, prints[at] as string))
  return lasting
}
