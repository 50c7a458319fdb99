export interface CandidateScore {
  score: number
  grade: string
  criteria: Record<string, number>
  reward: number
  path: string
}
