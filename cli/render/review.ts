import type { ReviewReport } from '../../daemon/api/reader/review.js'
import { plural } from '../../daemon/support/text.js'
import type { Consultation } from '../consult.js'
import { coverageText } from './coverage.js'
import { withoutReworded } from './decisions.js'
import { renderFix, renderProblems } from './findings.js'
import { renderConsultation } from './reader.js'
import { style } from './terminal.js'
import { wrap, wrapParts } from './wrap.js'

export function renderReview(report: ReviewReport, consultation: Consultation): string[] {
  const { files, verdicts, findings, coverage, filesLeftOut, problems } = report
  if (files === 0) return [...renderProblems(problems), 'No memory file was found, so there is nothing to review.']
  const counts = Object.entries(verdicts).flatMap(([verdict, count]) => (count > 0 ? [`${count} ${verdict}`] : []))
  const next = [
    ...(findings.length > 0
      ? [`${plural(findings.length, 'proposal is', 'proposals are')} queued, and nothing has changed. Run \`memd approve\`.`]
      : []),
    ...(filesLeftOut > 0
      ? [`${plural(filesLeftOut, 'file that loads', 'files that load')} on demand had no reading; name one, or add --all.`]
      : []),
  ]
  return [
    ...renderProblems(problems),
    ...withoutReworded(findings).flatMap(fix => [...renderFix(fix, '', '`memd queue` shows them'), '']),
    ...renderConsultation(consultation),
    ...wrapParts([...(counts.length > 0 ? [style.bold(`Readings: ${counts.join(', ')}`)] : []), coverageText(coverage)]),
    ...next.flatMap(line => wrap(line)),
  ]
}
