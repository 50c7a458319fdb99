import path from 'node:path'
import type { Config } from '../../config/defaults.js'
import { expandHome, type Paths } from '../../config/paths.js'
import type { CheckedClaim, Conflict, Verdict } from '../model/claim.js'
import type { Finding, Fix } from '../model/finding.js'
import { claimingFiles, type Verification } from '../model/verification.js'
import type { Snapshot } from '../repo/types.js'
import { groupBy } from '../support/collections.js'
import { localDay } from '../support/dates.js'
import { digest, factsFingerprint, shortId } from '../support/hash.js'
import { CodeChanges } from '../fixes/changed-code.js'
import { correctionOf } from '../fixes/correction.js'
import { downgradeOf } from '../fixes/downgrade.js'
import { Page } from '../fixes/page.js'
import { removalOf } from '../fixes/removal.js'
import { correctedStamp, stampIn, stampPlaceOf, verifiedStamp, withoutStamp } from '../fixes/stamps.js'
import { isAccused, isSuspect } from './suspects.js'

export interface FindingContext {
  root: string
  paths: Paths
  stamps: Config['stamps']
  now: Date
  /** The one that was verified. */
  snapshot: Snapshot
}

export const STAMP_RULE = 'STAMP'
const SAFETY_NOTE = '(safety: rewrite only)'
const LONGEST_LINE = 5000
const MOST_CLAIMS_ON_LONGEST = 40

/** What verification queues: contradictions and suspects that are mended in the memory file, and downgrades. */
export async function findingsOf(verification: Verification, context: FindingContext): Promise<Finding[]> {
  const changes = new CodeChanges(context.snapshot, verification.read)
  const findings = pagesOf(verification, context).flatMap(page => {
    const hedged = new Set<number>()
    const open = page.claims.filter(
      claim => (claim.verdict === 'CONTRADICTED' || claim.verdict === 'STALE') && !claim.generated && !isCrowded(page, claim.line),
    )
    return open.map(async claim => {
      if (isAccused(claim))
        return claim.modality === 'requires-absent'
          ? []
          : [findingOf(claim, page.line(claim.line), await fixesOf(claim, page, context, changes))]
      const downgrade = hedged.has(claim.sentence.start) ? undefined : downgradeOf(claim, page)
      if (downgrade) hedged.add(claim.sentence.start)
      return downgrade ? [findingOf(claim, page.line(claim.line), [downgrade])] : []
    })
  })
  return (await Promise.all(findings)).flat()
}

/** One for each line whose claims all hold, unless it bears today's stamp. */
export async function stampFindingsOf(verification: Verification, context: FindingContext): Promise<Finding[]> {
  const day = localDay(context.now)
  const changes = new CodeChanges(context.snapshot, verification.read)
  const findings = pagesOf(verification, context).flatMap(page => {
    const places = page.claims.flatMap(claim => (isCrowded(page, claim.line) ? [] : (stampPlaceOf(claim, page) ?? [])))
    return [...groupBy(places, place => place.line)].map(async ([line, here]): Promise<Finding[]> => {
      const claims = [...new Set(here.flatMap(place => place.claims))]
      const [place, first] = [here[0], claims[0]]
      if (!place || !first || claims.some(claim => claim.verdict !== 'CONFIRMED') || stampIn(page.line(line))?.includes(` ${day} `))
        return []
      if (await changes.beneathAny(claims, page)) return []
      return [
        {
          id: shortId('s', ...claims.map(claim => claim.id)),
          origin: 'verify',
          rule: STAMP_RULE,
          file: first.file,
          line,
          reason: 'every claim on this line holds',
          evidence: claims.flatMap(claim => claim.evidence.slice(0, 1)),
          fingerprint: digest(withoutStamp(page.line(line))),
          fixes: [{ title: 'stamp the line', proven: true, operations: [place.write(verifiedStamp(day))] }],
        },
      ]
    })
  })
  return (await Promise.all(findings)).flat()
}

export function findingOf(claim: CheckedClaim, lineText: string, fixes: Fix[] = []): Finding {
  const { id, type, file, line, evidence, verdict, correction, candidates = [], gone } = claim
  // No commit is among the facts: committing or rebasing the change that broke a claim gives it a new name, but no new substance.
  const facts = [correction?.replacement ?? '', String(Boolean(gone)), ...candidates]
  const fingerprintAs = (as: Verdict): string => factsFingerprint(withoutStamp(lineText.slice(0, LONGEST_LINE)), as, ...facts)
  const fingerprint = fingerprintAs(verdict)
  const finding: Finding = { id, origin: 'verify', rule: type, file, line, reason: reasonOf(claim), evidence, fingerprint, fixes }
  if (isSuspect(claim)) return { ...finding, suspect: true, coveredBy: fingerprintAs('CONTRADICTED') }
  const rename = provenRenameOf(claim)
  return rename ? { ...finding, rename } : finding
}

