import { CLAIM_KINDS } from '../claims/index.js'
import type { ClaimKind } from '../claims/types.js'
import type { Document } from '../model/document.js'
import type { MemoryFile } from '../model/source.js'
import { cached } from '../support/collections.js'
import { digest } from '../support/hash.js'
import { KeptFile } from '../support/kept-file.js'
import { type Candidate, extract, type Extraction, placeOf } from './candidates.js'

type Stored = Record<string, { opinions: number; candidates: (Omit<Candidate, 'kind'> & { kind: number })[] }>

/** Cutting a file into claims costs more than checking them again, so the result is kept by the file's text and place. */
export class Extractions {
  readonly #file: KeptFile<Stored>
  readonly #known = new WeakMap<Document, Map<string, { id: string; extraction: Extraction }>>()
  /** What the file on the disk held, until the first `keep`. */
  #stored?: Stored
  #savedIds = new Set<string>()

  constructor(file: string) {
    this.#file = new KeptFile(file)
  }

  /** Throws what `extract` throws. */
  of(file: MemoryFile, withFences: boolean): Extraction {
    const place = placeOf(file, withFences)
    const byPlace = cached(this.#known, file.document, () => new Map())
    return cached(byPlace, place, () => {
      const id = digest(place, file.document.text)
      return { id, extraction: this.#restore(id) ?? extract(file, withFences) }
    }).extraction
  }

  /** Stores those of these files, in place of all others. */
  keep(files: MemoryFile[], withFences: boolean): void {
    const kept = files.flatMap(file => this.#known.get(file.document)?.get(placeOf(file, withFences)) ?? [])
    this.#stored = {}
    if (kept.every(({ id }) => this.#savedIds.has(id))) return
    const storedOf = ({ opinions, candidates }: Extraction): Stored[string] => ({
      opinions,
      candidates: candidates.map(candidate => ({ ...candidate, kind: CLAIM_KINDS.indexOf(candidate.kind) })),
    })
    if (this.#file.offer(() => Object.fromEntries(kept.map(({ id, extraction }) => [id, storedOf(extraction)]))))
      this.#savedIds = new Set(kept.map(({ id }) => id))
  }

  #restore(id: string): Extraction | undefined {
    if (!this.#stored) this.#savedIds = new Set(Object.keys((this.#stored = this.#file.read() ?? {})))
    const stored = this.#stored[id]
    return (
      stored && { ...stored, candidates: stored.candidates.map(one => ({ ...one, kind: CLAIM_KINDS[one.kind] as ClaimKind<unknown> })) }
    )
  }
}
