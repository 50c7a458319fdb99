import type { Span } from '../../model/document.js'
import type { Finding } from '../../model/finding.js'
import { hasIgnoreComment } from '../../queue/lines.js'
import { queueOf } from '../../queue/queue.js'
import { objectionsOf } from '../../reader/statements/findings.js'
import { lineReader } from '../refresh.js'
import type { CheckedFile } from './checker.js'

/** A finding, with the text that it is about. */
export interface PlacedFinding extends Span {
  finding: Finding
}

/** The file's statements that a reader found false or incomplete, unless they are dismissed. */
export function disputesIn({ workspace, verification, standing, file }: CheckedFile): PlacedFinding[] {
  const { dismissals } = queueOf(workspace)
  const lineOf = lineReader(verification)
  return standing
    .filter(one => one.file.path === file.path)
    .flatMap(one => objectionsOf([one], workspace.root).map(finding => ({ start: one.statement.start, end: one.statement.end, finding })))
    .filter(({ finding }) => !dismissals.has(finding) && !hasIgnoreComment(finding.line, line => lineOf(file.path, line)))
}
