import type { PathDetail } from './find.js'
import type { Outcome } from '../../model/claim.js'
import type { Snapshot } from '../../repo/types.js'
import { plural } from '../../support/text.js'
import { confirmed } from '../outcomes.js'
import type { CheckInput } from '../types.js'
import { isCoincidentalWord } from './coincidence.js'
import { driftOf, sectionOutcome } from './inside.js'
import type { Reference } from './reference.js'
import type { Resolution } from './resolve.js'

export const MAX_TARGETS = 20

export async function presentOutcome(
  { detail, modality }: CheckInput<PathDetail>,
  reference: Reference,
  found: Resolution,
  snapshot: Snapshot,
): Promise<Outcome | undefined> {
  const [path = ''] = found.paths
  if (isCoincidentalWord(reference, found) || modality === 'past') return undefined
  if (reference.isGlob) return confirmed(`matches ${plural(found.paths.length, 'file')}`, found.paths.slice(0, MAX_TARGETS))
  if (/^#(?!L\d)./.test(reference.locator) && /\.md[cx]?$/.test(path))
    return sectionOutcome((await snapshot.realPath(path)) ?? path, reference.locator.slice(1), snapshot)
  const outcome = confirmed(`${path} exists`, found.paths.slice(0, MAX_TARGETS))
  return found.paths.length === 1 ? { ...outcome, drift: await driftOf(path, detail.cited, snapshot) } : outcome
}
