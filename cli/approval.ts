import type { Approval } from '../daemon/api/approve.js'
import type { QueuedFix, QueueListing } from '../daemon/api/queue.js'
import type { Context } from './command.js'
import { coverageText } from './render/coverage.js'
import { place } from './render/findings.js'
import { marks } from './render/marks.js'
import { withProgress } from './render/progress.js'
import { interactive, print, style, visible } from './render/terminal.js'
import { wrap, wrapParts } from './render/wrap.js'
import type { Decisions } from './review/decisions.js'
import { Session, type SessionOptions } from './review/session.js'

export interface ReviewOptions extends SessionOptions {
  /** Ids that the user has approved already, to be applied with the rest so that one undo covers all. */
  approved?: string[]
}

export interface Reviewed extends Approval {
  dismissed: string[]
  /** Shown or not, and neither applied nor dismissed. */
  skipped: number
  hasQuit: boolean
}

/** Asks about each cause, then carries out all decisions as one approval. Without a terminal it asks nothing. */
export async function review(context: Context, listing: Pick<QueueListing, 'fixes'>, options: ReviewOptions = {}): Promise<Reviewed> {
  const { api, cwd } = context
  const { stamps, approved = [] } = options
  const session = new Session(context, listing.fixes, options)
  const hasQuit = interactive && !(await session.run())
  const { decisions, fixes } = session

  const lapsed = await lapsedAmong(context, [...decisions.dismissed, ...decisions.taken.map(one => one.fix)])
  const dismissed = decisions.dismissed.filter(fix => !lapsed.includes(fix)).map(fix => fix.id)
  const choices = decisions.taken.filter(({ fix }) => !lapsed.includes(fix)).map(({ fix, choice }) => ({ id: fix.id, ...choice }))
  if (dismissed.length > 0) await api.call('dismiss', { cwd, ids: dismissed })
  const idle: Approval = { applied: [], refused: [], remaining: fixes.length - dismissed.length }
  const approval =
    choices.length + approved.length > 0
      ? await withProgress('Applying', api.call('approve', { cwd, ids: approved, choices, stamps }))
      : idle
  const remaining = approval.remaining - (await dismissRewordedSuspects(context, decisions))
  const why = 'its line or its evidence has changed since it was queued'
  const refused = [...approval.refused, ...lapsed.map(({ id, file, line }) => ({ id, file, line, why }))]
  const done = new Set([...dismissed, ...approval.applied.map(one => one.id)])
  return { ...approval, refused, remaining, dismissed, skipped: fixes.filter(fix => !done.has(fix.id)).length, hasQuit }
}

/** The same for fixes that were just queued. */
export async function reviewIds(context: Context, ids: string[], options: ReviewOptions = {}): Promise<Reviewed> {
  const listing = await context.api.call('queue', { cwd: context.cwd, ids, stamps: options.stamps })
  return review(context, listing, options)
}

/** A fix may leave the queue while the user thinks, and an id that is not queued would fail all their other answers. */
async function lapsedAmong({ api, cwd }: Context, decided: QueuedFix[]): Promise<QueuedFix[]> {
  if (decided.length === 0) return []
  const check = decided.some(fix => fix.origin === 'verify')
  const queued = new Set((await withProgress('Verifying', api.call('queue', { cwd, check }))).fixes.map(fix => fix.id))
  return decided.filter(fix => !queued.has(fix.id))
}

/** Whoever rewrote a line and kept a name that memd had doubted has answered that doubt. Returns how many there were. */
async function dismissRewordedSuspects({ api, cwd }: Context, { taken }: Decisions): Promise<number> {
  if (!taken.some(one => one.written)) return 0
  const isAnswered = ({ file, lineText = '', reason }: QueuedFix): boolean =>
    taken.some(({ fix, written }) => fix.file === file && written?.includes(lineText)) &&
    taken.some(({ fix }) => fix.file === file && fix.reason === reason)
  const kept = (await api.call('queue', { cwd })).fixes.filter(fix => fix.suspect && isAnswered(fix))
  if (kept.length > 0) await api.call('dismiss', { cwd, ids: kept.map(fix => fix.id) })
  print(...kept.flatMap(fix => wrap(`${place(fix)} still ${visible(fix.reason)}. You worded the line, so that is dismissed.`)))
  return kept.length
}

export function printApproval({ applied, refused, gain }: Approval, skipped: number, note?: string): void {
  print(
    ...applied.flatMap(one => wrap(`${place(one)} ${visible(one.title)} ${style.dim(`(${one.id})`)}`, `${style.green(marks.ok)} `)),
    ...refused.flatMap(one =>
      wrap(`${place(one)} not applied: ${visible(one.why)} ${style.dim(`(${one.id})`)}`, `${style.red(marks.bad)} `),
    ),
  )
  if (applied.length > 0) print(style.dim('`memd undo` takes this back.'))
  if (note) print(...wrap(note))
  if (gain) {
    const change = (values: (number | null)[]): string => values.map(value => value ?? 'n/a').join(` ${marks.arrow} `)
    print(
      ...wrapParts(
        [
          `health ${change(gain.health)}`,
          `misleading tokens ${change(gain.misleading)}`,
          `recovered ${gain.recovered}`,
          coverageText(gain.coverage[1]),
        ],
        'GAIN  ',
      ),
    )
  }
  print(`APPROVED: ${applied.length}  SKIPPED: ${skipped}`)
}
