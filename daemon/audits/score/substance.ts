import type { Subject, Weighed } from './types.js'

/** It tells the reader something about this repository. A lead-in does not: it is only as true as what follows it. */
export function hasSubstance({ grounding, prose }: Weighed): boolean {
  return grounding === 'anchored' || (grounding === 'topical' && !prose.endsWith(':'))
}

/** An empty file is short and never out of date, and deserves no points for either. */
export function saysSomething({ statements }: Subject): boolean {
  return statements.some(hasSubstance)
}
