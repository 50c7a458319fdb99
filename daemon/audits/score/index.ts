import { type CheckedClaim, isContradicted } from '../../model/claim.js'
import type { Finding } from '../../model/finding.js'
import type { MemoryFile } from '../../model/source.js'
import type { Snapshot } from '../../repo/types.js'
import { cached, groupBy, unique } from '../../support/collections.js'
import { isWithin } from '../../support/repo-path.js'
import { type Statement, statementsOf } from '../prose/statements.js'
import { wantsDiff } from './grades.js'
import { withoutChanceHits } from './grounding/company.js'
import { verdictsOn, weigh } from './grounding/index.js'
import { improvementOf } from './improvement.js'
import type { Assessed, ScoreJudgements } from './judgement.js'
import { revisionOf } from './revision.js'
import { applyRubric } from './rubric.js'
import { isLocal, kindOf, scoredFiles, withImports } from './subjects.js'
import type { FileScore, Refuted, Subject, Weighed } from './types.js'

export interface ScoreInput {
  files: MemoryFile[]
  claims: CheckedClaim[]
  /** Undefined for the user's own files. */
  snapshot?: Snapshot
  now: Date
  judgements?: ScoreJudgements
  absolutePath(file: MemoryFile): string
}

export interface Scores {
  files: FileScore[]
  /** At most one for each file. */
  improvements: Finding[]
}

/** A file that gets a score. Working out its subject is most of the cost. */
export interface Scorable {
  file: MemoryFile
  /** The files on whose text and claims the score depends. */
  inputs: MemoryFile[]
  subject(): Promise<Subject>
}

export async function scoreFiles(input: ScoreInput): Promise<Scores> {
  const results = await Promise.all(
    scorablesOf(input).map(async scorable => {
      const subject = await scorable.subject()
      const score = await applyRubric(subject)
      const absolutePath = input.absolutePath(scorable.file)
      const revision = wantsDiff(score.grade) ? input.judgements?.revisions.get(score.path) : undefined
      return {
        score,
        improvement: revision ? revisionOf(revision, subject, score, absolutePath) : await improvementOf(subject, score, absolutePath),
      }
    }),
  )
  return { files: results.map(({ score }) => score), improvements: results.flatMap(({ improvement }) => improvement ?? []) }
}

export function scorablesOf({ files, claims, snapshot, now, judgements }: Omit<ScoreInput, 'absolutePath'>): Scorable[] {
  const claimsByFile = groupBy(claims, claim => claim.file)
  const claimsOf = (file: MemoryFile): CheckedClaim[] => claimsByFile.get(file.path) ?? []
  const assessedIn = (file: MemoryFile): Assessed[] => judgements?.assessed.get(file.path) ?? []
  const known = new Map<MemoryFile, Statement[]>()
  const statementsIn = (parts: MemoryFile[]): Statement[] =>
    parts.flatMap(part => cached(known, part, () => statementsOf(part, claimsOf(part))))

  const memoryPaths = new Set(files.map(file => file.path))
  const scored = scoredFiles(files, claims)
  return scored.map(file => {
    const parts = withImports(file, files)
    const ahead = scored.filter(other => loadsAhead(other, file)).flatMap(other => withImports(other, files))
    const earlier = unique(ahead).filter(other => !parts.includes(other))
    async function subject(): Promise<Subject> {
      const weighed = await weigh(statementsIn(parts), statementsIn(earlier), { snapshot, memoryPaths, claimsOf, assessedIn })
      const isVouchedFor = (statement: Weighed): boolean => verdictsOn(statement, assessedIn(statement.file)).has('useful')
      const statements = snapshot ? withoutChanceHits(weighed, isVouchedFor) : weighed
      const refuted = parts.flatMap(part => refutedIn(part, assessedIn(part), statements))
      return {
        file,
        kind: snapshot ? kindOf(file, snapshot) : 'global',
        parts,
        statements,
        claims: parts.flatMap(claimsOf),
        refuted,
        snapshot,
        now,
      }
    }
    return { file, inputs: [...parts, ...earlier], subject }
  })
}

function refutedIn(file: MemoryFile, assessed: Assessed[], statements: Weighed[]): Refuted[] {
  return assessed
    .filter(({ verdict }) => verdict === 'false')
    .flatMap(({ start, end }) => {
      const own = statements.filter(statement => statement.file === file && statement.start < end && start < statement.end)
      const claims = own.flatMap(statement => statement.claims)
      if (claims.some(isContradicted)) return []
      const [hasCommand, hasPath] = [own.some(({ invocations }) => invocations.length > 0), claims.some(({ type }) => type === 'PATH')]
      return [{ file: file.path, line: file.document.lineOf(start), hasCommand, hasPath: hasPath && !hasCommand }]
    })
}

function loadsAhead(other: MemoryFile, file: MemoryFile): boolean {
  return !isLocal(other) && isWithin(other.scope, file.scope) && (other.scope !== file.scope || isLocal(file))
}
