import { groupBy } from '../../support/collections.js'
import { escapeRegExp } from '../../support/text.js'
import type { FilePatch } from '../git/patch.js'

/** A line that a commit wrote again with nothing changed but one name. */
export interface Swap {
  file: string
  removed: string
  added: string
  /** What stands where the old name stood. */
  name: string
}

const NAME = /^[\p{L}\d_$@.][\p{L}\d_$@./:-]*$/u
/** Less than this around the name, as in a list of imports, would fit any other name too. */
const LEAST_CONTEXT = 6
const MOST_LINES = 200

export function wordPattern(name: string, flags = ''): RegExp {
  return new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`, flags)
}

/** One list for each new name, the most frequent first. */
export function swapsOf(name: string, patch: FilePatch[]): Swap[][] {
  const pattern = wordPattern(name)
  const swaps = patch.flatMap(({ from, to, hunks }) =>
    hunks.flatMap(hunk =>
      hunk.added.length > MOST_LINES
        ? []
        : hunk.removed.flatMap((removed): Swap[] => {
            const at = removed.search(pattern)
            if (at < 0) return []
            const [before, after] = [removed.slice(0, at).trimStart(), removed.slice(at + name.length)]
            if (before.length + after.length < LEAST_CONTEXT) return []
            const [only, ...rivals] = hunk.added.flatMap(added => {
              const line = added.trimStart()
              const between = line.startsWith(before) && line.endsWith(after) ? line.slice(before.length, line.length - after.length) : ''
              return NAME.test(between) && !hunk.removed.includes(added) ? [{ file: to ?? from ?? '', removed, added, name: between }] : []
            })
            return only && only.name !== name && rivals.length === 0 ? [only] : []
          }),
    ),
  )
  return [...groupBy(swaps, swap => swap.name).values()].sort((a, b) => b.length - a.length)
}
