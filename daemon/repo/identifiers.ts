import { batched } from '../support/batch.js'
import { readCache, writeCache } from '../support/cache-file.js'
import { cached, compareText, groupBy } from '../support/collections.js'
import { isTestPath } from '../support/repo-path.js'
import { LayeredMap } from './layered-map.js'
import { isCode, Scanner, type Standing } from './scanner.js'
import { kindOf, type Token } from './token.js'
import type { Tree } from './tree.js'
import type { Sighting } from './types.js'

export interface CodeSource {
  tree: Tree
  /** The bytes passed to `visit` are valid only during the call. */
  eachFile(paths: string[], visit: (path: string, bytes: Buffer) => void): Promise<void>
}

interface Stored {
  paths: string[]
  tokens: Token[]
  /** Per name: path index × 4 + standing. */
  hits: [string, number[]][]
}

const MAX_SIGHTINGS = 5
const MAX_NAMES = 20_000

/** Where the names asked for so far stand. It follows the tree last asked about, and scans only the files that differ. */
export class IdentifierIndex {
  #scanned = new LayeredMap<Token>()
  #savedFiles = 0
  #hits = new Map<string, Map<string, Standing>>()
  readonly #ranked = new Map<string, Sighting[]>()
  #loaded = false
  #unsavedFiles = 0

  constructor(private readonly cacheFile: string) {}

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
    return requests.map(request => results.get(request) ?? [])
  })

  /** Scanning a few files again is cheaper than writing the index after every edit. */
  save(): void {
    if (this.#unsavedFiles < Math.min(200, this.#savedFiles / 4) || this.#unsavedFiles === 0) return
    const scanned = [...this.#scanned.entries()]
    const paths = scanned.map(([path]) => path)
    const ids = new Map(paths.map((path, id) => [path, id]))
    const hits = Array.from(this.#hits, ([name, files]): [string, number[]] => [
      name,
      Array.from(files, ([path, standing]) => (ids.get(path) ?? 0) * 4 + standing),
    ])
    writeCache(this.cacheFile, { paths, tokens: scanned.map(([, token]) => token), hits } satisfies Stored)
    this.#unsavedFiles = 0
    this.#savedFiles = paths.length
  }

  #load(): void {
    if (this.#loaded) return
    this.#loaded = true
    const { paths = [], tokens = [], hits = [] } = readCache<Stored>(this.cacheFile) ?? {}
    if (hits.length > MAX_NAMES) return
    this.#scanned = new LayeredMap(new Map(paths.map((path, id) => [path, tokens[id] ?? ''])))
    this.#savedFiles = paths.length
    this.#hits = new Map(hits.map(([name, codes]) => [name, new Map(codes.map(code => [paths[code >> 2] ?? '', (code & 3) as Standing]))]))
  }

  async #update(source: CodeSource, names: string[]): Promise<void> {
    const { tokens } = source.tree
    const newNames = new Set(names.filter(name => !this.#hits.has(name)))
    if (newNames.size === 0 && tokens === this.#scanned) return

    const outdated = new Set(tokens.differingFrom(this.#scanned))
    const candidates = newNames.size > 0 ? Array.from(tokens.entries(), ([path]) => path) : [...outdated]
    const toScan = candidates.filter(path => {
      const token = tokens.get(path)
      return token !== undefined && kindOf(token) === 'file' && isCode(path)
    })
    let scanner: Scanner | undefined
    const found: [string, Map<string, Standing>][] = []
    await source.eachFile(toScan, (path, bytes) =>
      found.push([path, (scanner ??= new Scanner([...this.#hits.keys(), ...newNames])).scan(bytes)]),
    )

    // Nothing above has changed the index, so a failed read leaves it whole.
    for (const [name, files] of this.#hits) {
      for (const path of outdated.size < files.size ? outdated : files.keys())
        if (outdated.has(path) && files.delete(path)) this.#ranked.delete(name)
    }
    for (const name of newNames) this.#hits.set(name, new Map())
    for (const [path, standings] of found) {
      for (const [name, standing] of standings) {
        this.#hits.get(name)?.set(path, standing)
        this.#ranked.delete(name)
      }
    }
    this.#scanned = tokens
    this.#unsavedFiles += toScan.length
  }

  #best(name: string): Sighting[] {
    return cached(this.#ranked, name, () =>
      Array.from(this.#hits.get(name) ?? [], ([path, standing]) => ranked({ path, standing }))
        .sort(byRank)
        .slice(0, MAX_SIGHTINGS)
        .map(({ path, standing }) => ({ path, standing })),
    )
  }
}

/** Whether the `best` sightings of a name stay what they are when it comes to stand like this in the file, or not at all. */
export function leavesBest(best: Sighting[], path: string, standing: Standing | undefined): boolean {
  const listed = best.find(sighting => sighting.path === path)
  if (listed || standing === undefined) return listed?.standing === standing
  const last = best[MAX_SIGHTINGS - 1]
  return last !== undefined && byRank(ranked(last), ranked({ path, standing })) < 0
}

type Ranked = Sighting & { rank: number }

function ranked({ path, standing }: Sighting): Ranked {
  return { path, standing, rank: standing * 3 + (isTestPath(path) ? 2 : 0) }
}

function byRank(a: Ranked, b: Ranked): number {
  return a.rank - b.rank || compareText(a.path, b.path)
}
