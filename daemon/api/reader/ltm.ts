import { acceptLtmAnswers } from '../../personal/ltm/reading/accept.js'
import { ltmTasks } from '../../personal/ltm/reading/tasks.js'
import { userQueue } from '../../queue/queue.js'
import { basisOf, type LtmParams } from '../ltm.js'
import { ltmRequest, recheckPersonal, runLtm } from '../personal-audits.js'
import { reachOf } from '../proposals.js'
import type { ReaderJob } from './job.js'

/** Entries of long-term memory, read against the code, each other or the user's statement. */
export const ltm: ReaderJob<LtmParams> = {
  async tasks(host, params) {
    const basis = await basisOf(host, params)
    return ltmTasks(await runLtm(host, basis), await ltmRequest(host, basis))
  },

  async accept(host, params, answers) {
    const { context } = params
    const receipt = await acceptLtmAnswers(answers, await ltmRequest(host, await basisOf(host, params)), reachOf)
    // A directed audit only adds to the queue, so a guess that the reader has cleared would stay there.
    const queued = context === undefined ? [] : userQueue(host.paths).pending()
    await recheckPersonal(
      host,
      queued.filter(({ finding }) => finding.basis?.context === context),
    )
    return receipt
  },
}
