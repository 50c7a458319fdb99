import { displayPath } from '../../config/paths.js'
import { gather } from '../support/collections.js'
import { replaceSpan } from '../support/edits.js'
import { MemdError } from '../support/errors.js'
import { writeObstacle } from '../support/files.js'
import { findByPrefix } from '../support/ids.js'
import { Drafts, splice } from './drafts.js'
import { groupFinder } from './groups.js'
import { followLinks } from './guard.js'
import { type Batch, type ChangedFile, historyChange, readHistory, type Step } from './history.js'
import { removeIfEmpty, withJournal } from './journal.js'
import type { Queue, QueueEntry, QueueHome } from './queue.js'
import { relocate, twinFinder } from './relocate.js'

type EntryTest = (entry: QueueEntry) => boolean

/**
 * Takes back one fix, those of one rename, or all that the last approval applied: wholly, or not at all. Returns what it took back.
 * Without an id it sees only the fixes that pass `isOwn`.
 */
export async function undoFixes(queues: [Queue, ...Queue[]], id?: string, isOwn: EntryTest = () => true): Promise<QueueEntry[]> {
  const [{ home }] = queues
  return withJournal(home.paths, async commit => {
    const histories = queues.map(queue => ({ queue, batches: readHistory(queue.home), undone: [] as QueueEntry[] }))
    const newestFirst = histories
      .flatMap(({ batches }) => batches)
      .reverse()
      .sort((a, b) => b.at - a.at)
    const drafts = new Drafts()
    const folders: string[] = []
    for (const [batch, entries] of chosen(newestFirst, id, isOwn)) {
      const ids = new Set(entries.map(entry => entry.id))
      for (const changed of batch.files) folders.push(...takeBack(changed, ids, drafts, home))
      batch.entries = batch.entries.filter(entry => !ids.has(entry.id))
      histories.find(({ batches }) => batches.includes(batch))?.undone.unshift(...entries)
    }

    const touched = histories.filter(({ undone }) => undone.length > 0)
    if (touched.length === 0) return []
    const records = touched.map(({ queue, batches }) =>
      historyChange(
        queue.home,
        batches.filter(batch => batch.entries.length > 0),
      ),
    )
    await commit([...drafts.changes(), ...records])
    removeIfEmpty(folders)
    for (const { queue, undone } of touched) await queue.add(undone.map(entry => entry.finding))
    return touched.flatMap(({ undone }) => undone)
  })
}

function chosen(newestFirst: Batch[], id: string | undefined, isOwn: EntryTest): [Batch, QueueEntry[]][] {
  if (id === undefined) {
    const last = newestFirst.find(batch => batch.entries.some(isOwn))
    return newestFirst.filter(batch => batch.approval === last?.approval).map(batch => [batch, batch.entries.filter(isOwn)])
  }
  const applied = newestFirst.flatMap(batch => batch.entries)
  const group = groupFinder(applied)(id)
  if (group) {
    // A fix that was reverted by hand and applied again is in the history twice.
    const latest = new Set(gather(group.entries, member => member.id).map(([newest]) => newest))
    return newestFirst.map(batch => [batch, batch.entries.filter(member => latest.has(member))])
  }
  const entry = findByPrefix(applied, id, one => [one.id, one.finding.id])
  if (!entry) throw new MemdError(`no applied fix has the id ${id}; run memd undo without one to take back the last approval`)
  return newestFirst.filter(batch => batch.entries.includes(entry)).map(batch => [batch, [entry]])
}

/** Reverses the steps of these fixes in the draft, and moves the other steps along. Returns folders that may now be empty. */
function takeBack(changed: ChangedFile, ids: Set<string>, drafts: Drafts, { root, paths }: QueueHome): string[] {
  const { file, steps, created, deleted } = changed
  const isUndone = ({ owners }: Step): boolean => owners.some(owner => ids.has(owner))
  if (!steps.some(isUndone)) return []
  const refusal = new MemdError(
    `${displayPath(file, root, paths)} has been edited since the fix, so nothing was undone; take that edit back first`,
  )
  if (followLinks(file) !== file) throw refusal
  const draft = drafts.open(file)
  if ((draft.text === undefined) !== Boolean(deleted)) throw refusal
  const obstacle = writeObstacle(file)
  if (obstacle) throw new MemdError(`${displayPath(file, root, paths)} ${obstacle}, so nothing was undone`)
  changed.steps = steps.filter(step => !isUndone(step))
  if (deleted) {
    Object.assign(draft, { bytes: Buffer.from(deleted.bytes, 'base64'), mode: deleted.mode })
    return []
  }

  const source = draft.text ?? ''
  const edits = steps.flatMap(step => {
    const { expected, text } = step.inverse
    const start = relocate(source, step.inverse, step.twin)
    if (start === undefined && isUndone(step)) throw refusal
    const bytes = step.bytes === undefined ? undefined : Buffer.from(step.bytes, 'base64')
    return start === undefined ? [] : [{ step, start, end: start + expected.length, text: isUndone(step) ? text : expected, bytes }]
  })
  const { text, placed } = splice(source, edits)
  const overlap = placed.some(({ edit }, index) => edit.start < (placed[index - 1]?.edit.end ?? 0))
  if (overlap || (created && text !== '')) throw refusal

  const twinOf = twinFinder(text)
  for (const { edit, span } of placed) {
    const inverse = replaceSpan(file, text, span, edit.step.inverse.text)
    Object.assign(edit.step, { inverse, twin: twinOf(inverse) })
  }
  if (created) draft.bytes = undefined
  else draft.edit(edits.filter(({ step }) => isUndone(step)))
  return created ?? []
}
