import type { Receipt } from '../../reader/reply.js'
import type { Task } from '../../reader/task.js'
import type { Host } from '../host.js'
import { audit } from './audit.js'
import type { ReaderJob } from './job.js'
import { ltm } from './ltm.js'
import { promote } from './promote.js'
import { score } from './score.js'
import { statements } from './statements.js'

const JOBS = {
  statements,
  ltm,
  promote,
  audit,
  score,
}

type Jobs = typeof JOBS

/** A job's name with its parameters. */
export type JobRequest = { [Name in keyof Jobs]: { job: Name; params: Parameters<Jobs[Name]['tasks']>[1] } }[keyof Jobs]

export function readerTasks(host: Host, { job, params }: JobRequest): Promise<Task[]> {
  return (JOBS[job] as ReaderJob<unknown>).tasks(host, params)
}

export function readerAnswers(host: Host, { job, params, answers }: JobRequest & { answers: unknown[] }): Promise<Receipt> {
  return (JOBS[job] as ReaderJob<unknown>).accept(host, params, answers)
}
