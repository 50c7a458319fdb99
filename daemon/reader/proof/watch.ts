import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { RecordingSnapshot } from '../../engine/snapshot.js'
import type { Quote } from '../../model/finding.js'
import { filesChangedBetween } from '../../repo/git/search.js'
import { isCode, isTestOrFixture } from '../../repo/role.js'
import type { Files } from '../../repo/types.js'
import { isAgentsPlace } from '../../sources/agents/is-place.js'
import { readCache, writeCache } from '../../support/cache-file.js'
import { cached, unique } from '../../support/collections.js'
import { digest } from '../../support/hash.js'
import type { Workspace } from '../../verify/workspace.js'
import { exists, filesToSearch, hasAbsentText } from './absence.js'
import { lineOfQuote } from './locate.js'
import type { Absence, Proof, WatchedQuote } from './types.js'

/** What the last look found, so that the next need only search what has changed since. */
interface Look {
  head?: string
  uncommitted: string[]
  /** By a quote or an absence: the files that had it. For a quote, those other than its own. */
  holders: Record<string, string[]>
  /** By a quote and a file's text: its line there, or 0. */
  lines: Record<string, number>
}

/** Tells which proofs still hold in the work tree. No model runs for that. Take a new one for each snapshot. */
export class ProofWatch {
  readonly #file: string
  readonly #last?: Look
  readonly #next: Look
  readonly #changed = new Map<string, Promise<string[] | undefined>>()
  readonly #earlier = new Map<string, Promise<Files>>()
  readonly #digests = new Map<string, string>()

  /** `name` sets its cache apart from those of other kinds of answers. */
  constructor(
    private readonly workspace: Workspace,
    private readonly snapshot: RecordingSnapshot,
    name: string,
  ) {
    this.#file = path.join(workspace.stateDir, `proofs-${name}.json`)
    this.#last = readCache<Look>(this.#file)
    this.#next = { head: snapshot.head, uncommitted: [...(snapshot.status?.changes.keys() ?? [])], holders: {}, lines: {} }
  }

  /** The proof's quotes at the places where they stand now; undefined if any part of it no longer holds. */
  async standing({ commit, quotes, absent, present }: Proof): Promise<Quote[] | undefined> {
    if (!present.every(one => exists(this.snapshot, one))) return undefined
    for (const absence of absent) if (await this.#hasAppeared(absence)) return undefined
    const found = await Promise.all(quotes.map(quote => this.#find(quote, commit)))
    return found.every(quote => quote !== undefined) ? found : undefined
  }

  /** Makes the next look quick. */
  save(): void {
    if (!isDeepStrictEqual(this.#next, this.#last)) writeCache(this.#file, this.#next)
  }

  async #find(quote: WatchedQuote, commit: string | undefined): Promise<Quote | undefined> {
    const key = digest(quote.file, quote.text, quote.fingerprint, quote.count, commit ?? '')
    const own = await this.#lineIn(quote.file, quote, key)
    if (own !== undefined || commit === undefined) return own === undefined ? undefined : { file: quote.file, line: own, text: quote.text }
    // A copy that was there all along is not where the code went.
    const cameThere = async (file: string): Promise<boolean> => {
      if (!mayHaveMovedTo(quote, file) || (await lineOfQuote(quote, file, await this.snapshot.read(file))) === undefined) return false
      if (await isAgentsPlace(file)) return false
      const then = await cached(this.#earlier, commit, () => this.workspace.repository.at(commit)).catch(() => undefined)
      return (await lineOfQuote(quote, file, await then?.read(file))) === undefined
    }
    const [file] = await this.#holders(key, cameThere, async () => (await this.#changedSince(commit)) ?? [])
    const line = file === undefined ? undefined : await this.#lineIn(file, quote, key)
    return file === undefined || line === undefined ? undefined : { file, line, text: quote.text }
  }

  async #hasAppeared(absence: Absence): Promise<boolean> {
    const { snapshot } = this
    if (absence.text === '') return exists(snapshot, absence.path)
    const has = (file: string): Promise<boolean> => hasAbsentText(absence, snapshot, file)
    return (await this.#holders(digest(absence.path, absence.text), has, () => filesToSearch(absence, snapshot))).length > 0
  }

  async #holders(key: string, holds: (file: string) => Promise<boolean>, firstSearch: () => Promise<string[]>): Promise<string[]> {
    const { head, uncommitted = [], holders = {} } = this.#last ?? {}
    const changed = holders[key] && head !== undefined ? await this.#changedSince(head) : undefined
    const candidates = changed ? [...(holders[key] ?? []), ...changed, ...uncommitted] : await firstSearch()
    const files = unique([...candidates, ...this.#next.uncommitted]).filter(file => this.snapshot.kind(file) === 'file')
    const held = await Promise.all(files.map(holds))
    return (this.#next.holders[key] = files.filter((_, index) => held[index]).sort())
  }

  async #lineIn(file: string, quote: WatchedQuote, quoteKey: string): Promise<number | undefined> {
    const text = this.snapshot.kind(file) === 'file' ? await this.snapshot.read(file) : undefined
    if (text === undefined) return undefined
    const key = `${quoteKey} ${cached(this.#digests, file, () => digest(file, text))}`
    this.#next.lines[key] ??= this.#last?.lines[key] ?? (await lineOfQuote(quote, file, text)) ?? 0
    return this.#next.lines[key] || undefined
  }

  #changedSince(commit: string): Promise<string[] | undefined> {
    const { root, head } = this.snapshot
    return cached(this.#changed, commit, async () => (head === undefined ? undefined : filesChangedBetween(root, commit, head)))
  }
}

/** Code that turns up in a test or a document has been copied, and not moved. */
export function mayHaveMovedTo({ file: from }: Quote, to: string): boolean {
  return to !== from && isCode(to) === isCode(from) && isTestOrFixture(to) === isTestOrFixture(from)
}
