import type { CheckedClaim } from '../../model/claim.js'
import type { Finding } from '../../model/finding.js'
import type { MemoryFile } from '../../model/source.js'
import type { Snapshot } from '../../repo/types.js'
import { cached, groupBy } from '../../support/collections.js'
import { isWithin } from '../../support/repo-path.js'
import { type Statement, statementsOf } from '../prose/statements.js'
import { weigh } from './footing.js'
import { improvementOf } from './improvement.js'
import { applyRubric } from './rubric.js'
import { isLocal, kindOf, scoredFiles, withImports } from './subjects.js'
import type { FileScore, Subject } from './types.js'

export interface ScoreInput {
  files: MemoryFile[]
  claims: CheckedClaim[]
  /** Undefined for the user's own files. */
  snapshot?: Snapshot
  now: Date
  absolutePath(file: MemoryFile): string
}

export interface Scores {
  files: FileScore[]
  /** At most one for each file. */
  improvements: Finding[]
}

export async function scoreFiles(input: ScoreInput): Promise<Scores> {
  const { files, snapshot, now } = input
  const claimsByFile = groupBy(input.claims, claim => claim.file)
  const claimsOf = (file: MemoryFile): CheckedClaim[] => claimsByFile.get(file.path) ?? []
  const known = new Map<MemoryFile, Statement[]>()
  const statementsIn = (parts: MemoryFile[]): Statement[] => parts.flatMap(part => cached(known, part, () => statementsOf(part, claimsOf(part))))

  const scored = scoredFiles(files, input.claims)
  const results = await Promise.all(
    scored.map(async file => {
      const parts = withImports(file, files)
      const earlier = scored.filter(other => loadsAhead(other, file) && !parts.includes(other))
      const statements = await weigh(statementsIn(parts), statementsIn(earlier), snapshot)
      const subject: Subject = { file, kind: snapshot ? kindOf(file, snapshot) : 'global', parts, statements, claims: parts.flatMap(claimsOf), snapshot, now }
      const score = await applyRubric(subject)
      return { score, improvement: await improvementOf(subject, score, input.absolutePath(file)) }
    }),
  )
  return { files: results.map(({ score }) => score), improvements: results.flatMap(({ improvement }) => improvement ?? []) }
}

function loadsAhead(other: MemoryFile, file: MemoryFile): boolean {
  return !isLocal(other) && isWithin(other.scope, file.scope) && (other.scope !== file.scope || isLocal(file))
}
