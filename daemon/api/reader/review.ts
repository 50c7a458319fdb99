import { queueOf } from '../../queue/queue.js'
import { type QueuedFix, viewsOf } from '../../queue/view.js'
import { standingAmong } from '../../reader/statements/standing.js'
import { type ReadVerdict, VERDICTS } from '../../reader/statements/store.js'
import type { Problem } from '../../model/problem.js'
import { type Coverage, totalCoverage } from '../../verify/coverage.js'
import type { Host } from '../host.js'
import { type StatementParams, survey } from './statements.js'

/** Where the review of some memory files stands, from all runs together. */
export interface ReviewReport {
  files: number
  /** The answers that stand. */
  verdicts: Record<ReadVerdict, number>
  /** The queued proposals for statements that are false or incomplete. */
  findings: QueuedFix[]
  coverage: Coverage
  /** Statements that this review would still ask about. */
  open: number
  /** Files that load on demand and were not read whole. */
  filesLeftOut: number
  problems: Problem[]
}

export async function reviewReport(host: Host, params: StatementParams): Promise<ReviewReport> {
  const workspace = await host.workspace(params.cwd)
  const { verification, named, read, open } = await survey(workspace, params)
  const shown = named.narrow(verification)
  const standing = standingAmong(read).filter(({ file }) => named.covers(file.path))
  const queue = queueOf(workspace)
  const entries = queue.pending().filter(({ finding }) => finding.origin === 'reader' && named.covers(finding.file))
  const coverages = workspace.coverage.ofFiles(shown)
  const isNarrow = !params.all && !params.files?.length
  const counts = VERDICTS.map(verdict => [verdict, standing.filter(({ reading }) => reading.verdict === verdict).length])
  return {
    files: shown.files.length,
    verdicts: Object.fromEntries(counts) as ReviewReport['verdicts'],
    findings: viewsOf(queue, entries),
    coverage: totalCoverage([...coverages.values()]),
    open: open.length,
    filesLeftOut: shown.files.filter(
      file =>
        isNarrow &&
        file.loaded !== 'always' &&
        !file.foreign &&
        coverages.get(file.path)?.unread &&
        !standing.some(one => one.file === file),
    ).length,
    problems: shown.problems,
  }
}
