import type { BlobId } from '../git/blob-id.js'
import type { Blobs } from '../git/blobs.js'
import { Scanner, type Usage } from './scanner.js'
import { onSecondThread, startSecondThread } from '../second-thread.js'
import { scanJobOf, type Scanned, scanVersions } from './scan-versions.js'
import type { Version } from './versions.js'
import type { WordFilter } from './word-filter.js'

/** Fewer are scanned sooner than a thread starts. */
const FEWEST_FOR_THREAD = 300

export function expectSearches(files: number): void {
  if (files >= FEWEST_FOR_THREAD) startSecondThread()
}

/** Finds names in versions of files. Checks ask in rounds, so a version that was scanned once is read again only if it may have a name. */
export class BlobSearch {
  readonly #filters = new Map<BlobId, WordFilter>()

  constructor(
    private readonly root: string,
    private readonly blobs: Blobs,
    private readonly onFailure: (complaint: string) => void,
  ) {}

  /** How the names stand in each version that has one. */
  async find(names: string[], all: Version[]): Promise<Map<BlobId, Map<string, Usage>>> {
    if (all.length === 0) return new Map()
    const { root, blobs } = this
    const scanner = new Scanner(names)
    const mayHave = ({ blobId }: Version): boolean => {
      const filter = this.#filters.get(blobId)
      return !filter || scanner.mayFindIn(filter)
    }
    const versions = [...new Map(all.filter(mayHave).map(version => [version.blobId, version])).values()]
    const job = scanJobOf(versions)
    const helping = versions.length >= FEWEST_FOR_THREAD ? onSecondThread('scan', { root, names, job }) : undefined
    const ours = await scanVersions({ root, blobs }, scanner, job)
    const left = versions.filter(({ blobId }) => !ours.filterLengths.has(blobId))
    if (!helping || left.length === 0) return this.#keep(ours)
    const theirs = await helping
    for (const complaint of theirs?.complaints ?? []) this.onFailure(complaint)
    const rest = theirs?.scanned ?? (await scanVersions({ root, blobs }, scanner, scanJobOf(left)))
    return new Map([...this.#keep(ours), ...this.#keep(rest)])
  }

  clear(): void {
    this.#filters.clear()
  }

  #keep({ found, filters, filterLengths }: Scanned): Map<BlobId, Map<string, Usage>> {
    let start = 0
    for (const [blobId, length] of filterLengths) this.#filters.set(blobId, filters.subarray(start, (start += length)))
    return found
  }
}
