import { acceptLtmAnswers } from '../../personal/ltm/reading/accept.js'
import { ltmTasks } from '../../personal/ltm/reading/tasks.js'
import { basisOf, type LtmParams } from '../ltm.js'
import { ltmRequest, runLtm } from '../personal-audits.js'
import { reachOf } from '../proposals.js'
import type { ReaderJob } from './job.js'

/** Entries of long-term memory, read against the code, each other or the user's statement. */
export const ltm: ReaderJob<LtmParams> = {
  async tasks(host, params) {
    const basis = await basisOf(host, params)
    return ltmTasks(await runLtm(host, basis), await ltmRequest(host, basis))
  },

  async accept(host, params, answers) {
    return acceptLtmAnswers(answers, await ltmRequest(host, await basisOf(host, params)), reachOf)
  },
}
