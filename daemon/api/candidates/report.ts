import type { FileScore } from '../../audits/score/types.js'
import type { Problem } from '../../model/problem.js'
import type { CandidateScore } from '../library/types.js'

export interface CandidateReport {
  /** The file that the text took the place of, with links followed. */
  path: string
  /** Its own score, or that of the file as which it is scored. */
  file: FileScore
  reward: number
  problems: Problem[]
}

/** What a program gets for a candidate. */
export function candidateScoreOf({ path, file, reward, problems }: CandidateReport): CandidateScore {
  const { score, grade, criteria } = file
  return {
    score,
    grade,
    criteria,
    reward,
    path,
    ...(file.path !== path && { scoredAs: file.path }),
    ...(problems.length > 0 && { problems }),
  }
}
