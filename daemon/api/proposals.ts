import { belongsTo, globalFile, projectFiles } from '../personal/ltm/locate.js'
import { readPersonalFile } from '../personal/shared/files.js'
import type { ProofReach } from '../reader/proof/check.js'
import { quoteFault } from '../reader/proposal/quotes.js'
import { checkNewText, type Proposal, reviewProposal } from '../reader/proposal/review.js'
import type { Finding, Replacement } from '../model/finding.js'
import { Drafts } from '../queue/drafts.js'
import { planOperations } from '../queue/plan.js'
import { queueOf, userQueue } from '../queue/queue.js'
import { relocate } from '../queue/relocate.js'
import { type QueuedFix, viewsOf } from '../queue/view.js'
import { findSources } from '../sources/discover.js'
import { messageOf } from '../support/errors.js'
import type { Workspace } from '../verify/workspace.js'
import type { Host } from './host.js'

export type ProposalResult = { queued: QueuedFix } | { rejected: string[] }

/** Checks an agent's proposal, and queues it in place of any earlier one for the same text. It writes no memory file. */
export async function proposeFix(host: Host, { cwd, ...proposal }: Proposal & { cwd: string }): Promise<ProposalResult> {
  const workspace = await host.workspace(cwd)
  const reach = await reachOf(workspace)
  const review = await reviewProposal(proposal, workspace, reach)
  if ('faults' in review) return { rejected: review.faults }

  const { finding } = review
  const isPersonal = reach.memory.some(file => file.path === finding.file && file.kind === 'personal')
  const queue = isPersonal ? userQueue(host.paths) : queueOf(workspace)
  try {
    planOperations([replacementOf(finding)], finding.origin, new Drafts(), queue.home)
  } catch (error) {
    return { rejected: [messageOf(error)] }
  }
  const [queued] = viewsOf(queue, await queue.add([finding]))
  if (!queued) return { rejected: ['the user has dismissed this proposal, or marked its line memd-ignore'] }
  const earlier = queue
    .pending()
    .filter(entry => entry.id !== queued.id && entry.finding.origin === 'agent' && placeOf(entry.finding) === placeOf(finding))
  await queue.remove(earlier.map(entry => entry.id))
  return { queued }
}

/** Why a queued proposal would be rejected today; undefined if it still holds, and for any other finding. */
export async function lapseOf(host: Host, finding: Finding): Promise<string | undefined> {
  if (!finding.proof) return undefined
  const workspace = await host.workspace(finding.proof.root)
  const reach = await reachOf(workspace)
  // A reader's proposal leaves the queue by itself when its proof changes, and outlasts a new layout of the code.
  const quotes = finding.origin === 'reader' ? [] : finding.proof.quotes
  const faults = await Promise.all(quotes.map(quote => quoteFault(quote, reach, { mayHaveMoved: true })))
  const file = reach.memory.find(one => one.path === finding.file)
  for (const operation of finding.fixes[0]?.operations.filter(one => one.kind === 'replace') ?? []) {
    const start = file && relocate(file.document.text, operation)
    // Text that is no longer there is refused when the fix is planned.
    if (file && start !== undefined)
      faults.push(...(await checkNewText(file, { start, end: start + operation.expected.length, text: operation.text }, workspace)).faults)
  }
  return faults.find(fault => fault !== undefined)
}

/** The user's instructions for all projects are left out: what an agent read in one repository has no say in them. */
export async function reachOf(workspace: Workspace): Promise<ProofReach> {
  const { paths, location } = workspace
  const [snapshot, { config }] = await Promise.all([workspace.snapshot(), workspace.config()])
  const longTerm = [globalFile(paths), ...projectFiles(paths).filter(file => belongsTo(file, location))]
  const { files } = await findSources(snapshot, config, paths)
  return { snapshot, paths, memory: [...files, ...longTerm.flatMap(file => readPersonalFile(file, paths, []) ?? [])] }
}

function replacementOf({ fixes }: Finding): Replacement {
  return fixes[0]?.operations[0] as Replacement
}

function placeOf(finding: Finding): string {
  const { file, before, expected, after } = replacementOf(finding)
  return JSON.stringify([file, before, expected, after])
}
