import type { Report, ReportedClaim, ReportedFile, ReportedGroup } from '../../daemon/api/report.js'
import { compareText, gather } from '../../daemon/support/collections.js'
import { alsoAt } from '../../daemon/support/places.js'
import { plural } from '../../daemon/support/text.js'
import { isAccused } from '../../daemon/verify/suspects.js'
import type { Options } from '../command.js'
import { verdictBar } from '../render/bar.js'
import { coverageCell, coverageText } from '../render/coverage.js'
import { queuedText } from '../render/decisions.js'
import { renderDiff } from '../render/diff.js'
import { place, renderEvidence, renderProblems, renderUnreached, SUSPECT_MEANING } from '../render/findings.js'
import { figuresAfterHeadline, headlineOf } from '../render/headline.js'
import { marks } from '../render/marks.js'
import { confirm } from '../render/prompt.js'
import { interactive, print, style, visible } from '../render/terminal.js'
import { screenWidth, truncate, wrap, wrapParts } from '../render/wrap.js'
import { EXPIRING_SHOWN, type PrintReport } from './index.js'

/** A claim by itself, or all those of one rename. */
type Finding = [ReportedClaim, ...ReportedClaim[]]

const PAGE = 5
const MARKS = {
  CONTRADICTED: style.red(marks.bad),
  STALE: style.yellow(marks.warn),
  UNVERIFIABLE: style.dim(marks.unknown),
  CONFIRMED: style.green(marks.ok),
}
const HISTORY_NOTES = {
  shallow:
    'This clone is shallow or partial, so memd is less sure and cites less; git fetch --unshallow, or a full clone, gives it the rest.',
  none: 'There is no git history here, so memd is less sure and cites no commits.',
}

export const printReport: PrintReport = async (report, options) => {
  const problems = renderProblems(report.problems)
  if (report.files.length === 0) return print(...problems, `No memory files ${problems.length > 0 ? 'could be checked' : 'found'}.`)
  const shown = (verdict: string): ReportedClaim[] =>
    report.claims.filter(claim => claim.verdict === verdict && !claim.suspect && !claim.dismissed)
  const broken = shown('CONTRADICTED')
  const findings = gather(broken, claim => claim.group)
  const suspects = report.claims.filter(claim => claim.suspect && !claim.dismissed)
  const unreached = report.since ? [] : renderUnreached(report.unreached)
  const notes = [...renderConflicts(report), ...renderProblems(report.notes), ...unreached, ...problems]
  const historyNote = report.history === 'full' ? [] : wrap(HISTORY_NOTES[report.history])

  print(...verdictLine(report, broken.length, suspects.length))
  if (options.brief) {
    print(...findings.map(finding => `${MARKS.CONTRADICTED} ${headline(finding)}`))
    return print(...suspects.map(claim => `${MARKS.STALE} ${headline([claim])} ${style.yellow('(suspect)')}`), ...notes, ...historyNote)
  }
  await printPaged(findings, report.groups, options)
  printSection(renderSuspects(suspects, options))
  if (options.full)
    for (const verdict of ['STALE', 'UNVERIFIABLE']) printSection(shown(verdict).flatMap(claim => renderFinding([claim], true)))
  printSection(notes)
  if (options.files) printSection(renderFiles(report.files))
  if (!report.since && !report.failure) printSection(figures(report))
  printSection([...historyNote, ...nextSteps(report)])
}

function printSection(lines: string[]): void {
  if (lines.length > 0) print('', ...lines)
}

function verdictLine(report: Report, broken: number, suspects: number): string[] {
  const { claims, files, since, problems, failure } = report
  const dismissed = claims.filter(claim => isAccused(claim) && claim.dismissed).length
  const scope = since ? `since ${visible(since.ref)} (${since.base.slice(0, 7)})` : `in ${plural(files.length, 'memory file')}`
  const parts = [
    style.bold(headlineOf(report, broken, scope)),
    ...figuresAfterHeadline(report),
    ...(dismissed > 0 ? [`${dismissed} dismissed`] : []),
  ]
  return wrapParts(
    parts,
    `${broken > 0 ? MARKS.CONTRADICTED : failure || problems.length + suspects + (since ? 0 : report.disputed) > 0 ? MARKS.STALE : MARKS.CONFIRMED} `,
  )
}

async function printPaged(findings: Finding[], groups: ReportedGroup[], { full }: Options): Promise<void> {
  const groupsById = new Map(groups.map(group => [group.id, group]))
  for (const [index, finding] of findings.entries()) {
    if (interactive && index > 0 && index % PAGE === 0) {
      print('')
      const left = findings.length - index
      if (!(await confirm(`${left} more. Show ${left > PAGE ? `the next ${PAGE}` : 'them'}?`, true))) return
    }
    printSection(renderFinding(finding, Boolean(full), groupsById.get(finding[0].group ?? '')))
  }
}

/** One line each, and on a terminal only the first few, so that they do not push the contradictions off the screen. */
function renderSuspects(suspects: ReportedClaim[], { full }: Options): string[] {
  if (suspects.length === 0) return []
  const heading = `Suspects (${SUSPECT_MEANING}):`
  if (full) return [heading, ...suspects.flatMap(claim => renderFinding([claim], true))]
  const listed = interactive ? suspects.slice(0, PAGE) : suspects
  return [
    heading,
    ...listed.flatMap(claim => wrap(`${place(claim)} ${visible(claim.reason ?? '')} ${style.dim(`(${claim.id})`)}`, `${MARKS.STALE} `)),
    ...(listed.length < suspects.length ? [style.dim(`  ${suspects.length - listed.length} more; --brief or --full lists them all`)] : []),
  ]
}

