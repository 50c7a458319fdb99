import type { Approval } from '../../daemon/api/approve.js'
import type { AuditList, AuditReport, FileReport, ReportedFinding } from '../../daemon/api/audit.js'
import { groupBy } from '../../daemon/support/collections.js'
import { plural } from '../../daemon/support/text.js'
import { renderCosts } from './costs.js'
import { renderProblems } from './findings.js'
import { marks } from './marks.js'
import { table } from './table.js'
import { style, visible } from './terminal.js'
import { wrap, wrapParts } from './wrap.js'

const NO_FILES = 'No CLAUDE.md, AGENTS.md or GEMINI.md to audit, and no rule file or skill.'
const PAINT = { FAIL: style.red, JUDGMENT: style.yellow, INFO: style.dim }
const GROUP_TITLES: Record<ReportedFinding['group'], string> = {
  CCP: 'CCP: what changes together stays together',
  CRP: 'CRP: what loads together is needed together',
  ADP: 'ADP: a parent does not depend on its children',
  Schema: 'Schema',
  Hygiene: 'Hygiene',
  CodeDir: 'CodeDir: what it says of the code',
  Density: 'Density',
  Cost: 'Cost: what is loaded twice',
  Other: 'Other',
}
const INDENT = '      '

export function renderAuditList({ version, files, problems }: AuditList): string[] {
  const right = (title: string): { title: string; align: 'right' } => ({ title, align: 'right' })
  const rows = files.map(({ number, path, role, lines, tokens }) => [number, path, role, lines, tokens])
  const body =
    files.length > 0
      ? [...table([right('#'), 'File', 'Role', right('Lines'), right('~Tokens')], rows), '', 'Audit some with `memd audit 1 2`.']
      : [NO_FILES]
  return [`memd ${version}`, '', ...body, ...renderProblems(problems)]
}

/** `isNamed` says that the user chose the files. One CLAUDE.md that is asked for by name comes without the repository's costs. */
export function renderAudit({ version, files, costs, problems }: AuditReport, isNamed: boolean): string[] {
  const isSide = ({ role }: FileReport): boolean => role === 'rule' || role === 'skill'
  // A repository can have hundreds of them.
  const quiet = files.length > 1 ? files.filter(file => isSide(file) && file.findings.length === 0) : []
  const isOneFile = isNamed && files.length === 1 && !files.some(isSide)
  return [
    `memd ${version}`,
    ...(files.length > 0 ? files.filter(file => !quiet.includes(file)).flatMap(renderFile) : ['', NO_FILES]),
    ...(quiet.length > 0 ? ['', `No finding in ${plural(quiet.length, 'rule file or skill', 'rule files and skills')}.`] : []),
    ...(isOneFile
      ? []
      : renderCosts(
          costs,
          files.map(file => file.path),
        )),
    ...renderProblems(problems),
  ]
}

export function renderUnjudged({ unjudged }: AuditReport): string[] {
  return unjudged > 0 ? ['', ...wrap(`Not judged for meaning: ${plural(unjudged, 'section')}. Add --review to ask your agent.`)] : []
}

function renderFile({ path, role, parent, lines, tokens, findings, counts, buckets, verdict }: FileReport): string[] {
  const standing = role === 'child' ? (parent ? `child of ${visible(parent)}` : 'child, parent unavailable') : role
  const tally = (numbers: Record<string, number>): string[] => Object.entries(numbers).map(([name, count]) => `${name} ${count}`)
  return [
    '',
    ...wrapParts([style.bold(visible(path)), standing, plural(lines, 'line'), `~${tokens} tokens`]),
    ...[...groupBy(findings, finding => finding.group)].flatMap(([group, found]) => [
      '',
      `  ${style.bold(GROUP_TITLES[group])}`,
      ...found.flatMap(renderFinding),
    ]),
    '',
    ...wrapParts(tally(counts), `  ${verdict === 'COMPLIANT' ? style.green(verdict) : style.red(verdict)}: `),
    ...wrapParts(tally(buckets), '  Buckets: '),
  ]
}

function renderFinding({ id, rule, severity, bucket, line, reason, evidence, fixes, tokensSaved }: ReportedFinding): string[] {
  const saving = tokensSaved ? ` (saves ~${plural(tokensSaved, 'token')})` : ''
  const action = fixes.length > 0 ? `${visible(fixes.join(', or '))}${saving}` : 'needs your own edit'
  return [
    ...wrap(`${rule} line ${line}: ${visible(reason)}`, `    ${PAINT[severity](severity)} `, INDENT),
    ...evidence.flatMap(({ text }) => wrap(visible(text), INDENT, `${INDENT}  `).map(style.dim)),
    ...(id ? wrap(action, `${INDENT}${style.cyan(`${bucket} ${id}`)} `, `${INDENT}  `) : []),
    ...(rule === 'H2' && !id ? [`${INDENT}${style.cyan(bucket)} mend it in the code`] : []),
  ]
}

/** What became of the queued findings, file by file. */
export function renderDecisions(
  { files }: AuditReport,
  { applied, refused }: Pick<Approval, 'applied' | 'refused'> = { applied: [], refused: [] },
): string[] {
  const open = files
    .map(({ path, findings }) => ({ path, ids: findings.flatMap(finding => finding.id ?? []) }))
    .filter(({ ids }) => ids.length > 0)
  if (open.length === 0) return []
  const lines = open.flatMap(({ path, ids }) => {
    const [done, failed] = [applied.filter(({ id }) => ids.includes(id)), refused.filter(({ id }) => ids.includes(id))]
    return [
      ...wrap(
        `${visible(path)}: applied ${done.length}, skipped ${ids.length - done.length - failed.length}, failed ${failed.length}`,
        '',
        '  ',
      ),
      ...done.flatMap(({ id, line, title }) =>
        wrap(`line ${line}: ${visible(title)} ${style.dim(`(memd undo ${id})`)}`, `  ${style.green(marks.ok)} `),
      ),
      ...failed.flatMap(({ line, why }) => wrap(`line ${line}: ${visible(why)}`, `  ${style.red(marks.bad)} `)),
    ]
  })
  const next = applied.length > 0 ? '`memd undo` takes all of it back.' : 'Review with `memd approve`, or decline with `memd dismiss ID`.'
  return ['', ...lines, ...wrap(`${next} Run \`memd audit\` again after any change.`)]
}
