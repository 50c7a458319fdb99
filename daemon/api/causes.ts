import { isEntryFor } from '../fixes/cuts.js'
import { type Excerpt, excerptsOf } from '../fixes/excerpt.js'
import { likelySuccessors } from '../fixes/successors.js'
import type { Span } from '../model/document.js'
import type { Fix } from '../model/finding.js'
import type { Choice, Pending } from '../queue/approver.js'
import { causesAmong } from '../queue/causes.js'
import { Drafts } from '../queue/drafts.js'
import { type FixOption, optionOf } from '../queue/view.js'
import { type FilePatch, patchOf } from '../repo/git/patch.js'
import { type CommitTitle, readTitles } from '../repo/git/titles.js'
import { cached } from '../support/collections.js'
import { credentialsIn } from '../support/credentials.js'
import { overlaps } from '../support/edits.js'
import type { Host } from './host.js'
import { objectionToSuccessor, removalBy, removalFix, successorFix, type Way } from './own-change.js'
import { pendingIn } from './queue.js'
import { claimFinder, type QueuedClaim } from './queued-claims.js'

export type { CommitTitle, Excerpt }

export interface CauseParams {
  cwd: string
  /** Queued fixes. Those that have left the queue since are passed over. */
  ids: string[]
}

export interface QueuedCause {
  key: string
  commit?: CommitTitle
  /** What they have in common, where that is no commit. */
  title?: string
  ids: string[]
}

/** Something that can be done about a finding, and the choice that asks `approve` for it. */
export interface Offer extends FixOption {
  choice: Omit<Choice, 'id'>
  /** The old and the new text of each place that it changes. */
  swaps: [string, string][]
  /** Where it takes text out: that text as it is to be shown, and the ids of the claims in it. */
  shown?: string
  covers?: string[]
}

/** What a person needs to decide on a contradiction or suspect without looking elsewhere. */
export interface Explanation {
  id: string
  anchor: string
  excerpts: Excerpt[]
  /** The first of these that there is: queued replacements, likely successors, the queued removal, taking out the name or its entry. */
  offers: Offer[]
  /** Takes out the line, or of a longer one the sentence. */
  removal?: Offer
}

/** The fixes by what caused them, in the order of review. */
export async function causes(host: Host, { cwd, ids }: CauseParams): Promise<QueuedCause[]> {
  const workspace = await host.workspace(cwd)
  const entries = chosenOf(pendingIn(workspace), ids).map(one => one.entry)
  const claimOf = claimFinder(workspace, entries.some(entry => entry.finding.origin === 'verify') ? await workspace.verify() : undefined)
  const found = causesAmong(entries, entry => claimOf(entry)?.claim)
  const titles = await readTitles(
    workspace.root,
    found.flatMap(cause => cause.commit ?? []),
  )
  return found.map(({ key, commit, title, entries: own }) => ({
    key,
    title,
    commit: titles.get(commit ?? ''),
    ids: own.map(entry => entry.id),
  }))
}

/** It reads whole commits, so ask for one cause at a time. Fixes that are for no claim get no explanation. */
export async function explain(host: Host, { cwd, ids, stamps = true }: CauseParams & { stamps?: boolean }): Promise<Explanation[]> {
  const workspace = await host.workspace(cwd)
  const chosen = chosenOf(pendingIn(workspace), ids).filter(({ entry }) => entry.finding.origin === 'verify')
  if (chosen.length === 0) return []
  const snapshot = await workspace.snapshot()
  const verification = await workspace.verify({ snapshot: snapshot.fork() })
  const claimOf = claimFinder(workspace, verification)
  const drafts = new Drafts()
  const patches = new Map<string, Promise<FilePatch[]>>()
  const successors = new Map<string, Promise<string[]>>()
  const excerpts = new Map<string, Excerpt[]>()

  const successorsOf = async (found: QueuedClaim, patch: FilePatch[]): Promise<string[]> => {
    const sound: string[] = []
    for (const text of await likelySuccessors(found.claim, patch, snapshot))
      if (!(await objectionToSuccessor(workspace, verification, found, text))) sound.push(text)
    return sound
  }

  const explanations: Explanation[] = []
  for (const { queue, entry } of chosen) {
    const found = claimOf(entry)
    if (!found) continue
    const { claim, page } = found
    const offerOf = (fix: Fix, choice: Offer['choice']): Offer => ({
      ...optionOf(entry, stamps ? fix : { ...fix, stamp: undefined }, drafts, queue),
      choice,
      swaps: swapsIn(fix),
    })
    const commit = claim.evidence[0]?.commit ?? ''
    const patch = await cached(patches, commit, () => patchOf(workspace.root, commit))
    const subject = JSON.stringify([commit, claim.type, claim.anchor, claim.file])

    const known = [claim.correction?.replacement ?? [], claim.candidates ?? []].flat()
    const likely = known.length > 0 ? [] : await cached(successors, subject, () => successorsOf(found, patch))
    const guesses = likely.flatMap(text => {
      const fix = successorFix(found, text)
      return fix ? [offerOf(fix, { change: { kind: 'successor', text } })] : []
    })
    const removalOffer = (way: Way): Offer | undefined => {
      const cut = removalBy(way, found)
      const shown = cut && (way === 'drop' ? withDropMarked(found, cut.span) : cut.text)
      // The text comes back unchanged to say what was seen, so it cannot be masked.
      if (!cut || !shown || credentialsIn(shown).length > 0) return undefined
      const covers = page.claims.filter(other => overlaps(other, cut.span)).map(other => other.id)
      return { ...offerOf(removalFix(found, way, cut.span), { change: { kind: way, was: cut.text } }), shown, covers }
    }
    const queued = entry.finding.fixes.map((fix, option) => offerOf(fix, { option }))
    const last = claim.gone && known.length === 0 ? removalOffer(isEntryFor(claim, page) ? 'removal' : 'drop') : undefined
    explanations.push({
      id: entry.id,
      anchor: claim.anchor,
      excerpts: cached(excerpts, subject, () => excerptsOf(claim, [...known, ...likely], patch)),
      offers: [guesses, queued, last ? [last] : []].find(offers => offers.length > 0) ?? [],
      removal: removalOffer('removal'),
    })
  }
  return explanations
}

/** The claim's sentence, marked as `git diff --word-diff` does it. */
function withDropMarked({ claim: { sentence }, page }: QueuedClaim, span: Span): string {
  const [before, after] = [page.slice({ start: sentence.start, end: span.start }), page.slice({ start: span.end, end: sentence.end })]
  return `${before}[-${page.slice(span)}-]${after}`
}

function chosenOf(pending: Pending[], ids: string[]): Pending[] {
  const byId = new Map(pending.map(one => [one.entry.id, one]))
  return ids.flatMap(id => byId.get(id) ?? [])
}

function swapsIn({ operations }: Fix): Offer['swaps'] {
  return operations.flatMap((edit): Offer['swaps'] => (edit.kind === 'replace' && edit.expected !== '' ? [[edit.expected, edit.text]] : []))
}
