import { groupBy, sum } from '../../../support/collections.js'
import type { Weighed } from '../types.js'
import { STRENGTH } from './ground.js'
import { isGrounded } from './index.js'

const LEAST_MEAN_STRENGTH = 0.1
/** Either way, so that one line can neither carry its neighbours nor sink them. */
const MOST_STRENGTH = 0.5

/**
 * Of many guesses some hit by chance. So where a section's statements are weak on the whole, none of them earns,
 * unless a reader has vouched for it.
 */
export function withoutChanceHits(statements: Weighed[], isVouchedFor: (statement: Weighed) => boolean): Weighed[] {
  const sections = [...groupBy(statements, ({ block }) => block.section).values()]
  const guessed = new Set(sections.filter(isGuesswork).flatMap(own => own.filter(one => isGrounded(one) && !isVouchedFor(one))))
  return statements.map(statement => (guessed.has(statement) ? { ...statement, grounding: 'unclear' } : statement))
}

function isGuesswork(section: Weighed[]): boolean {
  const tried = section.filter(wasTried)
  const ungrounded = tried.filter(({ grounding }) => grounding === 'ungrounded')
  const strength = sum(tried.map(({ support }) => Math.max(-MOST_STRENGTH, Math.min(MOST_STRENGTH, support.strength))))
  return ungrounded.length >= tried.filter(isGrounded).length || strength < LEAST_MEAN_STRENGTH * tried.length
}

/** There was something to hold its words against. */
function wasTried({ grounding, support, claims, content }: Weighed): boolean {
  return (
    grounding !== 'unclear' || (support.strength < STRENGTH.anchored && support.subject !== '' && claims.length > 0 && content.length > 0)
  )
}
