import type { Quote } from '../../../model/finding.js'
import { isEmptyProof } from '../../../reader/proof/check.js'
import { ProofWatch } from '../../../reader/proof/watch.js'
import { cached, groupBy } from '../../../support/collections.js'
import type { Workspace } from '../../../verify/workspace.js'
import { repositoryOf } from '../check.js'
import type { Entry } from '../types.js'
import { readingId } from './ids.js'
import type { Reading, Stored } from './store.js'

/** A reading whose proof still holds, with its quotes where they are now. */
export interface Standing extends Reading {
  quotes: Quote[]
}

/** Where a reader may look for proof. The user's statement is about the current repository, which comes first. */
export function readIn(entry: Entry, workspaces: Workspace[]): Workspace | undefined {
  return repositoryOf(entry, workspaces) ?? (entry.file.tier === 'global' ? workspaces[0] : undefined)
}

/** The readings of these entries against the code, or with `context` against that statement. */
export async function standingReadings(
  entries: Entry[],
  { readings }: Stored,
  workspaces: Workspace[],
  context?: string,
): Promise<Map<Entry, Standing>> {
  const standing = new Map<Entry, Standing>()
  if (readings.length === 0) return standing
  const byId = groupBy(readings, ({ id }) => id)
  const watches = new Map<Workspace, Promise<ProofWatch>>()
  const quotesOf = async ({ proof }: Reading, workspace: Workspace | undefined): Promise<Quote[] | undefined> => {
    if (isEmptyProof(proof)) return []
    if (!workspace) return undefined
    const name = context === undefined ? 'ltm' : 'ltm-directed'
    return (await cached(watches, workspace, async () => new ProofWatch(workspace, await workspace.snapshot(), name))).standing(proof)
  }
  for (const entry of entries) {
    for (const reading of byId.get(readingId(entry, context)) ?? []) {
      const quotes = await quotesOf(reading, readIn(entry, workspaces))
      if (!quotes) continue
      standing.set(entry, { ...reading, quotes })
      break
    }
  }
  for (const watch of watches.values()) (await watch).save()
  return standing
}
