import type { CheckedClaim } from '../model/claim.js'
import type { MemoryFile } from '../model/source.js'
import { groupBy, sum } from '../support/collections.js'
import { estimateTokens } from '../support/text.js'

/** Estimated tokens. `misleading` is a part of `always`, and `recoverable` a part of that. */
export interface Meter {
  always: number
  /** In lines that hold a contradicted claim. */
  misleading: number
  /** In lines that speak only of things which are gone. */
  recoverable: number
  onDemand: number
}

export function meterOf(files: MemoryFile[], claims: CheckedClaim[]): Meter {
  const claimsByFile = groupBy(claims, claim => claim.file)
  const always = files.filter(file => file.loaded === 'always')
  const tokensOfLines = (counts: (onLine: CheckedClaim[]) => boolean): number =>
    sum(
      always.map(({ path, document, tokens }) => {
        const lines = [...groupBy(claimsByFile.get(path) ?? [], claim => claim.line)].filter(([, onLine]) => counts(onLine))
        const spans = lines.map(([line]) => document.lineSpan(line))
        // Each line's estimate is rounded up.
        return Math.min(tokens, sum(spans.map(({ start, end }) => estimateTokens(document.text.slice(start, end)))))
      }),
    )
  return {
    always: sum(always.map(file => file.tokens)),
    misleading: tokensOfLines(onLine => onLine.some(claim => claim.verdict === 'CONTRADICTED')),
    recoverable: tokensOfLines(onLine => onLine.every(claim => claim.verdict === 'CONTRADICTED' && claim.gone && !claim.safety)),
    onDemand: sum(files.filter(file => file.loaded === 'on-demand').map(file => file.tokens)),
  }
}
