import { countLeading } from '../../daemon/support/collections.js'

/** The longest start of `items` that `fits`, where any shorter one would too. */
export function fittingStart<Item>(items: Item[], fits: (start: Item[]) => boolean): Item[] {
  if (fits(items)) return items
  const lengths = items.map((_, index) => index + 1)
  const fitting = countLeading(lengths, length => fits(items.slice(0, length)))
  return items.slice(0, fitting)
}
