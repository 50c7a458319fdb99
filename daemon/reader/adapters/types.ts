import { MemdError } from '../../support/errors.js'
import type { Task } from '../task.js'

/** What a call cost, as far as the agent reports it. */
export interface Usage {
  /** Cached ones included. */
  inputTokens?: number
  outputTokens?: number
  costUsd?: number
}

export interface Reply {
  /** What the model or program answered, not yet parsed or believed. */
  text: string
  usage?: Usage
  /** Why it broke off; `text` is then what it had answered so far. */
  failure?: unknown
}

export interface ReadOptions {
  /** Ends the reader and all that it started. The call then rejects with the signal's reason. */
  signal: AbortSignal
  timeoutSeconds: number
  model?: string
}

export interface Reader {
  name: string
  read(task: Task, options: ReadOptions): Promise<Reply>
}

export type FailureKind = 'missing' | 'logged-out' | 'rate-limit' | 'timeout' | 'nonsense' | 'failed'

/** Its message is one line that names the reader, the cause and the way out. */
export class ReaderFailure extends MemdError {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly usage?: Usage,
  ) {
    super(message)
  }
}
