import { acceptPromoteAnswers } from '../../personal/promote/reading/accept.js'
import { promoteTasks } from '../../personal/promote/reading/tasks.js'
import { auditsFor, type PromoteParams } from '../promote.js'
import type { ReaderJob } from './job.js'

/** Auto-memories: where each belongs, and what already says it or its opposite. */
export const promote: ReaderJob<PromoteParams> = {
  async tasks(host, params) {
    return (await auditsFor(host, params)).flatMap(({ unread }) => promoteTasks(unread))
  },

  async accept(host, params, answers) {
    const candidates = (await auditsFor(host, params)).flatMap(audit => audit.candidates)
    return acceptPromoteAnswers(answers, candidates, host.paths, host.now())
  },
}
