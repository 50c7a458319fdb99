import type { QueueListing } from '../../daemon/api/queue.js'
import type { Usage } from '../../daemon/reader/adapters/types.js'
import type { RunResult } from '../../daemon/reader/run.js'
import type { Task } from '../../daemon/reader/task.js'
import { sum, unique } from '../../daemon/support/collections.js'
import { estimateTokens, plural, withCommas } from '../../daemon/support/text.js'
import type { Consultation } from '../consult.js'
import { withoutReworded } from './decisions.js'
import { place } from './findings.js'
import { marks } from './marks.js'
import { style, visible } from './terminal.js'
import { wrap, wrapParts } from './wrap.js'

const MOST_DROPPED_SHOWN = 10

export function tokensOf(tasks: Task[]): number {
  return sum(tasks.map(task => estimateTokens(task.prompt)))
}

export function renderPlan(tasks: Task[], tasksLeft: number, exported?: string): string[] {
  if (tasks.length === 0) return ['Nothing to ask: no statement is waiting for a reader.']
  const size = `${plural(tasks.length, 'task')}, about ${withCommas(tokensOf(tasks))} tokens before the reader opens any file`
  return [
    ...tasks.flatMap(task =>
      wrapParts(
        [filesOf(task), plural(task.statements.length, 'statement'), `about ${withCommas(tokensOf([task]))} tokens`],
        `${task.task}  `,
      ),
    ),
    ...wrap(
      exported === undefined
        ? `${size}. Nothing was sent.`
        : `${size}, written to ${visible(exported)}. Bring the answers back with --import FILE.`,
    ),
    ...renderLeft(tasksLeft),
  ]
}

export function taskProgress(reader: string, task: Task, total: number, { sent, usage }: RunResult): string {
  return [`[${sent + 1}/${total}] ${reader} is reading ${filesOf(task)}`, ...usageParts(usage).slice(-1)].join(', ')
}

/** Each dropped answer, then how the run went and what it cost. */
export function renderConsultation({ reader, sent, kept, dropped, unanswered, usage, tasksLeft, failure }: Consultation): string[] {
  const more = dropped.length - MOST_DROPPED_SHOWN
  const parts = [
    ...(reader === null ? [] : [`${plural(sent, 'task')} sent to ${reader}`]),
    `${plural(kept.length, 'answer')} kept`,
    ...(dropped.length > 0 ? [`${dropped.length} dropped`] : []),
    ...(unanswered > 0 ? [`${unanswered} not answered`] : []),
    ...usageParts(usage),
  ]
  return [
    ...dropped.slice(0, MOST_DROPPED_SHOWN).map(({ id, file, line, why }) => {
      const subject = file === undefined ? id && visible(id.slice(0, 40)) : place({ file, line })
      return `${style.yellow(marks.warn)} dropped${subject ? ` the answer on ${subject}` : ' an answer'}: ${visible(why)}`
    }),
    ...(more > 0 ? [`${style.yellow(marks.warn)} dropped ${more} more; --format json lists them`] : []),
    ...(reader !== null && sent === 0 && failure === undefined
      ? ['Nothing was sent: no statement is waiting for a reader.']
      : wrapParts(parts, '')),
    ...(failure === undefined ? renderLeft(tasksLeft) : []),
  ]
}

export function renderUnworded(listing: QueueListing): string[] {
  const waiting = withoutReworded(listing.fixes).filter(fix => fix.origin === 'verify' && fix.options.length === 0).length
  if (waiting === 0) return []
  return [
    ...wrap(
      `${plural(waiting, 'finding has', 'findings have')} no certain fix; \`memd approve --reader NAME\` has your agent word all such lines first.`,
    ).map(style.dim),
    '',
  ]
}

function renderLeft(tasks: number): string[] {
  return tasks > 0 ? wrap(`${plural(tasks, 'more task waits', 'more tasks wait')}: run it again, or raise --limit.`) : []
}

export function usageParts({ inputTokens, outputTokens, costUsd }: Usage): string[] {
  return [
    ...(inputTokens === undefined ? [] : [`${withCommas(inputTokens)} tokens in and ${withCommas(outputTokens ?? 0)} out`]),
    ...(costUsd === undefined ? [] : [`$${costUsd.toFixed(costUsd < 0.1 ? 3 : 2)}`]),
  ]
}

function filesOf({ statements }: Task): string {
  const [first = '', ...others] = unique(statements.map(({ file }) => file))
  return visible(first) + (others.length > 0 ? ` and ${others.length} more` : '')
}
