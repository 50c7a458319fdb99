import { batched } from '../../support/batch.js'
import { readCache, writeCache } from '../../support/cache-file.js'
import { cached, compareText, groupBy, unique } from '../../support/collections.js'
import { isReadOnly } from '../../support/read-only.js'
import { type BlobId, kindOf } from '../git/blob-id.js'
import { LayeredMap } from '../layered-map.js'
import { isCode, isWeakProof } from '../role.js'
import type { Tree } from '../tree.js'
import type { Sighting } from '../types.js'
import type { BlobSearch } from './blob-search.js'
import type { Usage } from './scanner.js'
import type { Version } from './versions.js'
import { WordHolders } from './word-holders.js'

export interface CodeSource {
  tree: Tree
  versionOf(path: string): Version
  /** The bytes passed to `visit` are valid only during the call. */
  eachFile(paths: string[], visit: (path: string, bytes: Buffer) => void): Promise<void>
}

interface Stored {
  paths: string[]
  blobIds: BlobId[]
  /** Per name: path index × 4 + usage. */
  hits: [string, number[]][]
}

const MAX_SIGHTINGS = 5
const MAX_NAMES = 20_000
/** Few enough to stay small, since with an index of words a name is cheap to find again. */
const MAX_NAMES_IN_MEMORY = 1000

const codeFiles = new WeakMap<LayeredMap<BlobId>, string[]>()

/** Where the names asked for so far stand. It follows the tree last asked about, and scans only the files that differ. */
export class IdentifierIndex {
  #scanned = new LayeredMap<BlobId>()
  #savedFiles = 0
  #hits = new Map<string, Map<string, Usage>>()
  readonly #ranked = new Map<string, Sighting[]>()
  #loaded = false
  #unsavedFiles = 0
  #expectsManyNames = false
  #words?: { blobIds: LayeredMap<BlobId>; holders: WordHolders }

  constructor(
    private readonly cacheFile: string,
    private readonly search: BlobSearch,
  ) {}

