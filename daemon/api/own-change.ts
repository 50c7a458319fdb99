import { correctionOf } from '../fixes/correction.js'
import { cutsOf } from '../fixes/cuts.js'
import { dropsOf } from '../fixes/drops.js'
import type { CheckedClaim } from '../model/claim.js'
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

const WAYS = {
  removal: { title: 'remove the text', spansOf: cutsOf },
  drop: { title: 'drop the name', spansOf: dropsOf },
}
export type Way = keyof typeof WAYS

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
      } else if (removalBy(change.kind, found)?.text === change.was) removals.push({ ...found, choice, way: change.kind })
      else throw new MemdError(CHANGED)
    } catch (error) {
      sorted.refused.push({ ...handled(entry), why: messageOf(error) })
    }
  }
  for (const own of groupBy(removals, ({ way, claim }) => `${way} ${claim.file}`).values()) sortRemovals(own, sorted)
  return sorted
}

type Removal = QueuedClaim & { choice: Wanted; way: Way }

/** Those of one file are worked out together: two sentences may be all that an item says, and two names share a comma. */
function sortRemovals(removals: Removal[], sorted: Sorted): void {
  const [{ page, way }] = removals as [Removal]
  const byClaim = new Map(removals.map(({ claim, choice }) => [claim, choice]))
  const owners = new Map<number, string>()
  for (const [claim, span] of WAYS[way].spansOf([...byClaim.keys()], page)) {
    const choice = byClaim.get(claim) as Wanted
    byClaim.delete(claim)
    if (owners.has(span.end)) sorted.settled.push({ ...choice, settledBy: owners.get(span.end) })
    else {
      owners.set(span.end, choice.entry.id)
      sorted.ready.push({ ...choice, made: removalFix({ claim, page }, way, span) })
    }
  }
  for (const { entry } of byClaim.values())
    sorted.refused.push({ ...handled(entry), why: 'it would leave an empty item with others beneath it' })
}

/** What goes if this claim alone is taken out, and that text without the space around it, which depends on its neighbours. */
export function removalBy(way: Way, { claim, page }: QueuedClaim): { span: Span; text: string } | undefined {
  const span = WAYS[way].spansOf([claim], page).get(claim)
  return span && { span, text: page.slice(span).trim() }
}

export function removalFix({ page }: QueuedClaim, way: Way, span: Span): Fix {
  return { title: WAYS[way].title, proven: false, operations: [page.replace(span, '')] }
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
  // An example or a warning may name what is gone without being accused, but its evidence still cites the commit.
  const isInDoubt = ({ suspect, evidence }: CheckedClaim): boolean => suspect === true || evidence.some(one => one.commit)
  return faults[0] ?? (unconfirmed.some(isInDoubt) ? `\`${text}\` is in doubt too` : undefined)
}
