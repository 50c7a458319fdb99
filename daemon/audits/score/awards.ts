import type { Statement } from '../prose/statements.js'
import type { Award, Place } from './types.js'

export const STEP = 5

export function placeOf({ file, line }: Statement): Place {
  return { file: file.path, line }
}

/** One step of points if at least `needed` statements stand behind it. */
export function stepFor(statements: Statement[], needed: number, reason: string): Award[] {
  return statements.length >= needed ? [{ points: STEP, reason, lines: statements.slice(0, needed).map(placeOf) }] : []
}

/** Takes one step away if there are at least `needed` such statements. A count, since padding would dilute a share. */
export function costFor(statements: Statement[], needed: number, reason: string): Award[] {
  return statements.length >= needed ? [{ points: -STEP, reason, lines: statements.map(placeOf) }] : []
}
