import type { Choice } from '../../daemon/api/approve.js'
import type { Offer } from '../../daemon/api/causes.js'
import type { QueuedFix } from '../../daemon/api/queue.js'

export interface Taken {
  choice: Omit<Choice, 'id'>
  swaps?: Offer['swaps']
  /** The lines that the user typed. */
  written?: string[]
}

type Decision = Taken | 'skip' | 'dismiss'

/** The answers of one review, by the id of the fix. Nothing is carried out before it ends, so any can be taken back. */
export class Decisions {
  #now = new Map<string, { fix: QueuedFix; decision: Decision }>()
  #marked = new Map(this.#now)
  readonly #earlier: Map<string, { fix: QueuedFix; decision: Decision }>[] = []

  has(fix: QueuedFix): boolean {
    return this.#now.has(fix.id)
  }

  set(fix: QueuedFix, decision: Decision): void {
    this.#now.set(fix.id, { fix, decision })
  }

  /** The text of `fix` takes the `covered` findings with it, whatever was said of them before. */
  take(fix: QueuedFix, taken: Taken, covered: QueuedFix[] = []): void {
    // An edit of a whole file holds more than the line of the finding that it is kept under.
    const others = covered.filter(other => other.id !== fix.id && this.editOf(other.file)?.fix.id !== other.id)
    for (const other of others) this.set(other, { choice: { settledBy: fix.id } })
    this.set(fix, taken)
  }

  /** Ends one answer. Returns whether it decided anything. */
  mark(): boolean {
    const hasChanged = [...this.#now].some(([id, one]) => this.#marked.get(id) !== one)
    if (hasChanged) this.#earlier.push(this.#marked)
    this.#marked = new Map(this.#now)
    return hasChanged
  }

  /** Takes back the last answer. Returns false if there was none. */
  back(): boolean {
    const earlier = this.#earlier.pop()
    if (earlier) [this.#now, this.#marked] = [new Map(earlier), earlier]
    return earlier !== undefined
  }

  get taken(): (Taken & { fix: QueuedFix })[] {
    return [...this.#now.values()].flatMap(({ fix, decision }) => (typeof decision === 'object' ? [{ ...decision, fix }] : []))
  }

  get dismissed(): QueuedFix[] {
    return [...this.#now.values()].flatMap(({ fix, decision }) => (decision === 'dismiss' ? [fix] : []))
  }

  /** What the user has made of this file in their editor so far. */
  editOf(file: string): { fix: QueuedFix; was: string; text: string } | undefined {
    return this.taken.flatMap(({ fix, choice: { change } }) =>
      fix.file === file && change?.kind === 'edit' ? [{ ...change, fix }] : [],
    )[0]
  }

  /** The finding's line with the changes that are decided for it. */
  lineAfter({ file, line, lineText = '' }: QueuedFix): string {
    return this.taken
      .flatMap(({ fix, swaps = [] }) => (fix.file === file && fix.line === line ? swaps : []))
      .reduce((text, [old, wanted]) => text.replace(old, () => wanted), lineText)
  }
}
