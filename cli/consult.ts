import fs from 'node:fs'
import path from 'node:path'
import { loadConfig } from '../config/load.js'
import { displayPath } from '../config/paths.js'
import type { JobRequest } from '../daemon/api/reader/jobs.js'
import { parseReply } from '../daemon/reader/reply.js'
import { chooseReader, type RunResult, runTasks } from '../daemon/reader/run.js'
import type { Task } from '../daemon/reader/task.js'
import { decodeText } from '../daemon/support/encoding.js'
import { MemdError, messageOf } from '../daemon/support/errors.js'
import { stoppable } from '../daemon/support/stoppable.js'
import { plural } from '../daemon/support/text.js'
import type { Context, Options } from './command.js'
import { withProgress } from './render/progress.js'
import { renderPlan, taskProgress, tokensOf } from './render/reader.js'
import { print, printJson } from './render/terminal.js'

/** What the reader was asked and what came of it. */
export interface Consultation extends RunResult {
  /** Null for imported answers. */
  reader: string | null
  /** Tasks that were not sent. */
  tasksLeft: number
}

const READER_FLAGS = ['review', 'reader', 'limit', 'dryRun', 'export', 'import']
const MAX_IMPORT_BYTES = 64 << 20
const STDIN = 0

/** A reader in the config is not enough: a command that works without one starts it only when a flag says so. */
export function asksForReader(options: Options): boolean {
  return READER_FLAGS.some(flag => options[flag] !== undefined)
}

/** Has the reader answer a job's tasks, or imports its answers. With `--dry-run` or `--export` it prints the tasks, and gives undefined. */
export async function consult(context: Context, request: JobRequest, options: Options): Promise<Consultation | undefined> {
  const { api, paths } = context
  const ways = ['import', 'export', 'reader'].filter(flag => options[flag] !== undefined)
  if (ways.length > 1) throw new MemdError(`--${ways.join(' and --')} do not go together; give one`)
  if (options.import !== undefined && options.dryRun) throw new MemdError('--import and --dry-run do not go together; give one')
  if (typeof options.import === 'string') return importAnswers(context, request, options.import)

  const { config, problems } = await loadConfig(paths)
  const { model, timeout } = config.reader
  const isPlan = options.export !== undefined || options.dryRun !== undefined
  // An export costs nothing by itself, so only the flag bounds it.
  const limit = limitOf(options) ?? (options.export === undefined ? config.reader.limit : Infinity)
  const reader = chooseReader(typeof options.reader === 'string' ? options.reader : undefined, config.reader)
  // A mistyped limit must not let a run cost more than the user meant it to.
  const fault = problems.find(({ message }) => /^"reader\b|settings are not used$/.test(message))
  if (fault && !isPlan) throw new MemdError(`${fault.file}: ${fault.message}; mend it before a reader runs`)
  if (!reader && !isPlan)
    throw new MemdError(
      `no reader is named; give --reader claude (or another agent), set reader.name in ${displayPath(paths.userConfig, undefined, paths)}, or use --export`,
    )

  const all = await withProgress('Choosing what to ask', api.call('readerTasks', request))
  const tasks = all.slice(0, limit)
  if (isPlan || !reader) {
    showPlan(context, tasks, all.length - tasks.length, options)
    return undefined
  }

  let label = ''
  const running = stoppable(signal =>
    runTasks(tasks, reader, {
      signal,
      model,
      timeout,
      accept: answers => api.call('readerAnswers', { ...request, answers }),
      onStart: (task, soFar) => (label = taskProgress(reader.name, task, tasks.length, soFar)),
    }),
  )
  const result = await withProgress(() => label, running)
  return { reader: reader.name, ...result, tasksLeft: all.length - result.sent }
}

/** Call it after the report is printed, which shows what was answered all the same. */
export function assertFinished(consultation: Consultation | undefined): void {
  if (consultation?.failure === undefined) return
  const { failure, kept } = consultation
  const rest = kept.length > 0 ? `; ${plural(kept.length, 'answer is', 'answers are')} kept, and the next run goes on from there` : ''
  throw new MemdError(failure + rest)
}

function limitOf({ limit }: Options): number | undefined {
  if (limit === undefined) return undefined
  if (!/^[1-9]\d*$/.test(String(limit))) throw new MemdError('--limit takes a number of tasks, from 1')
  return Number(limit)
}

function showPlan({ cwd }: Context, tasks: Task[], tasksLeft: number, { export: target, dryRun, format }: Options): void {
  const lines = tasks.map(task => `${JSON.stringify(task)}\n`).join('')
  if (target === '-') return void process.stdout.write(lines)
  const exported = typeof target === 'string' && !dryRun ? target : undefined
  try {
    if (exported !== undefined) fs.writeFileSync(path.resolve(cwd, exported), lines, { mode: 0o600 })
  } catch (error) {
    throw new MemdError(`the tasks cannot be written to ${exported}: ${messageOf(error)}`)
  }
  if (format === 'json') printJson({ tasks, tasksLeft, estimatedTokens: tokensOf(tasks), exported })
  else print(...renderPlan(tasks, tasksLeft, exported))
}

async function importAnswers({ api, cwd }: Context, request: JobRequest, file: string): Promise<Consultation> {
  let text: string
  try {
    if (file !== '-' && fs.statSync(path.resolve(cwd, file)).size > MAX_IMPORT_BYTES) throw new Error('it is larger than 64 MB')
    text = decodeText(fs.readFileSync(file === '-' ? STDIN : path.resolve(cwd, file)))
  } catch (error) {
    throw new MemdError(`${file} cannot be imported: ${messageOf(error)}`)
  }
  const { answers, brokenLines } = parseReply(text)
  if (answers.length === 0) {
    const cause = brokenLines.length > 0 ? `line ${brokenLines[0]} is broken JSON` : 'it holds no JSON'
    throw new MemdError(`${file} has no answers: ${cause}; write one answer to a line`)
  }
  const { kept, dropped } = await withProgress('Checking the answers', api.call('readerAnswers', { ...request, answers }))
  const broken = brokenLines.map(line => ({ why: `line ${line} of ${file} is broken JSON` }))
  return { reader: null, sent: 0, kept, dropped: [...dropped, ...broken], unanswered: 0, usage: {}, tasksLeft: 0 }
}