  readonly find = batched(async (requests: { source: CodeSource; name: string }[]): Promise<Sighting[][]> => {
    this.#load()
    const results = new Map<object, Sighting[]>()
    for (const [source, group] of groupBy(requests, request => request.source)) {
      await this.#update(
        source,
        group.map(request => request.name),
      )
      for (const request of group) results.set(request, this.#best(request.name))
    }
    if (this.#expectsManyNames) this.#forgetOldest()
    return requests.map(request => results.get(request) ?? [])
  })

  /** For a tree that stays the same while new names keep coming. All its words are then indexed once, and names are not kept for good. */
  expectManyNames(): void {
    this.#expectsManyNames = true
  }

  /** Scanning a few files again is cheaper than writing the index after every edit. */
  save(): void {
    if (isReadOnly() || this.#unsavedFiles < Math.min(200, this.#savedFiles / 4) || this.#unsavedFiles === 0) return
    const scanned = [...this.#scanned.entries()]
    const paths = scanned.map(([path]) => path)
    const ids = new Map(paths.map((path, id) => [path, id]))
    const hits = Array.from(this.#hits, ([name, files]): [string, number[]] => [
      name,
      Array.from(files, ([path, usage]) => (ids.get(path) ?? 0) * 4 + usage),
    ])
    writeCache(this.cacheFile, { paths, blobIds: scanned.map(([, blobId]) => blobId), hits } satisfies Stored)
    this.#unsavedFiles = 0
    this.#savedFiles = paths.length
  }

  #load(): void {
    if (this.#loaded) return
    this.#loaded = true
    const { paths = [], blobIds = [], hits = [] } = readCache<Stored>(this.cacheFile) ?? {}
    if (hits.length > MAX_NAMES) return
    this.#scanned = new LayeredMap(new Map(paths.map((path, id) => [path, blobIds[id] ?? ''])))
    this.#savedFiles = paths.length
    this.#hits = new Map(hits.map(([name, codes]) => [name, new Map(codes.map(code => [paths[code >> 2] ?? '', (code & 3) as Usage]))]))
  }

  async #update(source: CodeSource, names: string[]): Promise<void> {
    const { blobIds } = source.tree
    const newNames = new Set(names.filter(name => !this.#hits.has(name)))
    if (newNames.size === 0 && blobIds === this.#scanned) return

    const outdated = new Set(blobIds.differingFrom(this.#scanned))
    const toScan = newNames.size > 0 ? await this.#filesToSearch(source, newNames, outdated) : codeAmong(outdated, blobIds)
    const scan = async (paths: string[], wanted: string[]): Promise<(readonly [string, Map<string, Usage>])[]> => {
      const byBlob = await this.search.find(
        wanted,
        paths.map(path => source.versionOf(path)),
      )
      return paths.flatMap(path => {
        const usages = byBlob.get(blobIds.get(path) as BlobId)
        return usages ? [[path, usages] as const] : []
      })
    }
    // A file that was scanned before is searched only for the new names.
    const found = [
      ...(await scan(
        toScan.filter(path => outdated.has(path)),
        [...this.#hits.keys(), ...newNames],
      )),
      ...(await scan(
        toScan.filter(path => !outdated.has(path)),
        [...newNames],
      )),
    ]

    // Nothing above has changed the index, so a failed read leaves it whole.
    for (const [name, files] of outdated.size > 0 ? this.#hits : []) {
      for (const path of outdated.size < files.size ? outdated : files.keys())
        if (outdated.has(path) && files.delete(path)) this.#ranked.delete(name)
    }
    for (const name of newNames) this.#hits.set(name, new Map())
    for (const [path, usages] of found) {
      for (const [name, usage] of usages) {
        this.#hits.get(name)?.set(path, usage)
        this.#ranked.delete(name)
      }
    }
    this.#scanned = blobIds
    this.#unsavedFiles += toScan.length
  }

  async #filesToSearch(source: CodeSource, names: Set<string>, outdated: Set<string>): Promise<string[]> {
    const { blobIds } = source.tree
    const all = (): string[] => cached(codeFiles, blobIds, () => codeAmong(blobIds.keys(), blobIds))
    if (!this.#expectsManyNames || outdated.size > 0) return all()
    if (this.#words?.blobIds !== blobIds) this.#words = { blobIds, holders: await WordHolders.of(source, all()) }
    const { holders } = this.#words
    return unique([...names].flatMap(name => holders.holding(name)))
  }

  #forgetOldest(): void {
    for (const name of this.#hits.keys()) {
      if (this.#hits.size <= MAX_NAMES_IN_MEMORY) return
      this.#hits.delete(name)
      this.#ranked.delete(name)
    }
  }

  #best(name: string): Sighting[] {
    return cached(this.#ranked, name, () => {
      const best: Ranked[] = []
      for (const [path, usage] of this.#hits.get(name) ?? []) {
        const last = best[MAX_SIGHTINGS - 1]
        // Most files of a common name are beaten whatever their role, which takes long to tell.
        if (last && byRank(last, { path, usage, rank: usage * 3 }) < 0) continue
        best.push(ranked({ path, usage }))
        best.sort(byRank).splice(MAX_SIGHTINGS)
      }
      return best.map(({ path, usage }) => ({ path, usage }))
    })
  }
}

function codeAmong(paths: Iterable<string>, blobIds: LayeredMap<BlobId>): string[] {
  return [...paths].filter(path => {
    const blobId = blobIds.get(path)
    return blobId !== undefined && kindOf(blobId) === 'file' && isCode(path)
  })
}

/** Whether the `best` sightings of a name stay what they are when it comes to stand like this in the file, or not at all. */
export function leavesBest(best: Sighting[], path: string, usage: Usage | undefined): boolean {
  const listed = best.find(sighting => sighting.path === path)
  if (listed || usage === undefined) return listed?.usage === usage
  const last = best[MAX_SIGHTINGS - 1]
  return last !== undefined && byRank(ranked(last), ranked({ path, usage })) < 0
}

type Ranked = Sighting & { rank: number }

function ranked({ path, usage }: Sighting): Ranked {
  return { path, usage, rank: usage * 3 + (isWeakProof(path) ? 2 : 0) }
}

function byRank(a: Ranked, b: Ranked): number {
  return a.rank - b.rank || compareText(a.path, b.path)
}
