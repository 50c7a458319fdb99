import path from 'node:path'
import { displayPath } from '../../../config/paths.js'
import type { RecordingSnapshot } from '../../engine/snapshot.js'
import type { MemoryFile } from '../../model/source.js'
import type { Verification } from '../../model/verification.js'
import { queueOf } from '../../queue/queue.js'
import { findUserSources } from '../../sources/user.js'
import { byPlace, compareText, groupBy, unique } from '../../support/collections.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { totalCoverage } from '../../verify/coverage.js'
import { conflictFinding } from '../../verify/findings.js'
import { countClaims, healthOf } from '../../verify/health.js'
import { meterOf } from '../../verify/meter.js'
import { notesOn } from '../../verify/notes.js'
import type { Workspace } from '../../verify/workspace.js'
import { verifyWithReadings } from '../refresh.js'
import { healthHistory } from './history.js'
import { pageLines } from './lines.js'
import { claimProofs, isOpenFinding, type PlacedProof, readingProofs } from './proofs.js'
import { figuresOf } from './replay.js'
import {
  type AgentTokens,
  type Mark,
  MARKS,
  type PageFile,
  type PageFinding,
  type PageNote,
  type RepositoryPage,
  type RepositorySummary,
} from './types.js'

export interface Checked {
  workspace: Workspace
  snapshot: RecordingSnapshot
  verification: Verification
  proofs: PlacedProof[]
}

const LOADING_ORDER = ['always', 'on-demand', 'never']

/** Verifies the work tree. It queues nothing. */
export async function check(workspace: Workspace): Promise<Checked> {
  const snapshot = await workspace.snapshot()
  const { verification, standing } = await verifyWithReadings(workspace, snapshot)
  const proofs = [...(await claimProofs(workspace, verification)), ...readingProofs(workspace, standing)]
  return { workspace, snapshot, verification, proofs }
}

export async function summaryOf({ workspace, snapshot, verification, proofs }: Checked, replayMs: number): Promise<RepositorySummary> {
  const count = (mark: Mark): number => proofs.filter(({ proof }) => proof.mark === mark).length
  return {
    name: path.basename(workspace.root),
    root: displayPath(workspace.root, undefined, workspace.paths),
    ...figuresOf(workspace, verification),
    open: { false: count('false'), suspect: count('suspect') },
    skipped: unique(verification.problems.filter(problem => problem.skipped).map(problem => problem.file)).length,
    alwaysLoaded: meterOf(verification.files, []).always,
    history: await healthHistory(workspace, snapshot, verification, replayMs),
  }
}

export async function repositoryPage(checked: Checked, replayMs: number): Promise<RepositoryPage> {
  const { workspace, snapshot, verification, proofs } = checked
  const [summary, user] = await Promise.all([summaryOf(checked, replayMs), findUserSources(workspace.paths)])
  const files = filesOf(checked)
  return {
    ...summary,
    head: snapshot.head,
    files,
    findings: findingsAmong(proofs, files),
    notes: await notesOf(checked),
    agents: tokensByAgent([...verification.files, ...user.files], verification),
    hasUserFiles: user.files.length > 0,
  }
}

/** What loads always comes first, and within that what is wrong, then what is large. */
function filesOf({ workspace, verification, proofs }: Checked): PageFile[] {
  const byFile = groupBy(proofs, one => one.file)
  const coverages = workspace.coverage.ofFiles(verification)
  const rank = (file: MemoryFile): number => LOADING_ORDER.indexOf(file.loaded)
  const has = (file: MemoryFile, mark: Mark): number => Number(byFile.get(file.path)?.some(({ proof }) => proof.mark === mark) ?? false)
  const byNeed = (a: MemoryFile, b: MemoryFile): number => has(b, 'false') - has(a, 'false') || has(b, 'suspect') - has(a, 'suspect')
  return verification.files
    .toSorted((a, b) => rank(a) - rank(b) || byNeed(a, b) || b.tokens - a.tokens || compareText(a.path, b.path))
    .map(({ path: file, aliases, agents, loaded, tokens, document }) => {
      const own = byFile.get(file) ?? []
      const health = healthOf(countClaims(own.flatMap(one => one.claim ?? [])))
      const coverage = coverages.get(file) ?? totalCoverage([])
      return { path: file, aliases, agents, loaded, tokens, health, coverage, lines: pageLines(document, own) }
    })
}

function findingsAmong(proofs: PlacedProof[], files: PageFile[]): PageFinding[] {
  const order = new Map(files.map((file, at) => [file.path, at]))
  const rank = ({ file }: PageFinding): number => order.get(file) ?? -1
  return proofs
    .filter(({ proof }) => isOpenFinding(proof))
    .map(({ file, line, proof: { mark, reason = '' } }) => ({ file, line, mark, reason }))
    .sort((a, b) => MARKS.indexOf(a.mark) - MARKS.indexOf(b.mark) || rank(a) - rank(b) || byPlace(a, b))
}

async function notesOf({ workspace, snapshot, verification }: Checked): Promise<PageNote[]> {
  const { files, claims, conflicts, problems, unreached } = verification
  const queue = queueOf(workspace)
  const notes: PageNote[] = [
    ...problems,
    ...(await notesOn(files, snapshot.fork())),
    ...conflicts
      .filter(conflict => !queue.isDismissed(conflictFinding(conflict, claims)))
      .flatMap(conflict => {
        const [own, other] = claims.filter(claim => conflict.claims.includes(claim.id))
        if (!own || !other) return []
        return {
          file: own.file,
          line: own.line,
          message: `says \`${own.anchor}\`, but ${other.file}:${other.line} says \`${other.anchor}\``,
        }
      }),
    ...unreached.map(({ file, line, agent, reason }) => ({ file, line, message: `never reaches ${agent}: ${reason}` })),
  ]
  return notes.map(({ file, line, message }) => ({ file, line, message: withCredentialsMasked(message) }))
}

function tokensByAgent(files: MemoryFile[], { claims }: Verification): AgentTokens[] {
  return unique(files.flatMap(file => file.agents))
    .map(agent => {
      const asLoaded = files.map(file => ({ ...file, loaded: file.loadedBy[agent] ?? 'never' }))
      const { always, misleading, onDemand } = meterOf(asLoaded, claims)
      return { agent, always, misleading, onDemand }
    })
    .sort((a, b) => b.always - a.always || b.onDemand - a.onDemand || compareText(a.agent, b.agent))
}
