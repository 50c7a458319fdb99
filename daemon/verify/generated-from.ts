import { generatedBlockAt } from '../markdown/generated.js'
import type { CheckedClaim } from '../model/claim.js'
import type { MemoryFile } from '../model/source.js'
import { cached } from '../support/collections.js'
import { withoutStamp } from '../fixes/stamps.js'

/** The folders from which ruler and rulesync write every agent's files. */
const GENERATOR_SOURCE = /(?:^|\/)\.(?:ruler|rulesync)\//

export function isGeneratorSource({ path }: MemoryFile): boolean {
  return GENERATOR_SOURCE.test(path)
}

/** Marks the claims in text that another tool writes. A fix there would be lost at its next run, so it belongs in the source. */
export function withGeneratedMarked(files: MemoryFile[], claims: CheckedClaim[]): CheckedClaim[] {
  const documents = new Map(files.map(file => [file.path, file.document]))
  const sources = files.filter(isGeneratorSource)
  const linesBySource = new Map<MemoryFile, Set<string>>()
  const linesOf = (source: MemoryFile): Set<string> =>
    cached(linesBySource, source, () => new Set(source.document.text.split(/[\r\n]+/).map(withoutStamp)))

  return claims.map(claim => {
    const document = documents.get(claim.file)
    if (!document || (claim.verdict !== 'CONTRADICTED' && claim.verdict !== 'STALE')) return claim
    const block = generatedBlockAt(document, claim)
    if (block?.source) return { ...claim, generated: { source: block.source } }
    // rulesync leaves no marker. Its source has the same line, or has been corrected already.
    const { start, end } = document.lineSpan(claim.line)
    const corrected =
      document.text.slice(start, claim.start) + (claim.correction?.replacement ?? claim.anchor) + document.text.slice(claim.end, end)
    const forms = [document.text.slice(start, end), corrected].map(withoutStamp)
    const source = GENERATOR_SOURCE.test(claim.file) ? undefined : sources.find(one => forms.some(form => linesOf(one).has(form)))
    return block || source ? { ...claim, generated: { source: source?.path } } : claim
  })
}
