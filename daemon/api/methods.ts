import type { Host } from './host.js'

/** Setting up the modules of all methods would take longer than most calls. */
function lazy<Params, Result>(
  load: () => Promise<(host: Host, params: Params) => Result>,
): (host: Host, params: Params) => Promise<Awaited<Result>> {
  return async (host, params): Promise<Awaited<Result>> => await (await load())(host, params)
}

/** Every API method, as `(host, params) => result`. Params and results are plain JSON, since they may cross the socket. */
export const methods = {
  verify: lazy(async () => (await import('./verify.js')).verify),
  why: lazy(async () => (await import('./verify.js')).why),
  inventory: lazy(async () => (await import('./inventory.js')).inventory),
  queue: lazy(async () => (await import('./queue.js')).listQueue),
  allQueues: lazy(async () => (await import('./all-queues.js')).allQueues),
  approve: lazy(async () => (await import('./approve.js')).approve),
  causes: lazy(async () => (await import('./causes.js')).causes),
  explain: lazy(async () => (await import('./causes.js')).explain),
  checkWording: lazy(async () => (await import('./own-wording.js')).checkWording),
  textToEdit: lazy(async () => (await import('./own-edit.js')).textToEdit),
  checkEdit: lazy(async () => (await import('./own-edit.js')).checkEdit),
  dismiss: lazy(async () => (await import('./queue.js')).dismiss),
  undo: lazy(async () => (await import('./queue.js')).undo),
  score: lazy(async () => (await import('./score.js')).score),
  audit: lazy(async () => (await import('./audit.js')).audit),
  auditList: lazy(async () => (await import('./audit.js')).auditList),
  ltm: lazy(async () => (await import('./ltm.js')).ltm),
  promote: lazy(async () => (await import('./promote.js')).promote),
  status: lazy(async () => (await import('./status.js')).status),
  watch: lazy(async () => (await import('./watch.js')).watch),
  unwatch: lazy(async () => (await import('./watch.js')).unwatch),
  forget: lazy(async () => (await import('./forget.js')).forget),
  tripwire: lazy(async () => (await import('./tripwire.js')).tripwire),
  falseLines: lazy(async () => (await import('./false-lines.js')).falseLines),
  openQuestions: lazy(async () => (await import('./questions.js')).openQuestions),
  closeQuestion: lazy(async () => (await import('./questions.js')).closeQuestion),
  proposeFix: lazy(async () => (await import('./proposals.js')).proposeFix),
  readerTasks: lazy(async () => (await import('./reader/jobs.js')).readerTasks),
  readerAnswers: lazy(async () => (await import('./reader/jobs.js')).readerAnswers),
  reviewReport: lazy(async () => (await import('./reader/review.js')).reviewReport),
  reportPage: lazy(async () => (await import('./page/page.js')).reportPage),
  rollup: lazy(async () => (await import('./rollup.js')).rollup),
}

export type Methods = typeof methods
