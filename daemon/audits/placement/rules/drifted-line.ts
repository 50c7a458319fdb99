import type { Span } from '../../../model/document.js'
import type { Statement } from '../../prose/statements.js'
import { auto, replacing } from '../fixes.js'
import type { Rule } from '../types.js'

const HINT = /\b(?:search|grep|rg|look) (?:for|it)\b|\bgrep\b|\b(?:may|might|will) (?:drift|move|shift|have moved)\b/i

export const driftedLine: Rule = {
  id: 'I2',
  group: 'CodeDir',
  severity: 'JUDGMENT',
  alsoFor: ['rule'],
  appliesTo: audited => audited.isCodeDirectory,
  check: audited =>
    audited.statements.flatMap(statement => {
      const drift = statement.claims.find(claim => claim.drift)?.drift
      if (!drift || HINT.test(statement.block.text)) return []
      return [
        {
          line: statement.line,
          span: statement,
          reason: `cites line ${drift.cited}, but \`${drift.symbol}\` is at line ${drift.actual}`,
          fixes: auto(
            'drop the line number',
            citations(statement, drift.cited).map(span => replacing(audited, span, '')),
          ),
        },
      ]
    }),
}

/** `:120`, `#L120`, `(line 120)` or `at lines 120-140`, with the words that would dangle without it. */
function citations({ file, start, end }: Statement, cited: number): Span[] {
  const number = String.raw`${cited}(?:[-–:]L?\d+)?(?!\d)`
  const words = String.raw`(?:(?:at|on|around|near|about)\s+|~)*lines?\s+~?${number}`
  const pattern = new RegExp(String.raw`(?<=\w)(?::|#L)${number}|\s*\(${words}\)|,\s+${words},|,?\s+${words}(?!\s+(?:of|in)\b)`, 'gi')
  return [...file.document.text.slice(start, end).matchAll(pattern)].map(({ 0: text, index }) => ({
    start: start + index,
    end: start + index + text.length,
  }))
}
