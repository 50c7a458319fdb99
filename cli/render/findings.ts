import type { QueuedFix } from '../../daemon/api/queue.js'
import type { Evidence } from '../../daemon/model/claim.js'
import type { Problem } from '../../daemon/model/problem.js'
import type { Unreached } from '../../daemon/model/source.js'
import { renderDiff } from './diff.js'
import { marks } from './marks.js'
import { style, visible } from './terminal.js'
import { wrap } from './wrap.js'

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

/** A queued fix with its reason, evidence and diffs. `label` leads the first line. */
export function renderFix(fix: QueuedFix, label = ''): string[] {
  const { options, evidence, reason } = fix
  const isNumbered = options.length > 1
  return [
    `${label}${style.bold(place(fix))}  ${style.dim(`${fix.id} ${fix.origin === 'verify' ? '' : `${fix.origin} `}${visible(fix.rule)}`)}`,
    ...wrap(visible(reason), '  '),
    ...renderEvidence(evidence.filter(one => !reason.includes(one.text)), '  '),
    ...options.flatMap(({ title, diff, problem }, index) => [
      ...wrap(visible(title), `  ${isNumbered ? `${index + 1})` : marks.arrow} `),
      ...(problem ? wrap(visible(`no longer fits: ${problem}`), '    ').map(style.yellow) : renderDiff(diff, '    ')),
    ]),
    ...(options.length > 0 ? [] : [`  ${marks.arrow} waits for your own wording`, ...wrap(visible(fix.lineText?.trim() ?? ''), '    > ').map(style.dim)]),
  ]
}
