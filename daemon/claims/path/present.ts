import { type Facts, upheld } from '../facts.js'
import type { PathDetail } from './find.js'
import type { Snapshot } from '../../repo/types.js'
import { plural } from '../../support/text.js'
import type { CheckInput } from '../types.js'
import { isCoincidentalWord } from './coincidence.js'
import { driftOf, sectionFacts } from './inside.js'
import type { Reference } from './reference.js'
import type { Resolution } from './resolve.js'

export const MAX_TARGETS = 20

export async function presentFacts(
  input: CheckInput<PathDetail>,
  reference: Reference,
  found: Resolution,
  snapshot: Snapshot,
): Promise<Facts | undefined> {
  const [path = ''] = found.paths
  if (isCoincidentalWord(reference, found)) return undefined
  if (reference.isGlob) return upheld(`matches ${plural(found.paths.length, 'file')}`, found.paths.slice(0, MAX_TARGETS))
  if (/^#(?!L\d)./.test(reference.locator) && /\.md[cx]?$/.test(path))
    return sectionFacts(input, (await snapshot.realPath(path)) ?? path, reference.locator.slice(1), snapshot)
  const facts = upheld(`${path} exists`, found.paths.slice(0, MAX_TARGETS))
  return found.paths.length === 1 ? { ...facts, drift: await driftOf(path, input.detail.cited, snapshot) } : facts
}
