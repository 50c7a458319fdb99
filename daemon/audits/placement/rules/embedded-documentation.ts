import { groupBy } from '../../../support/collections.js'
import { isSampleCode, lineCountOf, spanOver } from '../sections.js'
import type { Rule } from '../types.js'

const MOST_LINES = 30

export const embeddedDocumentation: Rule = {
  id: 'H-9',
  row: 'F',
  group: 'Hygiene',
  severity: 'INFO',
  check({ file: { document } }) {
    const samples = document.blocks.filter(isSampleCode)
    const tables = [
      ...groupBy(
        document.blocks.filter(block => block.kind === 'row'),
        row => row.group,
      ).values(),
    ].map(spanOver)
    return [...samples, ...tables]
      .filter(span => lineCountOf(document, span) > MOST_LINES)
      .map(span => ({
        line: document.lineOf(span.start),
        span,
        reason: `${lineCountOf(document, span)} lines of embedded documentation in one block`,
      }))
  },
}
