import type { Approval, Choice } from '../../daemon/api/approve.js'
import type { JobRequest } from '../../daemon/api/reader/jobs.js'
import { MemdError, messageOf } from '../../daemon/support/errors.js'
import { plural } from '../../daemon/support/text.js'
import type { Context, ExitCode, Options, Run } from '../command.js'
import { asksForReader, assertFinished, consult, type Consultation } from '../consult.js'
import { withProgress } from '../render/progress.js'
import { renderConsultation, renderUnworded } from '../render/reader.js'
import { NOTHING_WATCHED, repoHeading } from '../render/repos.js'
import { say } from '../render/setup.js'
import { interactive, print, printJson } from '../render/terminal.js'
import { printApproval, review } from '../approval.js'

const NO_TERMINAL = 'There is no terminal to ask on. Give ids from `memd queue`, or --all for the fixes that are proven.'

interface Result {
  /** What `--format json` prints. Unset where a reader's tasks were only shown. */
  json?: Approval & { run?: Consultation }
  hasQuit?: boolean
}

export const run: Run = async (context, ids, options) => {
  const choices = choicesOf(ids, options)
  if (options.allRepos) return approveEverywhere(context, choices, options)
  const { json } = await approveIn(context, choices, options)
  if (json && options.format === 'json') printJson(json)
  return json?.refused.length ? 1 : 0
}

/** Each repository is an approval of its own, carried out before the next is shown, and one that fails does not hold up the others. */
async function approveEverywhere(context: Context, choices: Choice[], options: Options): Promise<ExitCode> {
  if (choices.length > 0) throw new MemdError('an id belongs to one repository; give it with -C DIR, and without --all-repos')
  if (['export', 'import', 'dryRun'].some(flag => options[flag] !== undefined))
    throw new MemdError("a reader's tasks belong to one repository; leave out --all-repos")
  const isJson = options.format === 'json'
  const { repos } = await context.api.call('allQueues', {})
  if (repos.length === 0 && !isJson) print(NOTHING_WATCHED)
  const results: (Partial<Approval> & { root: string; problem: string | null })[] = []
  for (const { root, problem } of repos) {
    if (!isJson) print(...(results.length > 0 ? [''] : []), repoHeading(root, context.paths))
    try {
      if (problem) throw new MemdError(problem)
      const { json, hasQuit } = await approveIn({ ...context, cwd: root }, [], options)
      results.push({ root, ...json, problem })
      if (hasQuit) break
    } catch (error) {
      results.push({ root, problem: messageOf(error) })
      if (!isJson) say('bad', messageOf(error))
    }
  }
  if (isJson) printJson({ repos: results })
  const failed = results.filter(result => result.problem).length
  if (failed > 0) throw new MemdError(`${plural(failed, 'repository', 'repositories')} could not be reviewed; memd status says more`)
  return results.some(result => result.refused?.length) ? 1 : 0
}

async function approveIn(context: Context, choices: Choice[], options: Options): Promise<Result> {
  const { api, cwd } = context
  const [all, stamps, isJson] = [Boolean(options.all), options.stamp !== false, options.format === 'json']
  const request: JobRequest = { job: 'statements', params: { cwd, reasons: ['suspect', 'contradicted'] } }
  const consultation = asksForReader(options) ? await consult(context, request, options) : undefined
  if (asksForReader(options) && !consultation) return {}
  if (consultation && !isJson) print(...renderConsultation(consultation), '')
  assertFinished(consultation)

  if (choices.length === 0 && !all && interactive && !isJson) {
    const listing = await withProgress('Verifying', api.call('queue', { cwd, check: true, stamps }))
    if (listing.fixes.length === 0) print('Nothing is queued.')
    if (!consultation) print(...renderUnworded(listing))
    const approval = await review(context, listing, { stamps, flags: options })
    printApproval(approval, approval.skipped)
    return { json: approval, hasQuit: approval.hasQuit }
  }

  const approval = await withProgress('Verifying', api.call('approve', { cwd, choices, all, stamps }))
  if (!isJson) {
    const { remaining } = approval
    if (choices.length === 0 && !all) print(`SKIPPED (no explicit approval): ${remaining}`)
    // On stderr, since programs read the lines around it.
    if (choices.length === 0 && !all && remaining > 0) process.stderr.write(`${NO_TERMINAL}\n`)
    printApproval(
      approval,
      remaining,
      all && remaining > 0 ? `${remaining} left to decide one by one: run \`memd approve\`, or name their ids.` : undefined,
    )
  }
  return { json: { ...approval, run: consultation } }
}

function choicesOf(ids: string[], { choose, text }: Options): Choice[] {
  if (choose === undefined && text === undefined) return ids.map(id => ({ id }))
  const [id] = ids
  if (id === undefined || ids.length > 1 || (choose !== undefined && text !== undefined))
    throw new MemdError('give one id with either --choose or --text')
  if (typeof text === 'string') return [{ id, wording: { text } }]
  if (!/^[1-9]\d*$/.test(String(choose))) throw new MemdError('--choose takes the number of an option, as memd queue shows it')
  return [{ id, option: Number(choose) - 1 }]
}
