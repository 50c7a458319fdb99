import { wordsOutside } from '../../markdown/loose-words.js'
import { declaredFacts } from '../declared.js'
import { draftAt } from '../surroundings.js'
import type { ClaimKind } from '../types.js'

const PROPERTY = /(?<=\bvar\()--[a-z][\w-]*\w(?=[,)])|(?<=`)--[a-z]\w*(?:-\w+)+(?=`)/g
const STYLESHEET = /\.(?:s?css|less|vue|svelte|html|astro)$/

/** `var(--brand-color)`. Alone in a code span it may as well be a flag, so it is a claim only if a stylesheet has or had it. */
export const cssPropertyKind: ClaimKind<null> = {
  type: 'SYMBOL',
  name: 'css-property',
  extract: parsed =>
    wordsOutside([], parsed, PROPERTY).flatMap(({ start, end, block, sentence }) =>
      block ? { ...draftAt(parsed, { start, end }, block, sentence, null), incidental: true } : [],
    ),
  async check(input, snapshot) {
    if (input.mustBeAbsent) return undefined
    const facts = await declaredFacts(input, snapshot, { shape: 'property', name: input.anchor.slice(2) })
    // A library's stylesheet may supply one that the code still uses.
    const isInDoubt = facts?.loss !== undefined && (await snapshot.mentions(input.anchor)).length > 0
    const isMarked = input.statement.text.includes(`var(${input.anchor}`)
    return isInDoubt || !(isMarked || STYLESHEET.test(facts?.targets?.[0] ?? '')) ? undefined : facts
  },
}
