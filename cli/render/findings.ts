import { stripVTControlCharacters } from 'node:util'
import type { QueuedGroup } from '../../daemon/api/queue.js'
import type { Evidence } from '../../daemon/model/claim.js'
import type { Problem } from '../../daemon/model/problem.js'
import type { Unreached } from '../../daemon/model/source.js'
import { linesAmong } from '../../daemon/support/places.js'
import { plural } from '../../daemon/support/text.js'
import type { ReviewItem } from './decisions.js'
import { renderDiff } from './diff.js'
import { marks } from './marks.js'
import { style, visible } from './terminal.js'
import { wrap, wrapParts } from './wrap.js'

export const SUSPECT_MEANING = 'probably wrong, not proven'
const LONGEST_DIFF = 24
const MOST_MEMBERS = 12

export function place({ file, line }: { file: string; line?: number }): string {
  return visible(line === undefined ? file : `${file}:${line}`)
}

export function evidenceText({ text, direct }: Evidence): string {
  return `${text} (${direct ? 'direct' : 'inferred'})`
}

export function renderEvidence(evidence: Evidence[], indent: string): string[] {
  return evidence.flatMap(one => wrap(visible(evidenceText(one)), `${indent}- `)).map(style.dim)
}

export function renderProblems(problems: Problem[]): string[] {
  return problems.flatMap(problem => wrap(`${place(problem)}: ${visible(problem.message)}`, `${style.yellow(marks.warn)} `))
}

export function renderUnreached(unreached: Unreached[]): string[] {
  return unreached.flatMap(one => wrap(`${place(one)} never reaches ${one.agent}: ${visible(one.reason)}`, `${style.yellow(marks.warn)} `))
}

/**
 * A queued fix with its reason, evidence and diffs. `label` leads the first line, `cause` follows the evidence,
 * and `rest` says how to see a diff that is cut short.
 */
export function renderFix(fix: ReviewItem, label = '', rest?: string, cause: string[] = []): string[] {
  const { options, evidence, reason } = fix
  const origin = fix.origin === 'verify' || fix.origin === fix.rule ? '' : `${fix.origin} `
  const isNumbered = options.length > 1
  return [
    `${label}${style.bold(place(fix) + furtherLines(fix))}  ${style.dim(`${fix.id} ${origin}${visible(fix.rule)}`)}${fix.suspect ? `  ${style.yellow('suspect')}` : ''}`,
    ...wrap(visible(reason), '  '),
    ...renderEvidence(
      evidence.filter(one => !reason.includes(one.text)),
      '  ',
    ),
    ...cause,
    ...('members' in fix ? renderMembers(fix, rest === undefined ? Infinity : MOST_MEMBERS) : []),
    ...options.flatMap(({ title, diff, problem }, index) => [
      ...wrap(visible(title), `  ${isNumbered ? `${index + 1})` : marks.arrow} `),
      ...(problem ? wrap(visible(`cannot be applied${diff ? ' everywhere' : ''}: ${problem}`), '    ').map(style.yellow) : []),
      ...shortened(renderDiff(diff, '    '), rest),
    ]),
    ...(options.length > 0
      ? []
      : [`  ${marks.arrow} waits for your own wording`, ...wrap(visible(fix.lineText?.trim() ?? ''), '    > ').map(style.dim)]),
  ]
}

/** Follows the place of a group's first member: " and 3 more lines". */
export function furtherLines(fix: ReviewItem): string {
  const count = 'members' in fix ? linesAmong(fix.members).length - 1 : 0
  return count > 0 ? ` and ${plural(count, 'more line')}` : ''
}

/** With their ids, by which each can be decided alone. */
function renderMembers({ members }: QueuedGroup, most: number): string[] {
  const named = members.slice(0, most).map(member => `${place(member)} (${member.id})`)
  return wrapParts([...named, ...(members.length > most ? [`${members.length - most} more`] : [])], '  at ').map(style.dim)
}

/** Moving a section makes a diff of hundreds of lines, which would push its reason off the screen. Each file's heading stays. */
function shortened(lines: string[], rest: string | undefined): string[] {
  if (rest === undefined || lines.length <= 1.5 * LONGEST_DIFF) return lines
  const headings = lines
    .slice(LONGEST_DIFF)
    .filter(line => stripVTControlCharacters(line).startsWith('    @ '))
    .slice(0, LONGEST_DIFF / 4)
  return [
    ...lines.slice(0, LONGEST_DIFF),
    style.yellow(`    ${marks.ellipsis} ${lines.length - LONGEST_DIFF} more lines; ${rest}`),
    ...headings,
  ]
}
