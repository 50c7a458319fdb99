import type { Offer, QueuedCause } from '../../daemon/api/causes.js'
import type { QueuedFix } from '../../daemon/api/queue.js'
import { cached, groupBy } from '../../daemon/support/collections.js'
import { MemdError, messageOf } from '../../daemon/support/errors.js'
import type { Context, Options } from '../command.js'
import { renderCause, renderCauseList, renderInFull, renderRest, type ShownCause } from '../render/cause.js'
import { withoutReworded } from '../render/decisions.js'
import { renderDiff } from '../render/diff.js'
import { withProgress } from '../render/progress.js'
import { ask } from '../render/prompt.js'
import { questionFor, renderHelp, renderKeys } from '../render/review-keys.js'
import { say } from '../render/setup.js'
import { print, style } from '../render/terminal.js'
import { type Answer, parseAnswer } from './answers.js'
import { askReader } from './ask-reader.js'
import { Decisions } from './decisions.js'
import { countChoices, defaultOffer, isQueuedRemoval, type Member, membersOf, needsWording, offersNumbered } from './members.js'
import { editFile, rewordLine } from './own-text.js'

export interface SessionOptions {
  stamps?: boolean
  /** The command's flags, which may name a reader. */
  flags?: Options
}

/** What follows an answer: the next question, the same cause from its start, or the end. */
type Next = 'on' | 'anew' | 'quit'

const PAGE = 10

/** Asks about the fixes, cause by cause. It only collects the answers. */
export class Session {
  readonly decisions = new Decisions()
  #causes: ShownCause[] = []
  readonly #members = new Map<string, Promise<Member[]>>()

  /** `fixes` grows by what a reader proposes on the way. */
  constructor(
    private readonly context: Context,
    public fixes: QueuedFix[],
    private readonly options: SessionOptions,
  ) {}

  /** Returns false if the user quit. */
  async run(): Promise<boolean> {
    await this.#group()
    let listed = -1
    for (;;) {
      const index = this.#causes.findIndex(cause => this.#openIn(cause).length > 0)
      if (index < 0) return true
      const first = index - (index % PAGE)
      if (listed !== first && this.#causes.length > 1) print(...renderCauseList(this.#causes.slice(first, first + PAGE), first))
      listed = first
      const next = await this.#askAbout(index, first)
      print('')
      if (next === 'quit') return false
    }
  }

  /** The causes that are on the screen keep their places, so that the review goes on where it was. */
  async #group(): Promise<void> {
    const { api, cwd } = this.context
    const byId = new Map(withoutReworded(this.fixes).map(fix => [fix.id, fix]))
    const causes = byId.size > 0 ? await withProgress('Grouping', api.call('causes', { cwd, ids: this.fixes.map(fix => fix.id) })) : []
    const keys = this.#causes.map(cause => cause.key)
    const placeOf = ({ key }: QueuedCause): number => (keys.includes(key) ? keys.indexOf(key) : keys.length)
    this.#causes = causes
      .toSorted((a, b) => placeOf(a) - placeOf(b))
      .map(cause => ({ ...cause, fixes: cause.ids.flatMap(id => byId.get(id) ?? []) }))
      .filter(cause => cause.fixes.length > 0)
    this.#members.clear()
  }

