import { type Diagnostic, DiagnosticSeverity, type Range } from 'vscode-languageserver'
import { reportFor, type TextResult } from '../../daemon/api/editor/checker.js'
import { disputesIn } from '../../daemon/api/editor/disputes.js'
import { type Remark, remarksOf } from '../formats/remarks.js'
import type { Positions } from './positions.js'
import { plainLine } from './text.js'

const SEVERITIES: Record<Remark['level'], DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Information,
}

/** What CI would say of the file, and what a reader disputes in it. The code is the id that `memd dismiss` takes. */
export async function diagnosticsOf({ checked, failure }: TextResult, positions: Positions): Promise<Diagnostic[]> {
  if (!checked) return failure ? [diagnostic(positions.ofPlace({ line: 1 }), DiagnosticSeverity.Warning, failure)] : []
  const remarks = remarksOf(await reportFor(checked), {}).filter(remark => remark.file === checked.file.path)
  return [
    ...remarks.map(({ place = { line: 1 }, level, claim, message, id }) =>
      diagnostic(positions.ofPlace(place), claim?.suspect ? DiagnosticSeverity.Hint : SEVERITIES[level], message, id),
    ),
    ...disputesIn(checked).map(({ finding, ...span }) =>
      diagnostic(positions.ofSpan(span), DiagnosticSeverity.Warning, finding.reason, finding.id),
    ),
  ]
}

function diagnostic(range: Range, severity: DiagnosticSeverity, message: string, code?: string): Diagnostic {
  return { range, severity, source: 'memd', code, message: plainLine(message) }
}