function headline(finding: Finding, mostPlaces?: number): string {
  const [claim] = finding
  return `${style.bold(place(claim))} ${visible((claim.reason ?? '') + alsoAt(finding, mostPlaces))}`
}

function offerFor(finding: Finding, group: ReportedGroup | undefined): { id: string; text: string } | undefined {
  if (group) {
    const unlisted = group.claims.length - finding.length
    return { id: group.id, text: unlisted > 0 ? `${group.title}, ${unlisted} of them outside this report` : group.title }
  }
  const [{ fix }] = finding
  if (!fix) return undefined
  const { id, titles } = fix
  return { id, text: titles.length > 1 ? `choose among ${titles.length} candidates` : (titles[0] ?? 'needs your own wording') }
}

function renderFinding(finding: Finding, full: boolean, group?: ReportedGroup): string[] {
  const [{ id, type, verdict, suspect, evidence }] = finding
  const offer = offerFor(finding, group)
  const facts = [
    finding.length > 1 ? `one rename, ${finding.length} claims` : id,
    `${type}${verdict === 'CONTRADICTED' ? '' : ` ${verdict}`}${suspect ? ', suspect' : ''}`,
    ...(evidence[0] ? [evidence[0].direct ? 'direct' : 'inferred'] : []),
  ]
  return [
    ...wrap(headline(finding, full || !interactive ? Infinity : undefined), `${MARKS[verdict]} `),
    ...renderEvidence(evidence.slice(1, full ? undefined : 3), '  '),
    ...(offer ? wrap(`${visible(offer.text)} ${style.dim(`(${offer.id})`)}`, `  ${marks.arrow} `) : []),
    ...renderDiff(group?.diff ?? '', '    '),
    ...wrapParts(facts, '  ').map(style.dim),
  ]
}

function renderConflicts({ conflicts, claims }: Report): string[] {
  return conflicts
    .filter(conflict => !conflict.dismissed)
    .flatMap(({ id, claims: ids, supported }) => {
      const sides = claims.filter(claim => ids.includes(claim.id))
      const right = sides.find(claim => claim.id === supported)
      const sayings = sides.map(claim => `${place(claim)} says \`${visible(claim.anchor)}\``).join(', but ')
      return wrap(
        `Conflict: ${sayings}; the repository supports ${right ? place(right) : 'neither'} ${style.dim(`(${id})`)}`,
        `${MARKS.STALE} `,
      )
    })
}

function renderFiles(files: ReportedFile[]): string[] {
  const width = files.reduce((widest, file) => Math.max(widest, coverageCell(file.coverage).length), 0)
  return files.map(
    ({ counts, health, coverage, path }) =>
      `${verdictBar(counts)} ${String(health ?? 'n/a').padStart(3)}  ${coverageCell(coverage).padStart(width)} checked  ${visible(path)}`,
  )
}

function figures({ counts, opinions, trend, claims, meter, health, coverage }: Report): string[] {
  const label = (text: string): string => style.dim(text.padEnd(8))
  const tallies = Object.entries(counts).flatMap(([name, count]) => (count > 0 ? [`${count} ${name}`] : []))
  const expiring = claims
    .filter(claim => claim.expires)
    .sort((a, b) => compareText(a.expires ?? '', b.expires ?? ''))
    .slice(0, EXPIRING_SHOWN)
  const tokens = [
    `about ${meter.always} always loaded`,
    `${meter.misleading} misleading`,
    `${meter.recoverable} recoverable`,
    `${meter.onDemand} on demand`,
  ]
  return [
    ...wrapParts(
      [
        `${verdictBar(counts)} ${health ?? 'n/a'}`,
        coverageText(coverage),
        ...(coverage.unread > 0 ? [`${coverage.unread} unread (\`memd review\`)`] : []),
      ],
      label('Health'),
    ),
    ...wrapParts(
      [...(tallies.length > 0 ? tallies : ['none found']), ...(opinions > 0 ? [plural(opinions, 'opinion')] : [])],
      label('Claims'),
    ),
    ...(trend.length > 0
      ? [`${label('Trend')}${trend.map(day => day.health ?? 'n/a').join(` ${marks.arrow} `)} (since ${trend[0]?.date})`]
      : []),
    ...wrapParts(tokens, label('Tokens')),
    ...expiring.map(
      (claim, index) =>
        label(index === 0 ? 'Expires' : '') + truncate(`${claim.expires}  ${place(claim)}  ${visible(claim.anchor)}`, screenWidth() - 8),
    ),
  ]
}

function nextSteps({ queued, recorded }: Report): string[] {
  const { total, proven } = queued
  const shortcut = proven > 0 ? `; \`--all\` applies the ${proven} proven` : ''
  return [
    ...(recorded ? [`Recorded in ${recorded}.`] : []),
    ...(total > 0 ? wrap(`${queuedText(queued)}. Run \`memd approve\`${shortcut}.`) : []),
  ]
}