  #openIn({ fixes }: ShownCause): QueuedFix[] {
    return fixes.filter(fix => !this.decisions.has(fix))
  }

  #membersOf(cause: ShownCause): Promise<Member[]> {
    const { api, cwd } = this.context
    return cached(this.#members, cause.key, async () => {
      const ids = cause.fixes.map(fix => fix.id)
      const explaining = withProgress('Reading the commit', api.call('explain', { cwd, ids, stamps: this.options.stamps }))
      // The queued fixes can still be decided on without it.
      const explanations = await explaining.catch((error: unknown) => {
        say('warn', messageOf(error))
        return []
      })
      return membersOf(cause.fixes, explanations)
    })
  }

  async #askAbout(index: number, first: number): Promise<Next> {
    const cause = this.#causes[index] as ShownCause
    const page = this.#causes.slice(first, first + PAGE)
    const members = await this.#membersOf(cause)
    const stillOpen = (): Member[] => members.filter(member => !this.decisions.has(member.fix))
    const label = this.#causes.length > 1 ? `[${index + 1}/${this.#causes.length}] ` : ''
    print(...renderCause(cause, stillOpen(), label), ...renderKeys(stillOpen()))
    for (let open = stillOpen(); open.length > 0; open = stillOpen()) {
      const typed = (await ask(questionFor(open))) ?? 'quit'
      const answer = parseAnswer(typed, { choices: countChoices(open), members: members.length, list: [first + 1, first + page.length] })
      if (!answer) {
        print(style.dim('That is no answer; ? lists them.'))
        continue
      }
      if (answer.action === 'select') this.#select(page, first, answer.numbers, cause, open)
      else {
        const next = await this.#act(answer, open).catch((error: unknown): Next => {
          // A missing editor or reader must not cost the answers given so far.
          say('bad', messageOf(error))
          return 'on'
        })
        if (next !== 'on') return next
      }
      if (this.decisions.mark() && stillOpen().length > 0) print(...renderRest(stillOpen()), ...renderKeys(stillOpen()))
    }
    return 'on'
  }

  async #act(answer: Exclude<Answer, { action: 'select' }>, open: Member[]): Promise<Next> {
    const { context, decisions } = this
    if (answer.action === 'choose') return this.#take(offersNumbered(open, answer.choice))
    const chosen = open.filter(member => answer.only?.includes(member.number) ?? true)
    if (chosen.length === 0) throw new MemdError('those are decided already; b takes back the last answer')
    switch (answer.action) {
      case 'apply':
        return this.#take(withOffer(chosen, defaultOffer), 'there is no single fix to apply; ? lists the other answers')
      case 'all':
        this.#take(withOffer(chosen, defaultOffer), 'there is no single fix to apply; ? lists the other answers')
        // What evidence does not prove still gets its own question.
        this.#takeProven(this.#causes)
        return 'on'
      case 'remove':
        return this.#remove(chosen)
      case 'skip':
      case 'dismiss':
        for (const { fix } of chosen) decisions.set(fix, answer.action)
        return 'on'
      case 'edit':
        for (const { fix } of firstOfEach(chosen, ({ fix: { file, line } }) => `${file}:${line}`))
          await rewordLine(context, fix, this.fixes, decisions)
        return 'on'
      case 'open':
        for (const { fix } of firstOfEach(chosen, member => member.fix.file)) await editFile(context, fix, this.fixes, decisions)
        return 'on'
      case 'word':
        return this.#word(chosen)
      case 'view':
        print(...renderInFull(chosen))
        return 'on'
      case 'help':
        print(...renderHelp())
        return 'on'
      case 'back':
        if (!decisions.back()) throw new MemdError('there is no answer to take back')
        return 'anew'
      case 'quit':
        return 'quit'
    }
  }

  #take(offers: [Member, Offer][], whyNone = ''): Next {
    if (offers.length === 0) throw new MemdError(whyNone)
    for (const [{ fix, removal }, offer] of offers) {
      // An earlier one of these may have taken this one's text with it.
      if (this.decisions.has(fix)) continue
      // Removals that are worked out together leave no doubled blank line between them.
      const taken = removal && isQueuedRemoval(offer) && offers.length > 1 ? removal : offer
      const gone = [...(fix.settles ?? []), ...((isQueuedRemoval(taken) ? removal : taken)?.covers ?? [])]
      this.decisions.take(
        fix,
        taken,
        this.fixes.filter(other => gone.includes(other.finding)),
      )
    }
    return 'on'
  }

  #takeProven(causes: ShownCause[]): void {
    for (const fix of causes.flatMap(cause => this.#openIn(cause))) if (fix.proven) this.decisions.set(fix, { choice: {} })
  }

  #remove(chosen: Member[]): Next {
    const offers = withOffer(chosen, member => member.removal)
    this.#take(offers, 'that cannot be removed: it is about safety, or other text depends on it; reword it with e or o')
    // A whole line was on the screen as it goes. Of a part, the user has not seen what stays.
    const diffs = offers.filter(([{ fix, removal }]) => offers.length === 1 || removal?.shown !== fix.lineText?.trim())
    print(...firstOfEach(diffs, ([, offer]) => offer.diff).flatMap(([, offer]) => renderDiff(offer.diff, '    ')))
    print(style.dim('It will be removed; b takes that back.'))
    return 'on'
  }

  /** Of a cause that has not been shown, only the proven fixes are taken: the list names no others. */
  #select(page: ShownCause[], first: number, numbers: number[], current: ShownCause, open: Member[]): void {
    for (const [offset, cause] of page.entries()) {
      const [only] = cause.fixes
      if (!numbers.includes(first + offset + 1)) for (const fix of this.#openIn(cause)) this.decisions.set(fix, 'skip')
      else if (cause === current && open.some(defaultOffer)) this.#take(withOffer(open, defaultOffer))
      else if (only && cause.fixes.length === 1) this.decisions.set(only, { choice: {} })
      else this.#takeProven([cause])
    }
  }

  async #word(chosen: Member[]): Promise<Next> {
    const { api, cwd } = this.context
    const asked = chosen.filter(needsWording).map(member => member.fix)
    if (asked.length === 0) throw new MemdError('a reader words only contradictions and suspects that have no proven fix')
    await askReader(this.context, asked, this.options.flags ?? {})
    const { fixes } = await api.call('queue', { cwd, stamps: this.options.stamps })
    const known = new Set(this.fixes.map(fix => fix.id))
    // A finding that the reader upheld has that among its evidence now.
    this.fixes = [
      ...this.fixes.map(old => fixes.find(fix => fix.id === old.id) ?? old),
      ...fixes.filter(fix => fix.origin === 'reader' && !known.has(fix.id)),
    ]
    await this.#group()
    return 'anew'
  }
}

function withOffer(members: Member[], offerOf: (member: Member) => Offer | undefined): [Member, Offer][] {
  return members.flatMap((member): [Member, Offer][] => {
    const offer = offerOf(member)
    return offer ? [[member, offer]] : []
  })
}

function firstOfEach<T>(items: T[], keyOf: (item: T) => string): T[] {
  return [...groupBy(items, keyOf).values()].flatMap(same => same.slice(0, 1))
}
