import { sum } from '../../support/collections.js'
import type { Grade, ScoreSummary } from './types.js'

export function gradeOf(score: number): Grade {
  return score >= 90 ? 'A' : score >= 70 ? 'B' : score >= 50 ? 'C' : score >= 30 ? 'D' : 'F'
}

export function wantsDiff(grade: Grade): boolean {
  return grade !== 'A' && grade !== 'B'
}

/** With nothing scored the scores are null: the cache's reader takes 0 for the worst result, and null for none. */
export function summarize(files: { score: number }[]): ScoreSummary {
  const scores = files.map(file => file.score)
  if (scores.length === 0) return { avgScore: null, minScore: null, maxScore: null, count: 0 }
  const avgScore = Math.round((10 * sum(scores)) / scores.length) / 10
  return { avgScore, minScore: Math.min(...scores), maxScore: Math.max(...scores), count: scores.length }
}

/** Raised whenever a change to the rubric or the reward gives the same text another number. */
export const RUBRIC_VERSION = 2

/** Enough to tell apart two texts that differ by a word in a repository with hundreds of memory files. */
export const REWARD_DECIMALS = 9
