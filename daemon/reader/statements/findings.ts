import path from 'node:path'
import { inferred } from '../../model/evidence.js'
import type { Finding } from '../../model/finding.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { replaceSpan } from '../../support/edits.js'
import { factsFingerprint, shortId } from '../../support/hash.js'
import { evidenceOf } from '../proof/evidence.js'
import { editOf } from './rewrite.js'
import { doubtsAmong, type Standing } from './standing.js'
import { isObjection } from './store.js'

/** A proposal for each statement that a reader found false or incomplete. It lasts as long as the statement and its proof do. */
export function objectionsOf(standing: Standing[], root: string): Finding[] {
  return standing
    .filter(({ reading }) => isObjection(reading))
    .map(({ file, statement, claims, reading: { verdict, why, rewrite, proof }, quotes }): Finding => {
      const { document } = file
      const edit = rewrite === undefined ? undefined : editOf(document, statement, rewrite)
      const title = rewrite === '' ? 'remove the statement' : "use the reader's text"
      return {
        // Another rewrite is another proposal, which an approval of this one must not cover.
        id: shortId('r', statement.id, rewrite ?? '\0'),
        origin: 'reader',
        rule: verdict.toUpperCase(),
        file: file.path,
        line: edit ? document.lineOf(edit.start) : statement.line,
        reason: `the reader finds this ${verdict}: ${withCredentialsMasked(why)}`,
        evidence: evidenceOf({ ...proof, quotes }),
        proof: { root, quotes },
        fingerprint: factsFingerprint(statement.id, verdict),
        settles: edit && doubtsAmong(claims.filter(claim => claim.start < edit.end && edit.start < claim.end)),
        fixes: edit
          ? [{ title, proven: false, operations: [replaceSpan(path.join(root, file.path), document.text, edit, edit.text)] }]
          : [],
      }
    })
}

/** Whoever decides on a finding should know that a reader took the other side. */
export function withSecondOpinions(findings: Finding[], standing: Standing[]): Finding[] {
  const upheld = new Map(
    standing.flatMap(one => (one.reading.verdict === 'true' ? doubtsAmong(one.claims).map(id => [id, one] as const) : [])),
  )
  return findings.map(finding => {
    const other = upheld.get(finding.id)
    if (!other) return finding
    const [proof] = evidenceOf({ ...other.reading.proof, quotes: other.quotes })
    return { ...finding, evidence: [...finding.evidence, inferred(`the reader found the statement true: ${proof?.text}`)] }
  })
}
