/*
 * Text about another project meets this one's history only by chance. It gives itself away by the share of its anchors
 * that never resolved here. The more its place already suggests that, the fewer it takes.
 */
const ENOUGH = {
  /** The paths listed with one that is gone. */
  list: { fewest: 3, share: 1 },
  /** A skill, or a tree in a fence. */
  illustration: { fewest: 5, share: 1 / 3 },
  /** A memory file in a folder that is named like a fixture or a template. */
  sample: { fewest: 0, share: 1 / 2 },
}

export function describesElsewhere(text: keyof typeof ENOUGH, unresolved: number, anchors: number): boolean {
  const { fewest, share } = ENOUGH[text]
  return unresolved >= fewest && unresolved >= anchors * share
}
