import type { RecordingSnapshot } from '../../engine/snapshot.js'
import type { MemoryFile } from '../../model/source.js'
import type { Verification } from '../../model/verification.js'
import { hasIgnoreComment } from '../../queue/lines.js'
import type { BatchSize } from '../../reader/batches.js'
import { acceptAnswers } from '../../reader/statements/accept.js'
import { type OpenStatement, openStatements, type Reason } from '../../reader/statements/select.js'
import { type ReadStatement, readStatements } from '../../reader/statements/standing.js'
import { batchesOf, statementTasks, TASK_SIZE } from '../../reader/statements/tasks.js'
import { MemdError } from '../../support/errors.js'
import type { Workspace } from '../../verify/workspace.js'
import { NamedFiles } from '../named-files.js'
import { reachOf } from '../proposals.js'
import { dismissalTest, lineReader, refresh } from '../refresh.js'
import type { ReaderJob } from './job.js'

export interface StatementParams {
  cwd: string
  /** Files or folders, relative to `cwd`. All their statements are read. */
  files?: string[]
  /** Also the unread statements of files that load on demand. */
  all?: boolean
  /** Only the statements that are open for one of these reasons. */
  reasons?: Reason[]
  /** Only the statements that hold one of these claims. */
  claims?: string[]
  size?: BatchSize
  /** Spares the work of writing the later tasks. */
  mostTasks?: number
}

export interface Survey {
  verification: Verification
  snapshot: RecordingSnapshot
  named: NamedFiles
  read: Map<string, ReadStatement>
  open: OpenStatement[]
}

/** Statements of memory files, read against the code. */
export const statements: ReaderJob<StatementParams> = {
  async tasks(host, params) {
    const { open, verification, snapshot } = await survey(await host.workspace(params.cwd), params)
    return statementTasks(batchesOf(open, params.size ?? TASK_SIZE).slice(0, params.mostTasks), verification, snapshot)
  },

  async accept(host, { cwd }, answers) {
    const workspace = await host.workspace(cwd)
    const reach = await reachOf(workspace)
    const receipt = await acceptAnswers(answers, await workspace.verify({ snapshot: reach.snapshot.fork() }), workspace, reach)
    await refresh(workspace)
    return receipt
  },
}

/** Verifies, and sorts the statements into those that are answered and those that a review with these parameters would ask about. */
export async function survey(workspace: Workspace, { cwd, files = [], all = false, reasons, claims }: StatementParams): Promise<Survey> {
  const named = new NamedFiles(workspace, cwd, files)
  let snapshot!: RecordingSnapshot
  const verification = await refresh(workspace, { onSnapshot: own => (snapshot = own.fork()) })
  for (const name of files) assertHoldsMemory(name, new NamedFiles(workspace, cwd, [name]), verification)

  const read = await readStatements(workspace, verification, snapshot)
  const lineOf = lineReader(verification)
  const covers = (file: MemoryFile): boolean => (files.length > 0 ? named.covers(file.path) : !file.foreign || file.foreign === 'possible')
  const open = openStatements(verification, read, {
    covers,
    readsWhole: file => files.length > 0 || all || file.loaded === 'always',
    isDismissed: dismissalTest(workspace, verification),
    isIgnored: (file, line) => hasIgnoreComment(line, at => lineOf(file, at)),
  })
  const isWanted = (one: OpenStatement): boolean =>
    (reasons?.includes(one.reason) ?? true) && (!claims || one.claims.some(claim => claims.includes(claim.id)))
  return { verification, snapshot, named, read, open: open.filter(isWanted) }
}

function assertHoldsMemory(name: string, named: NamedFiles, { files, problems }: Verification): void {
  if (files.some(file => named.covers(file.path))) return
  const problem = problems.find(({ file, skipped }) => skipped && named.covers(file))
  throw new MemdError(
    problem
      ? `${name}: ${problem.message}`
      : `${name} is no memory file of this repository; see memd inventory, or add it to "sources" in .memd.json`,
  )
}
