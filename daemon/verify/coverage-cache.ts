import type { CheckedClaim } from '../model/claim.js'
import type { MemoryFile } from '../model/source.js'
import type { Verification } from '../model/verification.js'
import { groupBy } from '../support/collections.js'
import { digest } from '../support/hash.js'
import { KeptFile } from '../support/kept-file.js'
import { type Coverage, coverageOf, isDecided, totalCoverage } from './coverage.js'

type Stored = Record<string, Coverage>
type Checked = Pick<Verification, 'files' | 'claims' | 'read'>

/** Counting statements means parsing the file, so the result is kept by the file's text and what is known of its claims and readings. */
export class CoverageCache {
  readonly #file: KeptFile<Stored>
  #known?: Stored
  #isSaved = true

  constructor(file: string) {
    this.#file = new KeptFile(file)
  }

  /** By path. */
  ofFiles(checked: Checked): Map<string, Coverage> {
    return new Map(this.#measure(checked).map(({ file, coverage }) => [file.path, coverage]))
  }

  total(checked: Checked): Coverage {
    return totalCoverage(this.#measure(checked).map(one => one.coverage))
  }

  /** Stores that of these files, in place of all others, and returns their total. */
  keep(checked: Checked): Coverage {
    const measured = this.#measure(checked)
    const kept = Object.fromEntries(measured.map(({ key, coverage }) => [key, coverage]))
    this.#isSaved = (this.#isSaved && measured.every(({ key }) => this.#known?.[key])) || this.#file.offer(() => kept)
    this.#known = kept
    return totalCoverage(measured.map(one => one.coverage))
  }

  #measure({ files, claims, read = [] }: Checked): { file: MemoryFile; key: string; coverage: Coverage }[] {
    const known = (this.#known ??= this.#file.read() ?? {})
    const claimsByFile = groupBy(claims, claim => claim.file)
    const readByFile = groupBy(read, span => span.file)
    return files.map(file => {
      const own = claimsByFile.get(file.path) ?? []
      const spans = readByFile.get(file.path) ?? []
      const key = digest(file.document.text, own.map(factsOf).join(), spans.map(({ start, verdict }) => start + verdict).join())
      return { file, key, coverage: known[key] ?? coverageOf(file.document, own, spans) }
    })
  }
}

function factsOf(claim: CheckedClaim): string {
  return `${claim.start} ${claim.end} ${claim.type} ${claim.modality} ${isDecided(claim)}`
}
