import type { Situation } from '../claims/decide.js'
import { holds } from '../markdown/inlines.js'
import type { MemoryFile } from '../model/source.js'
import { groupBy, unique } from '../support/collections.js'
import type { Decided } from './decisions.js'

/** Fewer names than this describe no part; they are left over. */
const FEWEST_NAMES = 3

/** The claims that went with a whole folder, in a commit whose author edited the memory file and so chose to keep them. */
export function removedPartsIn(files: MemoryFile[], all: Decided[]): Map<Decided, Situation['inRemovedPart']> {
  const withPart = all.filter(
    ({ facts: { loss, rename, candidates } }) => loss?.part !== undefined && !loss.failsAnyway && !rename && !candidates,
  )
  const places = new Map<Decided, Situation['inRemovedPart']>()
  for (const together of groupBy(withPart, ({ claim, facts }) => `${claim.file}\0${facts.loss?.part}`).values()) {
    if (unique(together.map(({ claim }) => claim.anchor)).length < FEWEST_NAMES) continue
    const sections = files.find(file => file.path === together[0]?.claim.file)?.document.sections ?? []
    for (const inSection of groupBy(together, ({ claim }) => sections.findLast(section => holds(section, claim.start))).values())
      inSection.forEach((one, at) => places.set(one, at === 0 ? 'first' : 'further'))
  }
  return places
}
