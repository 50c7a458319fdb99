import type { Approval, Choice } from '../daemon/api/approve.js'
import type { QueuedFix, QueueListing } from '../daemon/api/queue.js'
import type { Context } from './command.js'
import { coverageText } from './render/coverage.js'
import { fixIdsOf, type ReviewItem, reviewItemsOf, withoutReworded } from './render/decisions.js'
import { furtherLines, place, renderFix } from './render/findings.js'
import { marks } from './render/marks.js'
import { withProgress } from './render/progress.js'
import { ask, parseNumbers } from './render/prompt.js'
import { interactive, print, style, visible } from './render/terminal.js'
import { screenWidth, truncate, wrap, wrapParts } from './render/wrap.js'

export interface ReviewOptions {
  stamps?: boolean
  /** Ids that the user has approved already, to be applied with the rest so that one undo covers all. */
  approved?: string[]
}

export interface Reviewed extends Approval {
  dismissed: string[]
  /** Shown or not, and neither applied nor dismissed. */
  skipped: number
}

type Decision = Omit<Choice, 'id'> | 'skip' | 'dismiss'
type Answer = Decision | 'all' | 'quit' | number[]

type CheckWording = (id: string, wording: NonNullable<Choice['wording']>) => Promise<{ objection?: string }>

const PAGE = 10
const WORDS: Record<string, 'apply' | 'edit' | 'view' | Exclude<Answer, object>> = {
  a: 'apply',
  apply: 'apply',
  y: 'apply',
  yes: 'apply',
  s: 'skip',
  skip: 'skip',
  n: 'skip',
  no: 'skip',
  e: 'edit',
  edit: 'edit',
  v: 'view',
  view: 'view',
  d: 'dismiss',
  dismiss: 'dismiss',
  all: 'all',
  q: 'quit',
  quit: 'quit',
}

/** Asks about each fix or rename, then carries out all decisions as one approval. Without a terminal it asks nothing. */
export async function review(
  { api, cwd }: Context,
  listing: QueueListing,
  { stamps, approved = [] }: ReviewOptions = {},
): Promise<Reviewed> {
  const { fixes } = listing
  const check: CheckWording = (id, wording) => api.call('checkWording', { cwd, id, wording })
  const decisions = interactive ? [...(await decideAll(withoutReworded(reviewItemsOf(listing)), check))] : []
  // A group goes by the ids of its members, so that a line which has joined it since is not decided unseen.
  const dismissed = decisions.filter(([, decision]) => decision === 'dismiss').flatMap(([item]) => fixIdsOf(item))
  const choices = decisions.flatMap(([item, decision]) =>
    typeof decision === 'object' ? fixIdsOf(item).map(id => ({ id, ...decision })) : [],
  )
  if (dismissed.length > 0) await api.call('dismiss', { cwd, ids: dismissed })
  const idle: Approval = { applied: [], refused: [], remaining: fixes.length - dismissed.length }
  const approval =
    choices.length + approved.length > 0
      ? await withProgress('Applying', api.call('approve', { cwd, ids: approved, choices, stamps }))
      : idle
  const done = new Set([...dismissed, ...approval.applied.map(one => one.id)])
  return { ...approval, dismissed, skipped: fixes.filter(fix => !done.has(fix.id)).length }
}

