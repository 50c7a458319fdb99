import type { CheckedClaim, Evidence } from '../../model/claim.js'
import type { Span } from '../../model/document.js'
import type { Verification } from '../../model/verification.js'
import { queueOf } from '../../queue/queue.js'
import { evidenceOf } from '../../reader/proof/evidence.js'
import { objectionsOf } from '../../reader/statements/findings.js'
import type { Standing } from '../../reader/statements/standing.js'
import { isObjection } from '../../reader/statements/store.js'
import { readTitles } from '../../repo/git/titles.js'
import { unique } from '../../support/collections.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { localDay } from '../../support/dates.js'
import { reasonOf } from '../../verify/findings.js'
import { isAccused, isSuspect } from '../../verify/suspects.js'
import type { Workspace } from '../../verify/workspace.js'
import { dismissalTest } from '../refresh.js'
import { subjectOf } from './subject.js'
import type { Mark, Proof } from './types.js'

/** A proof, with the text that it is about and the line under which reports name it. */
export interface PlacedProof extends Span {
  file: string
  line: number
  proof: Proof
  /** Unset for a reading. */
  claim?: CheckedClaim
}

export async function claimProofs(workspace: Workspace, verification: Verification): Promise<PlacedProof[]> {
  const isDismissed = dismissalTest(workspace, verification)
  const cited = unique(verification.claims.flatMap(claim => claim.evidence.flatMap(one => one.commit ?? [])))
  const titles = await readTitles(workspace.root, cited)
  const shown = ({ text, direct, commit }: Evidence): Proof['evidence'][number] => {
    const title = commit === undefined ? undefined : titles.get(commit)
    const about = title && { subject: subjectOf(title), day: localDay(new Date(title.time)) }
    return { text: withCredentialsMasked(text), direct, commit, ...about }
  }
  return verification.claims.map(claim => {
    const { id, file, line, start, end, verdict, correction, candidates = [] } = claim
    const dismissed = isAccused(claim) && isDismissed(claim)
    const proof: Proof = {
      id,
      by: 'memd',
      verdict: isSuspect(claim) ? 'suspect' : verdict.toLowerCase(),
      // Declining a finding does not prove its line.
      mark: dismissed ? 'unread' : markOf(claim),
      anchor: withCredentialsMasked(claim.anchor),
      reason: isAccused(claim) ? withCredentialsMasked(reasonOf(claim)) : undefined,
      evidence: claim.evidence.map(shown),
      replacements: unique([...(correction ? [correction.replacement] : []), ...candidates]).map(withCredentialsMasked),
      dismissed,
    }
    return { file, line, start, end, proof, claim }
  })
}

function markOf(claim: CheckedClaim): Mark {
  if (claim.verdict === 'CONFIRMED') return 'confirmed'
  if (claim.verdict === 'CONTRADICTED') return 'false'
  return isSuspect(claim) ? 'suspect' : 'unread'
}

/** A reader's objection is a model's word and no verdict, so it makes a line suspect and never false. */
export function readingProofs(workspace: Workspace, standing: Standing[]): PlacedProof[] {
  const queue = queueOf(workspace)
  const findings = objectionsOf(standing, workspace.root)
  const objections = new Map(standing.filter(({ reading }) => isObjection(reading)).map((one, at) => [one, findings[at]]))
  return standing.map(one => {
    const { statement, reading, quotes, claims } = one
    const objection = objections.get(one)
    const dismissed = objection !== undefined && queue.isDismissed(objection)
    const isUpheld = reading.verdict === 'true' && !claims.some(claim => claim.verdict === 'CONTRADICTED')
    const proof: Proof = {
      id: objection?.id,
      by: 'reader',
      verdict: reading.verdict,
      mark: objection && !dismissed ? 'suspect' : isUpheld ? 'read' : 'unread',
      reason: objection?.reason ?? (withCredentialsMasked(reading.why) || undefined),
      evidence: evidenceOf({ ...reading.proof, quotes }),
      replacements: objection && reading.rewrite ? [withCredentialsMasked(reading.rewrite)] : [],
      dismissed,
    }
    return { file: statement.file, line: objection?.line ?? statement.line, start: statement.start, end: statement.end, proof }
  })
}

export function isOpenFinding({ mark }: Proof): boolean {
  return mark === 'false' || mark === 'suspect'
}
