import type { Fix, Operation } from '../../model/finding.js'
import { replaceSpan, wholeLines } from '../../support/edits.js'
import type { Archive } from './archive.js'
import { placeOf } from './pairs.js'
import type { Entry, Suspicion } from './types.js'

/** `archive-other` keeps this entry of a pair and archives the other. */
export type Action = 'archive' | 'archive-other' | 'correct'

export interface Offer extends Fix {
  action: Action
}

export interface Desk {
  /** Missing where the archive cannot be read; nothing may leave a file then. */
  archive?: Archive
  today: string
  keepDate: boolean
}

const TITLE_WORDS = 8

/** The default first: to archive, or in a directed audit to correct. */
export function offersFor(suspicion: Suspicion, desk: Desk, prefersCorrection: boolean): Offer[] {
  const { entry, corrected } = suspicion
  const corrections = corrected === undefined ? [] : correctionsOf(entry, corrected, desk)
  return prefersCorrection ? [...corrections, ...archivals(suspicion, desk)] : [...archivals(suspicion, desk), ...corrections]
}

/** The user's own wording. For a duplicate it becomes the text of the copy that stays, whose old text is archived too. */
export function rewordings({ entry, other, category, reason }: Suspicion, text: string, desk: Desk): Offer[] {
  if (category !== 'duplicate' || !other || !desk.archive) return correctionsOf(entry, text, desk)
  const record = desk.archive.record([entry, other], category, `merged: ${reason}`)
  return correctionsOf(other, text, desk, 'merge both into').map(offer => ({
    ...offer,
    operations: [record, ...offer.operations, removalOf(entry)],
  }))
}

function archivals({ entry, other, category, reason }: Suspicion, { archive }: Desk): Offer[] {
  if (!archive) return []
  const offer = (action: Action, title: string, archived: Entry, why: string): Offer => ({
    action,
    title,
    operations: [archive.record([archived], category, why), removalOf(archived)],
    proven: false,
  })
  if (!other) return [offer('archive', `archive "${excerptOf(entry)}"`, entry, reason)]
  const otherReason = `${category === 'duplicate' ? 'same as' : 'opposed by'} ${placeOf(entry, other)}`
  return [
    offer('archive', `archive it, and keep ${placeOf(other, entry)}`, entry, reason),
    offer('archive-other', `keep it, and archive ${placeOf(other, entry)}`, other, otherReason),
  ]
}

/** Line numbers shift as entries leave, so a title names the entry by its words. */
function excerptOf({ text }: Entry): string {
  const words = text.split(/\s+/)
  return words.length > TITLE_WORDS ? `${words.slice(0, TITLE_WORDS).join(' ')} ...` : words.join(' ')
}

function removalOf(entry: Entry): Operation {
  const { absolute, document } = entry.file
  return replaceSpan(absolute, document.text, wholeLines(document.text, entry), '')
}

function correctionsOf(entry: Entry, text: string, { today, keepDate }: Desk, verb = 'correct it to'): Offer[] {
  const { absolute, document } = entry.file
  const prefix = entry.source.slice(0, entry.source.length - entry.text.length)
  const offer = (note: string, lead: string): Offer => ({
    action: 'correct',
    title: `${verb} "${text}"${note}`,
    operations: [replaceSpan(absolute, document.text, entry, lead + text)],
    proven: false,
  })
  if (entry.date === undefined) return [offer('', prefix)]
  const sameDay = offer(', and keep its date', prefix)
  return keepDate ? [sameDay] : [offer(', and date it today', prefix.replace(entry.date, today)), sameDay]
}