/** The same for fixes that were just queued. */
export async function reviewIds(context: Context, ids: string[], options: ReviewOptions = {}): Promise<Reviewed> {
  const listing = await context.api.call('queue', { cwd: context.cwd, ids, stamps: options.stamps })
  return review(context, listing, options)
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

async function decideAll(fixes: ReviewItem[], check: CheckWording): Promise<Map<ReviewItem, Decision>> {
  const decisions = new Map<ReviewItem, Decision>()
  let listed = -1
  for (const [index, fix] of fixes.entries()) {
    if (decisions.has(fix)) continue
    const first = index - (index % PAGE)
    const page = fixes.slice(first, first + PAGE)
    if (listed !== first && fixes.length > 1) printList(page, first)
    listed = first
    print(...renderFix(fix, fixes.length > 1 ? `[${index + 1}/${fixes.length}] ` : '', 'v shows them'))
    const answer = await askAbout(fix, first + 1, first + page.length, check)
    print('')

    if (answer === 'quit') break
    if (answer === 'all') {
      // What evidence does not prove still gets its own question.
      for (const later of fixes.slice(index + 1)) if (later.proven && !decisions.has(later)) decisions.set(later, {})
      decisions.set(fix, {})
    } else if (Array.isArray(answer)) {
      for (const [offset, one] of page.entries()) {
        if (answer.includes(first + offset + 1)) decisions.set(one, {})
        else if (!decisions.has(one)) decisions.set(one, 'skip')
      }
    } else decisions.set(fix, answer)
  }
  return decisions
}

function printList(page: ReviewItem[], first: number): void {
  const titleOf = ({ options }: QueuedFix): string =>
    options.length > 1 ? `${options.length} options` : (options[0]?.title ?? 'needs your own wording')
  const width = String(first + page.length).length
  const placeOf = (fix: QueuedFix): string =>
    place(fix).length > screenWidth() / 2 ? marks.ellipsis + place(fix).slice(-screenWidth() / 2 + 3) : place(fix)
  print(
    ...page.map((fix, offset) =>
      truncate(
        `${String(first + offset + 1).padStart(width)}. ${placeOf(fix)}${furtherLines(fix)}  ${fix.suspect ? 'suspect: ' : ''}${visible(titleOf(fix))}`,
        screenWidth(),
      ),
    ),
  )
  if (page.length > 1) print(style.dim(`Decide one by one, or pick from this list: select ${first + 1},${first + page.length}`))
  print('')
}

async function askAbout(fix: ReviewItem, first: number, last: number, check: CheckWording): Promise<Answer> {
  const count = fix.options.length
  const canApply = count === 1 || (count > 1 && fix.origin !== 'verify')
  const offers = [
    ...(canApply ? ['[a]pply'] : []),
    ...(count > 1 ? [`option [1-${count}]`] : []),
    '[s]kip',
    ...('members' in fix ? [] : ['[e]dit']),
    '[d]ismiss',
    ...(canApply ? ['[all]'] : []),
    '[q]uit',
  ]
  for (;;) {
    const text = (await ask(`${offers.join(', ')}?`))?.trim().toLowerCase() ?? 'quit'
    const word = Object.hasOwn(WORDS, text) ? WORDS[text] : undefined
    if (count > 1 && /^\d+$/.test(text)) {
      if (Number(text) >= 1 && Number(text) <= count) return { option: Number(text) - 1 }
    } else if (word === 'view') {
      print(...renderFix(fix))
    } else if (word === 'edit' && 'members' in fix) {
      print(
        ...wrap(
          'A rename is decided as a whole. To reword one line, skip it and run `memd approve ID --text LINE` with the id of that line.',
        ),
      )
    } else if (word === 'edit') {
      const wording = await askWording(fix, check)
      if (wording) return { wording }
    } else if (word === 'apply' || word === 'all') {
      if (canApply) return word === 'all' ? word : {}
    } else {
      const answer = word ?? parseNumbers(text, first, last)
      if (answer) return answer
    }
  }
}

async function askWording({ id, lineText: was }: QueuedFix, check: CheckWording): Promise<Choice['wording']> {
  if (was === undefined) {
    print('This finding has no line of its own to edit.')
    return undefined
  }
  print(style.dim('Edit the line and press Enter. Left as it is, or empty, it changes nothing.'))
  for (let draft = visible(was); ;) {
    const text = await ask('>', draft)
    if (!text?.trim() || text === draft) return undefined
    const { objection } = await withProgress('Verifying', check(id, { text, was }))
    if (objection === undefined) return { text, was }
    print(...wrap(visible(objection), `${style.red(marks.bad)} `))
    draft = text
  }
}
