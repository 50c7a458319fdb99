import type { CheckedClaim } from '../model/claim.js'
import type { ReadSpan } from '../model/verification.js'
import type { History, Snapshot } from '../repo/types.js'
import { cached } from '../support/collections.js'
import { escapeRegExp } from '../support/text.js'
import type { Page } from './page.js'
import { linesOf, unclaimedParts } from './vouching.js'

/** The other types are checked against the very thing that the line says of them. */
const DESCRIBED_TYPES = new Set(['PATH', 'SYMBOL', 'SCRIPT'])
/** An uncommitted move is found by comparing texts, which is too slow for more. */
const MOST_PENDING_DELETIONS = 200

/** Tells whether the code that a line describes may have changed since the line was written or read. A move or a new name is no change. */
export class CodeChanges {
  readonly #movedFrom = new Map<number, Promise<Map<string | undefined, string>>>()
  readonly #results = new Map<CheckedClaim, Promise<boolean>>()
  readonly #fileChanges = new Map<string, Promise<boolean>>()

  constructor(
    private readonly snapshot: Snapshot,
    private readonly read: ReadSpan[] = [],
  ) {}

  async beneathAny(claims: CheckedClaim[], page: Page): Promise<boolean> {
    if (claims.some(claim => this.#isDisputed(claim, page))) return true
    for (const claim of claims) if (await cached(this.#results, claim, () => this.#beneath(claim, page))) return true
    return false
  }

  /** A reader has seen code that differs from what a statement on these lines says. */
  #isDisputed(claim: CheckedClaim, page: Page): boolean {
    const [first, last] = linesOf(claim, page)
    const isOnLines = ({ start, end }: ReadSpan): boolean => page.document.lineOf(start) <= last && first <= page.document.lineOf(end)
    return this.read.some(span => span.file === claim.file && ['false', 'incomplete'].includes(span.verdict) && isOnLines(span))
  }

  async #beneath(claim: CheckedClaim, page: Page): Promise<boolean> {
    if (!DESCRIBED_TYPES.has(claim.type) || !claim.targets?.length) return false
    const own = this.read.find(({ file, start, end }) => file === claim.file && start <= claim.start && claim.end <= end)
    if (own?.verdict === 'true') return false
    const parts = unclaimedParts(page, ...linesOf(claim, page))
    // "See `a.ts`" says nothing of what the file does.
    if (
      (
        parts
          .join(' ')
          .match(/\p{L}+/gu)
          ?.join(' ') ?? ''
      ).search(/ |\p{Lo}{3}/u) < 0
    )
      return false

    const history = await this.snapshot.history()
    // The line's own words date it, since those outlast a fix to its names.
    const phrase = parts.flatMap(part => part.split(/[\r\n]+/)).reduce((longest, part) => (part.length > longest.length ? part : longest))
    const written = this.snapshot.tracked(claim.file) ? await history.writtenAt(claim.file, phrase.trim()) : 0
    if (written === 0 && history.depth !== 'full') return true
    for (const target of claim.targets) if (await this.#hasChanged(claim, target, written, history)) return true
    return false
  }

  async #hasChanged(claim: CheckedClaim, target: string, since: number, history: History): Promise<boolean> {
    const { snapshot } = this
    if (claim.type === 'PATH') {
      for (const file of snapshot.kind(target) === 'dir' ? snapshot.filesUnder(target) : [target]) {
        if (await cached(this.#fileChanges, `${since} ${file}`, () => this.#wasEdited(file, since, Infinity, history))) return true
      }
      return false
    }
    if (!(await this.#wasEdited(target, since, Infinity, history))) return false
    const [was, now] = await Promise.all([history.at(since).read(target), snapshot.read(target)])
    const [oldName, newName] = [claim.anchor, claim.correction?.replacement ?? claim.anchor].map(text => nameIn(claim, text))
    if (was === undefined || now === undefined || !oldName || !newName) return true
    const renamed = was.replace(wholeWord(oldName), () => newName)
    return claim.type === 'SCRIPT' ? definitionOf(newName, renamed) !== definitionOf(newName, now) : renamed !== now
  }

  async #wasEdited(file: string, since: number, before: number, history: History): Promise<boolean> {
    const change = history.changesTo(file).findLast(({ commit }) => since < commit && commit < before)
    if (!change) return false
    if (change.kind !== 'added') return true
    const deleted = await this.#deletedIn(change.commit, history)
    const former = deleted.get(await versionOf(file, change.commit, change.commit, history))
    // With no equal file gone, it is either new or was moved and edited at once.
    if (former === undefined && deleted.size > 0) return true
    return this.#wasEdited(former ?? file, since, change.commit, history)
  }

  /** The files that a commit took away, by their last version. */
  #deletedIn(commit: number, history: History): Promise<Map<string | undefined, string>> {
    return cached(this.#movedFrom, commit, async () => {
      const deleted = history.changesIn(commit).filter(({ kind }) => kind === 'deleted')
      const compared = history.commitAt(commit).sha ? deleted : deleted.slice(0, MOST_PENDING_DELETIONS)
      const versions = await Promise.all(
        compared.map(async ({ path }) => [await versionOf(path, commit - 1, commit, history), path] as const),
      )
      return new Map(versions.filter(([version]) => version !== undefined))
    })
  }
}

/** Equal for files of equal content, among those compared for one `change`. */
async function versionOf(file: string, commit: number, change: number, history: History): Promise<string | undefined> {
  return history.commitAt(change).sha ? history.contentId(file, commit) : history.at(commit).read(file)
}

function nameIn({ type }: CheckedClaim, anchor: string): string | undefined {
  return type === 'SCRIPT' ? anchor.split(/\s+/).at(-1) : anchor.match(/\w+/g)?.at(-1)
}

function wholeWord(name: string): RegExp {
  return new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?![\\w-])`, 'g')
}

/** Each line that names the task, with what belongs to it: the lines indented beneath it, or the rest of its TOML table. */
function definitionOf(task: string, manifest: string): string {
  const lines = manifest.split(/\r?\n/)
  const indentOf = (line: string): number => line.search(/\S|$/)
  const definitions = lines.flatMap((line, at) => {
    if (!wholeWord(task).test(line)) return []
    const ends = (other: string): boolean =>
      line.startsWith('[') ? other.startsWith('[') : other.trim() !== '' && indentOf(other) <= indentOf(line)
    const end = lines.findIndex((other, index) => index > at && ends(other))
    return lines.slice(at, end < 0 ? undefined : end)
  })
  // A task that the file does not name is one of many that a pattern or a tool provides.
  return definitions.length === 0
    ? manifest
    : definitions
        .map(line => line.trim().replace(/,$/, ''))
        .filter(Boolean)
        .join('\n')
}
