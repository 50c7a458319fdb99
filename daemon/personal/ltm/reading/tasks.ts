import { batched, type BatchSize } from '../../../reader/batches.js'
import { type Asked, type Task, taskOf } from '../../../reader/task.js'
import { groupBy } from '../../../support/collections.js'
import { withCredentialsMasked } from '../../../support/credentials.js'
import type { Workspace } from '../../../verify/workspace.js'
import type { LtmAudit } from '../audit.js'
import { checkEntries } from '../check.js'
import type { Checked, Entry, LtmRequest, Suspicion } from '../types.js'
import { CODE_ANSWER, CODE_INSTRUCTIONS, DIRECTED_ANSWER, DIRECTED_INSTRUCTIONS, PAIR_ANSWER, PAIR_INSTRUCTIONS } from './answer.js'
import type { OpenComparison } from './comparisons.js'
import { comparisonId, readingId } from './ids.js'
import { changesSince, commitsSince, notesOn } from './known.js'
import { readIn } from './standing.js'

/** Each entry means opening code, and a reader that is given more at once looks less closely at each. */
const CODE_SIZE: BatchSize = { items: 30, characters: 10_000 }
/** Most entries are unrelated to a statement, which is quickly seen. */
const DIRECTED_SIZE: BatchSize = { items: 100, characters: 20_000 }

/** What may be false comes before what is only said twice. */
export async function ltmTasks({ open, items }: LtmAudit, { context, workspaces }: LtmRequest): Promise<Task[]> {
  const guesses = new Map(items.flatMap(({ suspicion }) => (suspicion.judgment ? [[suspicion.entry, suspicion] as const] : [])))
  const checked = new Map((await checkEntries(open.entries, workspaces, [])).map(one => [one.entry, one]))
  const tasks: Task[] = []
  for (const [workspace, own] of groupBy(open.entries, entry => readIn(entry, workspaces)))
    for (const batch of batched(own, context === undefined ? CODE_SIZE : DIRECTED_SIZE, ({ text }) => text.length))
      tasks.push(await entryTask(batch, { workspace, context, checked, guesses }))
  return [...tasks, ...open.comparisons.map(comparison => pairTask(comparison, guesses))]
}

interface Background {
  workspace?: Workspace
  context?: string
  checked: Map<Entry, Checked>
  /** The JUDGMENT findings of the word lists. */
  guesses: Map<Entry, Suspicion>
}

async function entryTask(entries: Entry[], { workspace, context, checked, guesses }: Background): Promise<Task> {
  const own = entries.flatMap(entry => checked.get(entry) ?? [])
  const history = own.length > 0 ? await (await workspace?.snapshot())?.history() : undefined
  const lines = entries.map(entry => {
    const guess = guesses.get(entry)
    const known = [
      ...(entry.file.tier === 'global' && !checked.has(entry) ? ['for any repository'] : []),
      ...notesOn(checked.get(entry)?.claims ?? []),
      ...(guess && !guess.other ? [`a guess from its words alone: ${guess.reason}`] : []),
    ]
    return describe(readingId(entry, context), entry, known)
  })
  return taskOf({
    root: workspace?.root,
    instructions: context === undefined ? CODE_INSTRUCTIONS : DIRECTED_INSTRUCTIONS,
    data: {
      "The user's statement": context ?? '',
      'The entries, with what a mechanical check already knows of them': lines.join('\n'),
      'Commits since the oldest of them was written': history ? commitsSince(own, history) : '',
      'How the files that they name have changed since': history && context === undefined ? await changesSince(own, history) : '',
    },
    answer: context === undefined ? CODE_ANSWER : DIRECTED_ANSWER,
    statements: entries.map(entry => askedOf(readingId(entry, context), entry)),
  })
}

function pairTask({ asked, set }: OpenComparison, guesses: Map<Entry, Suspicion>): Task {
  const idOf = (entry: Entry): string => comparisonId(entry, set.id)
  const lineOn = (entry: Entry): string => {
    const other = guesses.get(entry)?.other
    const isShown = other !== undefined && (set.entries.includes(other) || asked.includes(other))
    return describe(idOf(entry), entry, isShown ? [`a guess from its words alone: it opposes ${idOf(other)}`] : [])
  }
  return taskOf({
    instructions: PAIR_INSTRUCTIONS,
    data: {
      'The entries to judge': asked.map(lineOn).join('\n'),
      'Further entries to compare them with, which need no answer': set.entries
        .filter(entry => !asked.includes(entry))
        .map(lineOn)
        .join('\n'),
    },
    answer: PAIR_ANSWER,
    statements: asked.map(entry => askedOf(idOf(entry), entry)),
  })
}

function describe(id: string, { file, date, type, text }: Entry, known: string[]): string {
  return JSON.stringify({ id, tier: file.tier, date, type, text: withCredentialsMasked(text), known: known.length > 0 ? known : undefined })
}

function askedOf(id: string, { file, line, end, text }: Entry): Asked {
  return { id, file: file.path, line, endLine: file.document.lineOf(end), text }
}
