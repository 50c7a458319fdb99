import { diffLines } from 'diff'
import { appending } from '../../audits/prose/append.js'
import { MOST_CHANGED_LINES } from '../../audits/score/improvement.js'
import { generatedBlockAt } from '../../markdown/generated.js'
import type { CheckedClaim } from '../../model/claim.js'
import type { Document, Span } from '../../model/document.js'
import type { MemoryFile } from '../../model/source.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { sum } from '../../support/collections.js'
import { linesAround, wholeLines, overlaps } from '../../support/edits.js'
import { clip, lineEndOf, oneLine } from '../../support/text.js'
import type { Workspace } from '../../verify/workspace.js'
import { placesOf } from '../placement/quoted.js'
import { lossFault, textFault } from '../placement/rewrite.js'
import { checkNewText } from '../proposal/review.js'
import type { Rewrite } from '../proposal/rewrite.js'
import { editOf } from '../proposal/edit.js'
import type { DiffAnswer } from './answer.js'

export interface DiffSubject {
  file: MemoryFile
  claims: CheckedClaim[]
  /** The text that a reader found false or of no use, whose names may go with it. */
  spare: Span[]
  /** Undefined for the user's global file, which no repository can contradict. */
  workspace?: Workspace
}

/** A line may be of any length, so the lines alone do not bound a diff. */
const MOST_ADDED = 8000

/** The edits in the order of the file, or why the diff is dropped. */
export async function checkDiff(
  offered: DiffAnswer['edits'],
  { file, claims, spare, workspace }: DiffSubject,
): Promise<Rewrite[] | string> {
  const { document } = file
  const edits = editsOf(offered, document)
  if (typeof edits === 'string') return edits
  const after = edits.reduceRight((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), document.text)
  if (after.length - document.text.length > MOST_ADDED) return `its diff adds more than ${MOST_ADDED} characters`
  const changes = diffLines(document.text, after, { ignoreNewlineAtEof: true })
  const changed = sum(changes.map(({ added, removed, count }) => (added || removed ? count : 0)))
  if (changed > MOST_CHANGED_LINES) return `its diff changes ${changed} lines, and ${MOST_CHANGED_LINES} is the most`
  for (const edit of edits) {
    if (generatedBlockAt(document, edit)) return `its diff changes line ${document.lineOf(edit.start)}, which another tool writes`
    const fault =
      textFault(document, edit) ??
      lossFault(document, edit, claims, after, spare) ??
      (workspace && (await checkNewText(file, edit, workspace)).faults[0])
    if (fault !== undefined) return fault
  }
  return edits
}

function editsOf(offered: DiffAnswer['edits'], document: Document): Rewrite[] | string {
  if (offered.length === 0) return 'it says "improve" and gives no edits'
  if (offered.length > MOST_CHANGED_LINES) return `its diff has more than ${MOST_CHANGED_LINES} edits`
  const edits: Rewrite[] = []
  for (const { text, rewrite } of offered.filter(edit => edit.text.trim() !== '')) {
    const places = placesOf(text, document.text)
    const [place] = places
    const quoted = clip(oneLine(withCredentialsMasked(text)), 60)
    if (!place || places.length > 1) return `its diff changes "${quoted}", which the file ${place ? 'has more than once' : 'does not have'}`
    edits.push(rewrite.trim() === '' ? removalOf(place, document) : editOf(document, place, rewrite.trim()))
  }
  const additions = offered.flatMap(({ text, rewrite }) => (text.trim() === '' ? rewrite.trim() : []))
  if (additions.length > 0) {
    const { span, text } = appending(document.text, additions.join('\n\n').replaceAll(lineEndOf(document.text), '\n'))
    edits.push({ ...span, text })
  }
  edits.sort((a, b) => a.start - b.start)
  return edits.some(edit => edits.some(other => other !== edit && overlaps(edit, other))) ? 'two edits of its diff overlap' : edits
}

/** Text that is all of its lines, but for a list marker, takes those lines along. */
function removalOf(place: Span, { text }: Document): Rewrite {
  const lines = linesAround(text, place)
  const isAlone = /^\s*(?:[-*+]|\d+[.)])?\s*$/.test(text.slice(lines.start, place.start) + text.slice(place.end, lines.end))
  if (isAlone) return { ...wholeLines(text, place), text: '' }
  return { start: place.start, end: place.end + Number(text[place.end] === ' '), text: '' }
}
