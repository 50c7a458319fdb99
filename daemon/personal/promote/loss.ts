import { wordsMissing } from '../shared/wording.js'
import { partsOf } from './content.js'
import type { Memory, Placement } from './types.js'

/** Markdown's own marks, which change with the place where a text stands. */
const MARKUP = /^[ \t>]*(?:\d+[.)] |\+ |=+$|~{3,})?|\|/gm

/** The words that would be gone if the memory were deleted after this placement. Every target must pass it with none. */
export function wordsLost(memory: Memory, placement: Placement): string[] {
  const said = partsOf(memory).join('\n').replace(MARKUP, ' ')
  return wordsMissing([addedBy(placement), ...(placement.holds ?? [])].join('\n'), said)
}

/** The markdown that it writes. Words in a hook's code or in settings tell the agent nothing. */
export function addedBy({ operations }: Placement): string {
  return operations
    .flatMap(operation => (operation.kind === 'delete' || /\.(?:mjs|json)$/.test(operation.file) ? [] : [operation.text]))
    .join('\n\n')
}
