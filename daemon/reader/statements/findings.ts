import path from 'node:path'
import type { Span } from '../../model/document.js'
import { inferred } from '../../model/evidence.js'
import type { Finding } from '../../model/finding.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { replaceSpan, overlaps } from '../../support/edits.js'
import { factsFingerprint, shortId } from '../../support/hash.js'
import { evidenceOf } from '../proof/evidence.js'
import { editsOf } from './rewrite.js'
import { doubtsAmong, type Standing } from './standing.js'
import { isObjection, type Reading } from './store.js'

/** A proposal for each statement that a reader found false or incomplete. It lasts as long as the statement and its proof do. */
export function objectionsOf(standing: Standing[], root: string): Finding[] {
  const objections = standing.filter(({ reading }) => isObjection(reading))
  return objections.map(own => {
    const { file, statement, claims, reading, quotes } = own
    const { verdict, why, rewrite, also, proof } = reading
    const { document } = file
    const edits = (rewrite === undefined ? undefined : editsOf(document, statement, rewrite, also)) ?? []
    const isEdited = (span: Span): boolean => edits.some(edit => overlaps(edit, span))
    const neighbours = objections.filter(other => other !== own && other.file === file && isEdited(other.statement))
    const operations = edits.map(edit => replaceSpan(path.join(root, file.path), document.text, edit, edit.text))
    return {
      id: findingIdOf(reading),
      origin: 'reader',
      rule: verdict.toUpperCase(),
      file: file.path,
      line: edits[0] ? Math.max(statement.line, document.lineOf(edits[0].start)) : statement.line,
      reason: `the reader finds this ${verdict}: ${withCredentialsMasked(why)}`,
      evidence: evidenceOf({ ...proof, quotes }),
      proof: { root, quotes },
      fingerprint: factsFingerprint(statement.id, verdict),
      settles: [
        ...doubtsAmong([...claims, ...neighbours.flatMap(other => other.claims)].filter(isEdited)),
        ...neighbours.map(other => findingIdOf(other.reading)),
      ],
      fixes:
        edits.length === 0 ? [] : [{ title: rewrite === '' ? 'remove the statement' : "use the reader's text", proven: false, operations }],
    }
  })
}

/** Another rewrite is another proposal, which an approval of this one must not cover. */
function findingIdOf({ id, rewrite, also }: Reading): string {
  return shortId('r', id, JSON.stringify([rewrite, also]))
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
