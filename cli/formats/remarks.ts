import type { Region, Report, ReportedClaim } from '../../daemon/api/report.js'
import { plural } from '../../daemon/support/text.js'
import type { Options } from '../command.js'
import { SUSPECT_MEANING } from '../render/findings.js'
import { figuresAfterHeadline, headlineOf } from '../render/headline.js'

/* What the formats for CI say, apart from how each spells it. All text here may come from the repository. */

export const RULES = {
  PATH: 'A path, link or import in a memory file leads to something that exists.',
  SCRIPT: 'A command in a memory file is defined by the repository.',
  SYMBOL: 'A name in a memory file is in the code.',
  DEP: 'A tool, dependency or version in a memory file is the one that the manifests have.',
  FACT: 'A setting, platform or branch in a memory file is as the repository has it.',
  OWNER: 'An owner in a memory file is the one that CODEOWNERS and the commits show.',
  CONVENTION: 'A convention in a memory file is followed by the files.',
  CONFLICT: 'Memory files agree with each other.',
  UNREACHED: 'Text in a memory file reaches the agent that it was written for.',
  CREDENTIAL: 'A memory file holds no key, token or password.',
  DRIFT: 'Memory files that were copies of each other are still the same.',
  UNCHECKED: 'memd can read every memory file, manifest and config file, and the lockfiles name one package manager.',
}

export interface Remark {
  rule: keyof typeof RULES
  /** Only an error fails the run. */
  level: 'error' | 'warning' | 'note'
  file: string
  place?: Region | { line: number }
  message: string
  /** Stays the same when other lines are edited. */
  id?: string
  claim?: ReportedClaim
}

const HISTORY_NOTES = {
  full: undefined,
  shallow:
    'This clone is shallow or partial, so memd may miss what broke and cites fewer commits. Run git fetch --unshallow first, or clone without --filter (in GitHub Actions, check out with fetch-depth: 0).',
  none: 'There is no git history here, so memd may miss what broke and cites no commits.',
}

/** Errors first, since GitHub shows only the first few annotations. Dismissed findings are left out. */
export function remarksOf(report: Report, { full }: Options): Remark[] {
  const claims = (isWanted: (claim: ReportedClaim) => boolean, level: Remark['level']): Remark[] =>
    report.claims
      .filter(claim => isWanted(claim) && !claim.dismissed)
      .map(claim => ({ rule: claim.type, level, file: claim.file, place: claim, message: messageOf(claim), id: claim.id, claim }))
  return [
    ...claims(claim => claim.verdict === 'CONTRADICTED', 'error'),
    ...conflictsOf(report),
    ...report.problems.map(({ file, line, message }): Remark => ({
      rule: 'UNCHECKED',
      level: 'warning',
      file,
      place: line ? { line } : undefined,
      message,
    })),
    ...report.notes.map(({ kind, file, line, message }): Remark =>
      kind === 'credential'
        ? { rule: 'CREDENTIAL', level: 'warning', file, place: { line }, message }
        : { rule: 'DRIFT', level: 'note', file, place: { line }, message },
    ),
    ...claims(claim => Boolean(claim.suspect), 'note'),
    ...(report.since ? [] : report.unreached).map(({ file, line, agent, reason }): Remark => ({
      rule: 'UNREACHED',
      level: 'note',
      file,
      place: { line },
      message: `does not reach ${agent}: ${reason}`,
    })),
    ...(full ? claims(claim => claim.verdict === 'STALE' && !claim.suspect, 'note') : []),
  ]
}

function messageOf({ suspect, reason = '' }: ReportedClaim): string {
  return suspect ? `Suspect (${SUSPECT_MEANING}): ${reason}` : reason
}

function conflictsOf({ conflicts, claims }: Report): Remark[] {
  return conflicts.flatMap(({ id, claims: ids, supported, dismissed }): Remark[] => {
    // It is shown on the side that has to change.
    const [own, other] = claims
      .filter(claim => ids.includes(claim.id))
      .sort((a, b) => Number(a.id === supported) - Number(b.id === supported))
    if (dismissed || !own || !other) return []
    const message = `says \`${own.anchor}\`, but ${other.file}:${other.line} says \`${other.anchor}\`; the repository supports ${supported ? 'the latter' : 'neither'}`
    return [{ rule: 'CONFLICT', level: 'warning', file: own.file, place: own, message, id }]
  })
}

/** Holds no text of the repository's. */
export function verdictOf(report: Report, remarks: Remark[]): string {
  const { files, since } = report
  if (files.length === 0 && remarks.length === 0) return 'No memory files found'
  const broken = remarks.filter(remark => remark.level === 'error').length
  const scope = since ? `since ${since.base.slice(0, 7)}` : `in ${plural(files.length, 'memory file')}`
  return [headlineOf(report, broken, scope), ...figuresAfterHeadline(report)].join('; ')
}

export function historyNoteOf({ history, files }: Report): string | undefined {
  return files.length > 0 ? HISTORY_NOTES[history] : undefined
}

export function placeOf({ file, place }: Remark): string {
  return place ? `${file}:${place.line}` : file
}

/** The evidence after the first, which the message holds already. */
export function furtherEvidenceOf({ claim }: Remark): string[] {
  return claim?.evidence.slice(1).map(({ text, direct }) => (direct ? text : `${text} (inferred)`)) ?? []
}

export function offerOf({ claim }: Remark): string | undefined {
  return claim?.fix?.titles.join(', or ') || undefined
}
