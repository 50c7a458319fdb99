import type { Receipt } from '../../reader/reply.js'
import type { Task } from '../../reader/task.js'
import type { Host } from '../host.js'

/** What one command can have the reader settle. Neither method starts a reader. */
export interface ReaderJob<Params> {
  /** For all that has no standing answer, most valuable first. */
  tasks(host: Host, params: Params): Promise<Task[]>
  /** Checks answers against the files as they are now, and stores those that hold. They may come from any run, in any order. */
  accept(host: Host, params: Params, answers: unknown[]): Promise<Receipt>
}
