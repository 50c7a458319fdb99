import type { Modality } from '../model/claim.js'
import type { Block, Span } from '../model/document.js'
import { holds } from './inlines.js'

/** "Removed in v2" is a status, and "Deleted items view" a description. */
const status = (words: string): RegExp =>
  new RegExp(String.raw`^\W*(?:${words})(?:\W*$|\s*[(,;:.—–]| - | (?:in|by|since|on|at|from|for|with|as of) )`)

const STATUSES: [Modality, RegExp][] = [
  [
    'past',
    status(
      String.raw`(?:was |now )?(?:removed|deleted|retired|dropped|gone|obsolete|replaced|superseded|no longer (?:exists|used))|(?:renamed|moved)(?: to .*)?`,
    ),
  ],
  ['template', status('planned|proposed|not yet \\w+|to be (?:created|written|added)')],
  ['generated', status('(?:auto-?)?generated|git-?ignored|untracked|not (?:committed|tracked|checked in)|build output')],
]

/** In a table, a cell that gives a status speaks for what the row is about: its first cell. */
export function statusModality(span: Span, row: Block): Modality | undefined {
  const [subject, ...others] = row.cells ?? []
  if (!subject || !holds(subject, span.start)) return undefined
  const cells = others.map(({ start, end }) =>
    row.text
      .slice(start - row.start, end - row.start)
      .slice(0, 200)
      .replace(/[*_]/g, '')
      .toLowerCase(),
  )
  return STATUSES.find(([, sign]) => cells.some(cell => sign.test(cell)))?.[0]
}
