import type { CheckedClaim, Conflict } from '../model/claim.js'
import { groupBy } from '../support/collections.js'
import { shortId } from '../support/hash.js'

/** One conflict for each two files that give a topic different values, unless the repository bears out both. */
export function conflictsIn(claims: CheckedClaim[]): Conflict[] {
  const conflicts = new Map<string, Conflict>()
  for (const [topic, stances] of groupBy(
    claims.filter(claim => claim.stance),
    claim => claim.stance?.topic ?? '',
  )) {
    const firsts = [...groupBy(stances, claim => `${claim.file}\0${claim.stance?.value}`).values()].flatMap(same => same.slice(0, 1))
    for (const [index, a] of firsts.entries()) {
      for (const b of firsts.slice(index + 1)) {
        const supported = [a, b].filter(claim => claim.verdict === 'CONFIRMED')
        if (a.file === b.file || agree(a, b) || supported.length === 2) continue
        const id = shortId('x', topic, a.file, b.file)
        if (!conflicts.has(id)) conflicts.set(id, { id, claims: [a.id, b.id], topic, supported: supported[0]?.id })
      }
    }
  }
  return [...conflicts.values()]
}

/** "Version 3" and "version 3.5.20" differ only in precision. */
function agree(...sides: [CheckedClaim, CheckedClaim]): boolean {
  const [shorter = '', longer = ''] = sides.map(({ stance }) => stance?.value ?? '').sort((a, b) => a.length - b.length)
  return shorter === longer || (sides[0].type === 'DEP' && longer.startsWith(`${shorter}.`))
}
