import { type Excerpt, excerptsOf } from '../fixes/excerpt.js'
import { likelySuccessors } from '../fixes/successors.js'
import type { Fix } from '../model/finding.js'
import type { Choice, Pending } from '../queue/approver.js'
import { causesAmong } from '../queue/causes.js'
import { Drafts } from '../queue/drafts.js'
import { type FixOption, optionOf } from '../queue/view.js'
import { type CommitTitle, type FilePatch, patchOf, titlesOf } from '../repo/git/patch.js'
import { cached } from '../support/collections.js'
import { credentialsIn } from '../support/credentials.js'
import { overlaps } from '../support/edits.js'
import type { Host } from './host.js'
import { cutOf, objectionToSuccessor, removalFix, successorFix } from './own-change.js'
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
  ids: string[]
}

/** Something that can be done about a finding, and the choice that asks `approve` for it. */
export interface Offer extends FixOption {
  choice: Omit<Choice, 'id'>
  /** The old and the new text of each place that it changes. */
  swaps: [string, string][]
}

/** What a person needs to decide on a contradiction or suspect without looking elsewhere. */
export interface Explanation {
  id: string
  anchor: string
  excerpts: Excerpt[]
  /** The queued replacements, or else likely successors, or else the queued removal. */
  offers: Offer[]
  /** `text` is what goes, and `covers` are the claims in it. */
  removal?: Offer & { text: string; covers: string[] }
}

/** The fixes by what caused them, in the order of review. */
export async function causes(host: Host, { cwd, ids }: CauseParams): Promise<QueuedCause[]> {
  const workspace = await host.workspace(cwd)
  const entries = chosenOf(pendingIn(workspace), ids).map(one => one.entry)
  const claimOf = claimFinder(workspace, entries.some(entry => entry.finding.origin === 'verify') ? await workspace.verify() : undefined)
  const found = causesAmong(entries, entry => claimOf(entry)?.claim)
  const titles = await titlesOf(
    workspace.root,
    found.flatMap(cause => cause.commit ?? []),
  )
  return found.map(({ key, commit, entries: own }) => ({
    key,
    commit: titles.find(title => title.sha === commit),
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
    const offerOf = (fix: Fix, choice: Offer['choice']): Offer => ({ ...optionOf(entry, stamps ? fix : { ...fix, stamp: undefined }, drafts, queue), choice, swaps: swapsIn(fix) })
    const commit = claim.evidence[0]?.commit ?? ''
    const patch = await cached(patches, commit, () => patchOf(workspace.root, commit))
    const subject = JSON.stringify([commit, claim.type, claim.anchor, claim.file])

    const known = [claim.correction?.replacement ?? [], claim.candidates ?? []].flat()
    const likely = known.length > 0 ? [] : await cached(successors, subject, () => successorsOf(found, patch))
    const guesses = likely.flatMap(text => {
      const fix = successorFix(found, text)
      return fix ? [offerOf(fix, { change: { kind: 'successor', text } })] : []
    })
    const span = cutOf(found)
    const text = span && page.slice(span).trim()
    explanations.push({
      id: entry.id,
      anchor: claim.anchor,
      excerpts: cached(excerpts, subject, () => excerptsOf(claim, [...known, ...likely], patch)),
      offers: guesses.length > 0 ? guesses : entry.finding.fixes.map((fix, option) => offerOf(fix, { option })),
      // The text is shown, and comes back unchanged to say what was seen, so it cannot be masked.
      removal:
        span && text && credentialsIn(text).length === 0
          ? {
              ...offerOf(removalFix(found, span), { change: { kind: 'removal', was: text } }),
              text,
              covers: page.claims.filter(other => overlaps(other, span)).map(other => other.id),
            }
          : undefined,
    })
  }
  return explanations
}

function chosenOf(pending: Pending[], ids: string[]): Pending[] {
  const byId = new Map(pending.map(one => [one.entry.id, one]))
  return ids.flatMap(id => byId.get(id) ?? [])
}

function swapsIn({ operations }: Fix): Offer['swaps'] {
  return operations.flatMap((edit): Offer['swaps'] => (edit.kind === 'replace' && edit.expected !== '' ? [[edit.expected, edit.text]] : []))
}
