import path from 'node:path'
import { displayPath, expandHome, type Paths } from '../../config/paths.js'
import type { ScoreInput } from '../audits/score/index.js'
import type { ScoreJudgements } from '../audits/score/judgement.js'
import { scoredFiles, withImports } from '../audits/score/subjects.js'
import type { RecordingSnapshot } from '../engine/snapshot.js'
import type { Problem } from '../model/problem.js'
import type { MemoryFile } from '../model/source.js'
import type { Verification } from '../model/verification.js'
import { userQueue } from '../queue/queue.js'
import { scoreJudgementsOf } from '../reader/score/standing.js'
import { type ScoreReading, storedScoreReadings } from '../reader/score/store.js'
import { readStatements, standingAmong } from '../reader/statements/standing.js'
import { findUserSources } from '../sources/user.js'
import { unique } from '../support/collections.js'
import type { Workspace } from '../verify/workspace.js'

/** The repository's files or the user's own, with what a reader has said of them. */
export interface Scoring extends ScoreInput {
  /** The files that get a score, and what they import. */
  parts: MemoryFile[]
  judgements: ScoreJudgements
  stored: Map<string, ScoreReading>
  /** Where the reader's answers on these files are kept. */
  stateDir: string
  problems: Problem[]
}

export async function repositoryScoring(workspace: Workspace, snapshot: RecordingSnapshot, verification: Verification): Promise<Scoring> {
  const { files, claims, problems } = verification
  const parts = unique(scoredFiles(files, claims).flatMap(file => withImports(file, files)))
  const stateDir = workspace.sharedStateDir
  const stored = storedScoreReadings(stateDir)
  const judgements = scoreJudgementsOf(parts, stored, standingAmong(await readStatements(workspace, verification, snapshot.fork())))
  return { ...commonTo(workspace), files, claims, snapshot, parts, judgements, stored, stateDir, problems }
}

/** The global file with its imports, unless it is one of the repository's `files`. A `text` takes its place. */
export async function personalScoring(workspace: Workspace, files: MemoryFile[], text?: string): Promise<Scoring> {
  const { paths } = workspace
  const common = commonTo(workspace)
  const user = await findUserSources(paths, text === undefined ? undefined : { path: globalFileOf(paths), text })
  const globalPath = displayPath(globalFileOf(paths), undefined, paths)
  const inRepository = new Set(files.map(common.absolutePath))
  const global = user.files.find(file => [file.path, ...file.aliases].includes(globalPath) && !inRepository.has(common.absolutePath(file)))
  const parts = global ? withImports(global, user.files) : []
  const { stateDir } = userQueue(paths).home
  const stored = storedScoreReadings(stateDir)
  const judgements = scoreJudgementsOf(parts, stored, [])
  return { ...common, files: parts, claims: [], parts, judgements, stored, stateDir, problems: user.problems }
}

export function globalFileOf({ claudeDir }: Paths): string {
  return path.join(claudeDir, 'CLAUDE.md')
}

function commonTo(workspace: Workspace): { now: Date; absolutePath: (file: MemoryFile) => string } {
  return { now: workspace.now(), absolutePath: file => path.resolve(workspace.root, expandHome(file.path, workspace.paths)) }
}
