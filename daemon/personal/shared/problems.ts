import type { Problem } from '../../model/problem.js'

/** One broken file may stand in the way of several memories, and is named once. */
export function distinctProblems(problems: Problem[]): Problem[] {
  return [...new Map(problems.map(problem => [JSON.stringify(problem), problem])).values()]
}
