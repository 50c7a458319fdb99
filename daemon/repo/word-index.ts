import { cached, countLeading } from '../support/collections.js'
import { Recent } from '../support/recent.js'

/** A file is cut into passages of about so many different terms. */
export const TERMS_PER_PASSAGE = 50

/** Passages that follow each other, as `from` up to but not including `to`. */
export interface Range {
  from: number
  to: number
}

export interface IndexData {
  /** Sorted, so that a folder's passages are one range. */
  paths: string[]
  /** The first passage of each file, and then the number of all passages. */
  starts: number[]
  termIds: Map<string, number>
  /** The passages of term `id` are `postings[offsets[id]]` up to `postings[offsets[id + 1]]`, in rising order. */
  offsets: Uint32Array
  postings: Uint32Array
}

const NONE = new Uint32Array()
const MOST_VIEWS = 4

/** In which passages of the repository's code and documents each term stands. A passage is about a dozen lines. */
export class WordIndex {
  readonly #views = new Recent<string, WordIndex>(MOST_VIEWS)
  readonly #viewsByPaths = new WeakMap<ReadonlySet<string>, WordIndex>()
  readonly #shown = new Map<number, Uint32Array>()

  constructor(
    private readonly data: IndexData,
    private readonly hidden: Range[] = [],
  ) {}

  /** The same index, in which these files have no terms. */
  without(paths: ReadonlySet<string>): WordIndex {
    return cached(this.#viewsByPaths, paths, () => {
      const hidden = Array.from(paths, path => this.rangeOf(path)).filter(({ from, to }) => from < to)
      return hidden.length === 0 ? this : this.#views.obtain(JSON.stringify(hidden), () => new WordIndex(this.data, hidden))
    })
  }

  fileOf(passage: number): string | undefined {
    return this.data.paths[countLeading(this.data.starts, start => start <= passage) - 1]
  }

  get size(): number {
    return this.data.starts.at(-1) ?? 0
  }

  passagesWith(term: string): Uint32Array {
    const { termIds, offsets, postings } = this.data
    const id = termIds.get(term)
    if (id === undefined) return NONE
    const all = postings.subarray(offsets[id], offsets[id + 1])
    const isShown = (passage: number): boolean => !this.hidden.some(({ from, to }) => from <= passage && passage < to)
    return this.hidden.length === 0 ? all : cached(this.#shown, id, () => all.filter(isShown))
  }

  /** Of a file, or of all in a folder. It is empty for what the index leaves out. */
  rangeOf(path: string): Range {
    const { paths, starts } = this.data
    if (path === '') return { from: 0, to: this.size }
    const startOf = (bound: string): number => countLeading(paths, other => other < bound)
    const at = startOf(path)
    // "0" is the character after "/".
    const [first, end] = paths[at] === path ? [at, at + 1] : [startOf(`${path}/`), startOf(`${path}0`)]
    return { from: starts[first] ?? 0, to: starts[end] ?? 0 }
  }
}

export function within(passages: Uint32Array, { from, to }: Range): Uint32Array {
  return passages.subarray(
    countLeading(passages, passage => passage < from),
    countLeading(passages, passage => passage < to),
  )
}

/** Whether `passages` has that one, or one at most `reach` from it. */
export function includes(passages: Uint32Array, wanted: number, reach = 0): boolean {
  // Written out, since scoring spends most of its time here.
  let low = 0
  let high = passages.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((passages[middle] as number) < wanted - reach) low = middle + 1
    else high = middle
  }
  return low < passages.length && (passages[low] as number) <= wanted + reach
}
