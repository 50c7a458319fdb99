import { correctionOf } from '../fixes/correction.js'
import { cutsOf } from '../fixes/cuts.js'
import type { Span } from '../model/document.js'
import type { Fix } from '../model/finding.js'
import { claimingFiles, type Verification } from '../model/verification.js'
import { handled, type Outcome, type Wanted } from '../queue/approver.js'
import { checkNewText } from '../reader/proposal/review.js'
import { groupBy } from '../support/collections.js'
import { MemdError, messageOf } from '../support/errors.js'
import type { Workspace } from '../verify/workspace.js'
import { editOf, objectionToEdit } from './own-edit.js'
import { claimFinder, type QueuedClaim } from './queued-claims.js'

export interface Sorted {
  /** Each has its fix, or takes a queued one. */
  ready: Wanted[]
  /** Each has a `settledBy`. */
  settled: Wanted[]
  refused: Outcome['refused']
}

const CHANGED = 'its line or its evidence has changed since it was queued'

/** Makes the fixes for what the user chose in place of the queued ones, from the files as they were just verified. */
export async function withChangesMade(workspace: Workspace, verification: Verification | undefined, choices: Wanted[]): Promise<Sorted> {
  const sorted: Sorted = { ready: [], settled: [], refused: [] }
  const claimOf = claimFinder(workspace, choices.some(choice => choice.change) ? verification : undefined)
  const removals: Removal[] = []
  for (const choice of choices) {
    const { change, entry, settledBy } = choice
    const found = claimOf(entry)
    try {
      if (!change) sorted[settledBy === undefined ? 'ready' : 'settled'].push(choice)
      else if (change.kind === 'edit') {
        const edited = editOf(choice, change)
        const objection = await objectionToEdit(workspace, choice, edited)
        if (objection) throw new MemdError(objection)
        sorted.ready.push({ ...choice, made: edited.fix })
      } else if (!found || !verification) throw new MemdError(CHANGED)
      else if (change.kind === 'successor') {
        const objection = await objectionToSuccessor(workspace, verification, found, change.text)
        const made = successorFix(found, change.text)
        if (objection || !made) throw new MemdError(objection ?? 'the file has no way to say the new text')
        sorted.ready.push({ ...choice, made })
      } else if (textOfCut(found) === change.was) removals.push({ ...found, choice })
      else throw new MemdError(CHANGED)
    } catch (error) {
      sorted.refused.push({ ...handled(entry), why: messageOf(error) })
    }
  }
  for (const own of groupBy(removals, removal => removal.page).values()) sortRemovals(own, sorted)
  return sorted
}

type Removal = QueuedClaim & { choice: Wanted }

/** Those of one file are worked out together, since two sentences may be all that an item says. */
function sortRemovals(removals: Removal[], sorted: Sorted): void {
  const [{ page }] = removals as [Removal]
  const byClaim = new Map(removals.map(({ claim, choice }) => [claim, choice]))
  let previous: Wanted | undefined
  for (const [claim, span] of cutsOf([...byClaim.keys()], page)) {
    const choice = byClaim.get(claim) as Wanted
    byClaim.delete(claim)
    if (span.start === span.end) sorted.settled.push({ ...choice, settledBy: previous?.entry.id })
    else sorted.ready.push({ ...(previous = choice), made: removalFix({ claim, page }, span) })
  }
  for (const { entry } of byClaim.values()) sorted.refused.push({ ...handled(entry), why: 'it would leave an empty item with others beneath it' })
}

/** What removing this claim's line alone takes out. */
export function cutOf({ claim, page }: QueuedClaim): Span | undefined {
  return cutsOf([claim], page).get(claim)
}

/** Without the blank lines around it, which differ from one neighbour to the next. */
export function textOfCut(found: QueuedClaim): string | undefined {
  const span = cutOf(found)
  return span && found.page.slice(span).trim()
}

export function removalFix({ page }: QueuedClaim, span: Span): Fix {
  return { title: 'remove the text', proven: false, operations: [page.replace(span, '')] }
}

/** It gets no stamp, since the choice is the user's and no evidence vouches for it. */
export function successorFix({ claim, page }: QueuedClaim, text: string): Fix | undefined {
  const operations = correctionOf(claim, text, page)
  return operations && { title: `replace with \`${text}\``, proven: false, operations }
}

/** A successor must not only be in the repository: the line must lead to it, from where the file stands. */
export async function objectionToSuccessor(
  workspace: Workspace,
  verification: Verification,
  { claim }: QueuedClaim,
  text: string,
): Promise<string | undefined> {
  const file = claimingFiles(verification).find(one => one.path === claim.file)
  if (!file) return CHANGED
  const { faults, unconfirmed } = await checkNewText(file, { start: claim.start, end: claim.end, text }, workspace)
  return faults[0] ?? (unconfirmed.some(other => other.suspect) ? `\`${text}\` is in doubt too` : undefined)
}
