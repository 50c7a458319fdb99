import { allQueues } from './all-queues.js'
import { approve } from './approve.js'
import { audit, auditList } from './audit.js'
import { causes, explain } from './causes.js'
import { falseLines } from './false-lines.js'
import { forget } from './forget.js'
import { inventory } from './inventory.js'
import { ltm } from './ltm.js'
import { checkEdit, textToEdit } from './own-edit.js'
import { checkWording } from './own-wording.js'
import { reportPage } from './page/page.js'
import { promote } from './promote.js'
import { proposeFix } from './proposals.js'
import { closeQuestion, openQuestions } from './questions.js'
import { dismiss, listQueue, undo } from './queue.js'
import { readerAnswers, readerTasks } from './reader/jobs.js'
import { reviewReport } from './reader/review.js'
import { rollup } from './rollup.js'
import { status } from './status.js'
import { tripwire } from './tripwire.js'
import { score } from './score.js'
import { verify, why } from './verify.js'
import { unwatch, watch } from './watch.js'

/** Every API method, as `(host, params) => result`. Params and results are plain JSON, since they may cross the socket. */
export const methods = {
  verify,
  why,
  inventory,
  queue: listQueue,
  allQueues,
  approve,
  causes,
  explain,
  checkWording,
  textToEdit,
  checkEdit,
  dismiss,
  undo,
  score,
  audit,
  auditList,
  ltm,
  promote,
  status,
  watch,
  unwatch,
  forget,
  tripwire,
  falseLines,
  openQuestions,
  closeQuestion,
  proposeFix,
  readerTasks,
  readerAnswers,
  reviewReport,
  reportPage,
  rollup,
}

export type Methods = typeof methods
