import type { Report } from '../../daemon/api/report.js'
import { unique } from '../../daemon/support/collections.js'
import { plural } from '../../daemon/support/text.js'
import { coverageText } from './coverage.js'

/** Why a report does not cover everything; undefined if it does. Holds no text of the repository's. */
export function gapIn({ failure, problems }: Report): string | undefined {
  const skipped = unique(problems.filter(problem => problem.skipped).map(problem => problem.file)).length
  if (failure) return 'git failed'
  return skipped > 0 ? `${plural(skipped, 'file')} could not be read` : undefined
}

/** What follows the headline: suspects, then health with how much of the text it speaks for. */
export function figuresAfterHeadline({ claims, disputed, since, health, coverage }: Report): string[] {
  const suspects = claims.filter(claim => claim.suspect && !claim.dismissed).length
  return [
    ...(suspects > 0 ? [plural(suspects, 'suspect')] : []),
    ...(disputed > 0 && !since ? [`${disputed} disputed by the reader`] : []),
    `health ${health ?? 'n/a'}`,
    coverageText(coverage),
  ]
}

/** The first words of every report. `scope` follows them: "in 2 memory files", or "since main". */
export function headlineOf(report: Report, broken: number, scope: string): string {
  const gap = gapIn(report)
  if (broken > 0) return `${plural(broken, 'claim')} contradicted ${scope}${gap ? `, and ${gap}` : ''}`
  return gap ? `Not fully checked: ${gap}; 0 claims contradicted ${scope}` : `Nothing ${report.since ? 'broke' : 'contradicted'} ${scope}`
}
