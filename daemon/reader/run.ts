import type { ReaderConfig } from '../../config/defaults.js'
import { withCredentialsMasked } from '../support/credentials.js'
import { MemdError } from '../support/errors.js'
import { clip, oneLine } from '../support/text.js'
import { commandReader } from './adapters/command.js'
import { agentReader } from './adapters/index.js'
import { type Reader, ReaderFailure, type Usage } from './adapters/types.js'
import { idOf, parseReply, type Receipt } from './reply.js'
import type { Task } from './task.js'

export interface RunResult extends Receipt {
  /** How many tasks were sent. */
  sent: number
  /** How many of the statements in the tasks that were answered got no answer. */
  unanswered: number
  usage: Usage
  /** One line on why some tasks have no answers. */
  failure?: string
}

export interface RunOptions extends Pick<ReaderConfig, 'model' | 'timeout'> {
  signal: AbortSignal
  /** Checks and stores the answers to one task. */
  accept: (answers: unknown[]) => Promise<Receipt>
  onStart?: (task: Task, soFar: RunResult) => void
}

/** The flag wins over the config. Undefined if neither names a reader. */
export function chooseReader(flag: string | undefined, { name, command }: ReaderConfig): Reader | undefined {
  if (flag !== undefined) return agentReader(flag)
  if (name !== undefined && command !== undefined) throw new MemdError('your config has both reader.name and reader.command; keep one')
  return command === undefined ? (name === undefined ? undefined : agentReader(name)) : commandReader(command)
}

/** One task at a time, each stored before the next is sent, so that a run which is cut short loses at most the one under way. */
export async function runTasks(tasks: Task[], reader: Reader, options: RunOptions): Promise<RunResult> {
  const result: RunResult = { sent: 0, kept: [], dropped: [], unanswered: 0, usage: {} }
  let hasJustFailed = false
  for (const task of tasks) {
    if (options.signal.aborted) break
    options.onStart?.(task, result)
    result.sent++
    try {
      await runTask(task, reader, options, result)
      hasJustFailed = false
    } catch (error) {
      if (options.signal.aborted) break
      if (!(error instanceof ReaderFailure)) throw error
      addUsage(result.usage, error.usage)
      result.failure = withCredentialsMasked(error.message)
      // One task that is too hard must not hold up the others in every run. Any other failure would only repeat itself.
      if (hasJustFailed || !['timeout', 'nonsense'].includes(error.kind)) break
      hasJustFailed = true
    }
  }
  return options.signal.aborted ? { ...result, failure: `${reader.name} was interrupted` } : result
}

async function runTask(task: Task, reader: Reader, { signal, timeout, model, accept }: RunOptions, result: RunResult): Promise<void> {
  const { text, usage, failure } = await reader.read(task, { signal, timeoutSeconds: timeout, model })
  addUsage(result.usage, usage)
  const { answers, brokenLines } = parseReply(text)
  // What the reader was shown of one file gives it no say about another.
  const asked = new Set<string | undefined>(task.statements.map(({ id }) => id))
  const own = answers.filter(answer => asked.has(idOf(answer)))
  if (own.length === 0) {
    const said = text.trim() === '' ? 'nothing' : `"${clip(oneLine(text), 80)}"`
    throw (
      failure ?? new ReaderFailure('nonsense', `${reader.name} gave no usable answer: it said ${said}, and not the JSON that was asked for`)
    )
  }
  const { kept, dropped } = await accept(own)
  result.kept.push(...kept)
  result.dropped.push(
    ...dropped,
    ...answers
      .filter(answer => !asked.has(idOf(answer)))
      .map(answer => ({ id: idOf(answer), why: 'its id is not among those that were asked' })),
    ...brokenLines.map(line => ({ why: `line ${line} of the reply is broken JSON` })),
  )
  result.unanswered += asked.size - new Set(own.map(idOf)).size
  if (failure) throw failure
}

function addUsage(total: Usage, more: Usage = {}): void {
  for (const key of ['inputTokens', 'outputTokens', 'costUsd'] as const)
    if (more[key] !== undefined) total[key] = (total[key] ?? 0) + more[key]
}
