export interface BatchSize {
  items: number
  characters: number
}

/** Keeps the order. An item that is too long by itself gets a batch of its own. */
export function batched<Item>(items: Item[], size: BatchSize, lengthOf: (item: Item) => number): Item[][] {
  const batches: Item[][] = []
  let characters = 0
  for (const item of items) {
    const last = batches.at(-1)
    characters += lengthOf(item)
    if (last && last.length < size.items && characters <= size.characters) last.push(item)
    else {
      batches.push([item])
      characters = lengthOf(item)
    }
  }
  return batches
}
