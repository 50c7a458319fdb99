import { unique } from './collections.js'

export interface Place {
  file: string
  line: number
}

const MOST_NAMED = 3

/** As `file:line`, each line once. */
export function linesAmong(places: Place[]): string[] {
  return unique(places.map(({ file, line }) => `${file}:${line}`))
}

/** Ends a line that tells of the first place: " (also at a.md:3, b.md:7 and 2 more)". Empty if there is no other. */
export function alsoAt(places: Place[], most = MOST_NAMED): string {
  const others = linesAmong(places).slice(1)
  const more = others.length > most ? ` and ${others.length - most} more` : ''
  return others.length > 0 ? ` (also at ${others.slice(0, most).join(', ')}${more})` : ''
}
