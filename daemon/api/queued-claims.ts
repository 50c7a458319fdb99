import type { Page } from '../fixes/page.js'
import type { CheckedClaim } from '../model/claim.js'
import type { Verification } from '../model/verification.js'
import type { QueueEntry } from '../queue/queue.js'
import { pagesOf } from '../verify/findings.js'
import { isAccused } from '../verify/suspects.js'
import type { Workspace } from '../verify/workspace.js'

export interface QueuedClaim {
  claim: CheckedClaim
  page: Page
}

/** Finds the contradiction or suspect that a fix was queued for. Any other fix has none. */
export function claimFinder(workspace: Workspace, verification: Verification | undefined): (entry: QueueEntry) => QueuedClaim | undefined {
  const pages = verification ? pagesOf(verification, workspace) : []
  const claims = new Map(pages.flatMap(page => page.claims.filter(isAccused).map(claim => [claim.id, { claim, page }] as const)))
  return ({ finding }) => (finding.origin === 'verify' ? claims.get(finding.id) : undefined)
}
