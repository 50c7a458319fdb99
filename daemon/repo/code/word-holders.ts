import { asUtf8 } from '../../support/encoding.js'
import type { CodeSource } from './identifiers.js'
import { eachWordHash, isScannable } from './scanner.js'
import { spellingsOf } from './shapes.js'

const BUCKETS = 1 << 21

/**
 * Which files may hold a word, for all words at once, so that a search for a new name reads only those. Words are known by a hash,
 * so it may name a file too many, and never one too few.
 */
export class WordHolders {
  private constructor(
    private readonly paths: string[],
    /** The files of bucket `n` are `files[starts[n]]` up to `files[starts[n + 1]]`, as indexes into `paths`. */
    private readonly starts: Uint32Array,
    private readonly files: Uint32Array,
  ) {}

  static async of(source: CodeSource, toRead: string[]): Promise<WordHolders> {
    const paths: string[] = []
    const bucketsByFile: Uint32Array[] = []
    const starts = new Uint32Array(BUCKETS + 1)
    const lastFile = new Uint32Array(BUCKETS)
    await source.eachFile(toRead, (path, content) => {
      const bytes = asUtf8(content)
      if (!isScannable(content, bytes)) return
      const file = paths.push(path)
      const buckets: number[] = []
      eachWordHash(bytes, hash => {
        const bucket = bucketOf(hash)
        if (lastFile[bucket] === file) return
        lastFile[bucket] = file
        starts[bucket] = (starts[bucket] as number) + 1
        buckets.push(bucket)
      })
      bucketsByFile.push(Uint32Array.from(buckets))
    })
    // Each count becomes the end of its bucket, and filling the bucket backwards moves that to its start.
    for (let at = 1; at <= BUCKETS; at++) starts[at] = (starts[at] as number) + (starts[at - 1] as number)
    const files = new Uint32Array(starts[BUCKETS] as number)
    for (const [file, buckets] of bucketsByFile.entries())
      for (const bucket of buckets) files[(starts[bucket] = (starts[bucket] as number) - 1)] = file
    return new WordHolders(paths, starts, files)
  }

  /** The files in which a `Scanner` may find the name: those with every word of one of its spellings. */
  holding(name: string): string[] {
    return (spellingsOf(name) ?? [{ text: name }]).flatMap(({ text }) => {
      const lists: Uint32Array[] = []
      eachWordHash(Buffer.from(text), hash => lists.push(this.files.subarray(this.starts[bucketOf(hash)], this.starts[bucketOf(hash) + 1])))
      const [rarest = [], ...others] = lists.sort((a, b) => a.length - b.length)
      const sets = rarest.length > 0 ? others.map(list => new Set(list)) : []
      return [...rarest].filter(file => sets.every(set => set.has(file))).map(file => this.paths[file] as string)
    })
  }
}

function bucketOf(hash: number): number {
  // The scanner's hash gives short words small numbers, which this spreads out.
  return Math.imul(hash, 0x9e3779b1) >>> 11
}
