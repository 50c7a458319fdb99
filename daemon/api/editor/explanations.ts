import type { CheckedClaim, Evidence } from '../../model/claim.js'
import type { Span } from '../../model/document.js'
import { evidenceOf } from '../../reader/proof/evidence.js'
import type { Standing } from '../../reader/statements/standing.js'
import type { ReadVerdict } from '../../reader/statements/store.js'
import { type CommitTitle, readTitles } from '../../repo/git/titles.js'
import { unique } from '../../support/collections.js'
import { dismissalTest } from '../refresh.js'
import type { CheckedFile } from './checker.js'

interface Grounds extends Span {
  evidence: Evidence[]
  /** Those that the evidence names, each with its day, author and subject. */
  commits: { sha: string; summary: string }[]
}

export type Explanation = Grounds & ({ claim: CheckedClaim; isDismissed: boolean } | { reading: { verdict: ReadVerdict; why: string } })

/** The shortest first, since a claim about a list spans those of its members. The end counts too, where a caret rests after typing. */
export function claimsAt({ verification, file }: CheckedFile, offset: number): CheckedClaim[] {
  return verification.claims
    .filter(claim => claim.file === file.path && [claim, ...(claim.echo ? [claim.echo] : [])].some(span => touches(span, offset)))
    .sort((a, b) => a.end - a.start - (b.end - b.start))
}

export function readingsAt({ standing, file }: CheckedFile, offset: number): Standing[] {
  return standing.filter(({ statement }) => statement.file === file.path && touches(statement, offset))
}

/** What memd, and then a reader, found of the text at this place. */
export async function explanationsAt(checked: CheckedFile, offset: number): Promise<Explanation[]> {
  const { workspace, verification } = checked
  const isDismissed = dismissalTest(workspace, verification)
  const ofClaims = claimsAt(checked, offset).map(async (claim): Promise<Explanation> => {
    const { evidence, echo } = claim
    const { start, end } = echo && touches(echo, offset) ? echo : claim
    const shas = unique(evidence.flatMap(({ commit }) => commit ?? []))
    const titles = await readTitles(workspace.root, shas)
    const commits = shas.map(sha => ({ sha, summary: summaryOf(titles.get(sha)) }))
    return { start, end, evidence, commits, claim, isDismissed: claim.verdict !== 'CONFIRMED' && isDismissed(claim) }
  })
  const ofReadings = readingsAt(checked, offset).map(({ statement: { start, end }, reading, quotes }): Explanation => {
    return { start, end, evidence: evidenceOf({ ...reading.proof, quotes }), commits: [], reading }
  })
  return [...(await Promise.all(ofClaims)), ...ofReadings]
}

function touches({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end
}

function summaryOf(title: CommitTitle | undefined): string {
  return title ? `${title.day} ${title.author}: ${title.subject}` : ''
}