/** Only for a claim that the new name alone mends, in its own file. */
function provenRenameOf({ verdict, rename, correction, generated, modality }: CheckedClaim): Finding['rename'] {
  return verdict === 'CONTRADICTED' && correction?.proven && !generated && modality !== 'requires-absent' ? rename : undefined
}

/** Only to be dismissed: the fix for a conflict is the fix for its false side. */
export function conflictFinding({ id, topic, claims: ids }: Conflict, claims: CheckedClaim[]): Finding {
  const sides = claims.filter(claim => ids.includes(claim.id))
  const { file = '', line = 1 } = sides[0] ?? {}
  const fingerprint = digest(...sides.flatMap(side => [side.anchor, side.verdict]))
  return {
    id,
    origin: 'verify',
    rule: 'CONFLICT',
    file,
    line,
    reason: `two files disagree on ${topic}`,
    evidence: [],
    fingerprint,
    fixes: [],
  }
}

export function reasonOf(claim: CheckedClaim): string {
  const { anchor, evidence, safety } = claim
  const said = `says \`${anchor.replace(/\s+/g, ' ')}\``
  if (!isAccused(claim)) return `${said}: ${evidence[0]?.text}`
  return `${said}, but ${objectionTo(claim)}${safety ? ` ${SAFETY_NOTE}` : ''}`
}

function noteOnGenerated({ generated }: CheckedClaim): string {
  if (!generated) return ''
  return generated.source
    ? ` (generated from ${generated.source}: mend it there, and generate again)`
    : ' (generated text: mend its source)'
}

/** Completes "says `anchor`, but …" for a contradiction or a suspect. */
export function objectionTo(claim: CheckedClaim): string {
  return `${claim.evidence[0]?.text ?? 'it no longer holds'}${endOfChain(claim)}${noteOnGenerated(claim)}`
}

/** The first of several moves names a place that is gone too. A suspect's further evidence may be no move, but the ground for doubt. */
function endOfChain({ type, verdict, evidence, correction, gone }: CheckedClaim): string {
  if (type !== 'PATH' || verdict !== 'CONTRADICTED' || evidence.length < 2) return ''
  if (correction) return `; it is now \`${correction.replacement}\``
  return gone ? '; it has since been deleted' : ''
}

async function fixesOf(claim: CheckedClaim, page: Page, context: FindingContext, changes: CodeChanges): Promise<Fix[]> {
  const { correction, candidates = [] } = claim
  const replacements = new Set([...(correction ? [correction.replacement] : []), ...candidates])
  if (replacements.size === 0) {
    const removal = removalOf(claim, page)
    return removal ? [{ title: 'remove the item', proven: false, operations: [removal] }] : []
  }
  const stamp = await stampFor(claim, page, context, changes)
  const proven = !isSuspect(claim) && replacements.size === 1 && Boolean(correction?.proven)
  return [...replacements].flatMap(text => {
    const operations = correctionOf(claim, text, page)
    return operations ? [{ title: `replace with \`${text}\``, proven, operations, stamp }] : []
  })
}

async function stampFor(claim: CheckedClaim, page: Page, { stamps, now }: FindingContext, changes: CodeChanges): Promise<Fix['stamp']> {
  const place = stamps ? stampPlaceOf(claim, page) : undefined
  if (!place || (await changes.beneathAny(place.claims, page))) return undefined
  const isEcho = ({ start, end }: CheckedClaim): boolean => Boolean(claim.echo && claim.echo.start <= start && end <= claim.echo.end)
  const needs = place.claims.filter(other => other !== claim && other.verdict !== 'CONFIRMED' && !isEcho(other)).map(other => other.id)
  const day = localDay(now)
  return { operation: place.write(stamps === 'corrected' ? correctedStamp(day, claim) : verifiedStamp(day)), needs }
}

/** Each fix stores its whole line, so a generated line with thousands of claims would fill the disk. It is only reported. */
function isCrowded(page: Page, line: number): boolean {
  const { start, end } = page.document.lineSpan(line)
  return (end - start) * page.countOn(line) > LONGEST_LINE * MOST_CLAIMS_ON_LONGEST
}

export function pagesOf(verification: Verification, { root, paths }: Pick<FindingContext, 'root' | 'paths'>): Page[] {
  const claimsByFile = groupBy(verification.claims, claim => claim.file)
  return claimingFiles(verification).map(
    file => new Page(path.resolve(root, expandHome(file.path, paths)), file, claimsByFile.get(file.path) ?? []),
  )
}
