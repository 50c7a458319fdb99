/** A Bloom filter of the words in one file, by their hashes. It may have a word too many, and never one too few. */
export type WordFilter = Int32Array

/** About one bit for each byte of text, with which one file in fifty is read for a word that it lacks. */
export function filterLengthFor(bytes: number): number {
  return 1 << Math.max(2, 27 - Math.clz32(bytes))
}

export function addWord(filter: WordFilter, hash: number): void {
  const mixed = mix(hash)
  const cell = (mixed >>> 10) & (filter.length - 1)
  filter[cell] = (filter[cell] as number) | bitsOf(mixed)
}

export function hasWord(filter: WordFilter, hash: number): boolean {
  const mixed = mix(hash)
  return (bitsOf(mixed) & ~(filter[(mixed >>> 10) & (filter.length - 1)] as number)) === 0
}

/** The scanner's hash gives short words small numbers, which this spreads out. */
function mix(hash: number): number {
  const product = Math.imul(hash, 0x9e3779b1)
  return product ^ (product >>> 15)
}

function bitsOf(mixed: number): number {
  return (1 << mixed) | (1 << (mixed >>> 5))
}
