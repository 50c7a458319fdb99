import { randomUUID } from 'node:crypto'
import type { Fix } from '../model/finding.js'
import { groupBy } from '../support/collections.js'
import { MemdError, messageOf } from '../support/errors.js'
import { plural } from '../support/text.js'
import { applyFixes, type Approved } from './apply.js'
import type { Queue, QueueEntry } from './queue.js'
import { rewording } from './wording.js'

export interface Choice {
  id: string
  /** Which of the finding's fixes, from 0. */
  option?: number
  /** The user's own text for the finding's line, and the line as they saw it. */
  wording?: { text: string; was?: string }
  /** What the user chose in place of the queued fixes. */
  change?: OwnChange
  /** The id of another choice whose text takes this finding with it. Nothing is written for this one. */
  settledBy?: string
}

/** A removal takes out the line or sentence, and a drop only the name. `was` is what the user saw: the text to be removed, or the whole file before they edited it. */
export type OwnChange =
  { kind: 'successor'; text: string } | { kind: 'removal' | 'drop'; was: string } | { kind: 'edit'; was: string; text: string }

export interface Pending {
  queue: Queue
  entry: QueueEntry
}

/** `made` is the fix for a `change`. */
export type Wanted = Pending & Omit<Choice, 'id'> & { made?: Fix }

export const SETTLED = 'settled by another fix'

/** Names a finding that something was done with. */
export interface Handled {
  id: string
  file: string
  line: number
}

export interface Outcome {
  applied: (Handled & { title: string })[]
  refused: (Handled & { why: string })[]
}

export function handled({ id, finding }: QueueEntry): Handled {
  return { id, file: finding.file, line: finding.line }
}

/** One approval, which one undo takes back. It is written in rounds, since a fix that collides with another must be worked out again. */
export class Approver {
  readonly outcome: Outcome = { applied: [], refused: [] }
  readonly #approval = randomUUID()
  readonly #seen = new Set<string>()
  #waiting: Wanted[] = []

  constructor(private readonly stamps: boolean) {}

  get waiting(): QueueEntry[] {
    return this.#waiting.map(choice => choice.entry)
  }

  /** A fix that was wanted before is not taken again. */
  want(choices: Wanted[]): void {
    for (const choice of choices) {
      if (!this.#seen.has(choice.entry.id)) this.#waiting.push(choice)
      this.#seen.add(choice.entry.id)
    }
  }

  /** Refuses the waiting fixes to which there is an objection. */
  async refuseWhere(objectionTo: (choice: Wanted) => Promise<string | undefined>): Promise<void> {
    for (const choice of this.#waiting.splice(0)) {
      const why = await objectionTo(choice)
      if (why === undefined) this.#waiting.push(choice)
      else this.#refuse(choice.entry, why)
    }
  }

  /** `pending` is what the queues hold after a fresh check. Returns whether a file changed. */
  async applyRound(pending: Pending[], memoryFiles: Set<string>): Promise<boolean> {
    // What the user typed goes first, then what they picked, since neither can be worked out again.
    const turnOf = ({ wording, change }: Wanted): number => (wording || change?.kind === 'edit' ? 0 : change ? 1 : 2)
    const wanted = this.#waiting.toSorted((a, b) => turnOf(a) - turnOf(b))
    const latest = new Map(pending.map(({ entry }) => [entry.id, entry]))
    const isLaterRound = this.outcome.applied.length > 0
    const approved = wanted.flatMap(choice => this.#resolve(choice, latest, isLaterRound))
    this.#waiting = []

    let changed = false
    for (const own of groupBy(approved, one => one.queue.home.stateDir).values()) {
      const { queue } = own[0] as Wanted
      try {
        const { applied, refused, deferred } = await applyFixes(queue, own, { approval: this.#approval, stamps: this.stamps, memoryFiles })
        this.outcome.applied.push(...applied.map(({ entry, fix }) => ({ ...handled(entry), title: fix.title })))
        for (const { entry, why } of refused) this.#refuse(entry, why)
        for (const one of own.filter(each => deferred.includes(each))) {
          // Looked for again, its text might be found on a twin line that the user never saw.
          if (one.made) this.#refuse(one.entry, 'another fix of this approval changes the same text')
          else this.#waiting.push(one)
        }
        changed ||= applied.length > 0
      } catch (error) {
        if (this.outcome.applied.length === 0) throw error
        for (const { entry } of own) this.#refuse(entry, messageOf(error))
      }
    }
    return changed
  }

  #resolve(choice: Wanted, latest: Map<string, QueueEntry>, isLaterRound: boolean): (Wanted & Approved)[] {
    const { origin, basis } = choice.entry.finding
    // A finding that was not checked again stands as it was queued.
    const wasChecked = origin === 'verify' || origin === 'reader' || basis !== undefined
    const entry = latest.get(choice.entry.id) ?? (!wasChecked ? choice.entry : isLaterRound ? renamed(choice.entry, latest) : undefined)
    try {
      if (entry) {
        this.#seen.add(entry.id)
        return [{ ...choice, entry, fix: fixFor(choice, entry) }]
      }
      if (isLaterRound && !choice.wording && !basis && origin !== 'reader')
        this.outcome.applied.push({ ...handled(choice.entry), title: SETTLED })
      else this.#refuse(choice.entry, 'its line or its evidence has changed since it was queued')
    } catch (error) {
      this.#refuse(choice.entry, messageOf(error))
    }
    return []
  }

  #refuse(entry: QueueEntry, why: string): void {
    this.outcome.refused.push({ ...handled(entry), why })
  }
}

/** A claim gets a new id when an earlier round has reworded its line. */
function renamed({ finding: old }: QueueEntry, latest: Map<string, QueueEntry>): QueueEntry | undefined {
  const offer = (fixes: Fix[]): string => fixes.map(fix => fix.title).join('\n')
  return [...latest.values()].find(
    ({ finding: { file, line, reason, fixes } }) =>
      file === old.file && line === old.line && reason === old.reason && offer(fixes) === offer(old.fixes),
  )
}

function fixFor({ queue, option, wording, made }: Wanted, entry: QueueEntry): Fix {
  if (made) return made
  if (wording) return rewording(queue, entry, wording.was ?? entry.lineText, wording.text)
  const { fixes, origin } = entry.finding
  if (fixes.length === 0) throw new MemdError('it waits for your own wording; give it with --text')
  // An audit puts its recommendation first. Rival candidates have none.
  if (option === undefined && origin === 'verify' && fixes.length > 1)
    throw new MemdError(`it has ${fixes.length} candidates; pick one with --choose`)
  const fix = fixes[option ?? 0]
  if (!fix) throw new MemdError(`it has only ${plural(fixes.length, 'option')}`)
  return fix
}
