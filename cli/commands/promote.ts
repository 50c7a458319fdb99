import type { Choice } from '../../daemon/api/approve.js'
import type { ProjectReport, PromoteItem, PromoteParams } from '../../daemon/api/promote.js'
import { MemdError } from '../../daemon/support/errors.js'
import { plural } from '../../daemon/support/text.js'
import { applyChoices } from '../apply-choices.js'
import type { Context, Options, Run } from '../command.js'
import { asksForReader, assertFinished, consult } from '../consult.js'
import { withProgress } from '../render/progress.js'
import { renderItem, renderProject } from '../render/promote.js'
import { ask, askNumbers } from '../render/prompt.js'
import { renderConsultation } from '../render/reader.js'
import { renderUnread } from '../render/unread.js'
import { interactive, print, printJson, visible } from '../render/terminal.js'
import { wrap } from '../render/wrap.js'
import { printApproval } from '../approval.js'

const BARE_WORDS = ['all', 'global', 'list', 'apply', 'project']
const NONE = { one: 'no memories for this repo', all: 'no memories in any project', global: 'no memories for a global layer' }
const QUEUED = 'Queued. `memd approve ID` promotes one, and then removes the memory and its link in MEMORY.md.'
const MEND = '`memd approve` offers the fixes for these faults.'
const MEND_BY_ID = '`memd approve ID` mends one of these faults.'

export const run: Run = async (context, words, options) => {
  const { apply, ...request } = requestOf(words, options)
  const params = { cwd: context.cwd, ...request }
  const consultation = asksForReader(options) ? await consult(context, { job: 'promote', params }, options) : undefined
  if (asksForReader(options) && !consultation) return 0
  const { projects, unread } = await withProgress('Reading memories', context.api.call('promote', params))
  const exitCode = projects.some(project => project.falseClaims.length > 0) ? 1 : 0
  const items = projects.flatMap(project => project.memories.filter(item => item.id))
  if (options.format !== 'json')
    print(...(consultation ? renderConsultation(consultation) : []), ...renderUnread(unread, 'memory', 'memories'))
  if (options.format === 'json') printJson({ projects, unread: consultation && unread, run: consultation })
  else if (projects.length === 0) print(NONE[params.scope ?? 'one'])
  else {
    const isItemByItem = apply && interactive
    for (const project of projects) print(...renderProject(project, items, { edits: !isItemByItem, ids: !params.list }))
    if (!params.list && projects.some(project => project.indexFaults.length + project.falseClaims.length > 0))
      print(params.scope || params.project ? MEND_BY_ID : MEND, '')
    if (items.length === 0) print(...wrap(nothingOffered(projects)))
    else if (params.list) print(`${plural(items.length, 'memory', 'memories')} can be promoted. Nothing was queued.`)
    else if (interactive) await choose(context, items, isItemByItem)
    else print(...wrap(QUEUED), `SKIPPED (no explicit approval): ${items.length}`)
  }
  assertFinished(consultation)
  return exitCode
}

function nothingOffered(projects: ProjectReport[]): string {
  const held = projects.flatMap(project => project.memories.filter(item => item.held)).length
  const problems = projects.flatMap(project => project.problems).length
  const gaps = [
    ...(held > 0 ? [`${plural(held, 'memory is', 'memories are')} held back`] : []),
    ...(problems > 0 ? [`${plural(problems, 'problem')} above kept the audit from being complete`] : []),
  ]
  return gaps.length > 0 ? `No promotion is offered: ${gaps.join(', and ')}.` : 'Nothing to promote.'
}

function requestOf(words: string[], options: Options): Omit<PromoteParams, 'cwd'> & { apply: boolean } {
  const has = (word: string): boolean => words.includes(word) || options[word] === true
  const [project, another] = [
    ...(typeof options.project === 'string' ? [options.project] : []),
    ...words.filter(word => !BARE_WORDS.includes(word)),
  ]
  const scope = has('global') ? 'global' : has('all') ? 'all' : undefined
  if (another !== undefined) throw new MemdError(`give one project, not both ${project} and ${another}; --all covers every project`)
  if (has('project') && project === undefined) throw new MemdError('give the path of the project after "project"')
  if (scope && project !== undefined) throw new MemdError(`"${scope}" covers every project, so leave out either it or ${project}`)
  if (has('list') && has('apply')) throw new MemdError('--list changes nothing, so it cannot go with --apply')
  return { project, scope, list: has('list'), apply: has('apply') }
}

/** Each promotion needs its own yes. */
async function choose(context: Context, items: PromoteItem[], isItemByItem: boolean): Promise<void> {
  print('A promoted memory is removed, with its link in MEMORY.md.')
  const numbers = isItemByItem ? items.map((_, at) => at + 1) : await askNumbers('Which to promote?', 1, items.length)
  const choices: Choice[] = []
  for (const [at, item] of items.entries()) {
    if (!item.id || !numbers.includes(at + 1)) continue
    if (isItemByItem) print('', ...renderItem(item, at + 1))
    const answer =
      (await ask(`Promote ${at + 1}. ${visible(item.name)}? ${item.alternative ? '[y/N, or 2 for option 2]' : '[y/N]'}`))?.trim() ?? ''
    if (/^y(es)?$/i.test(answer)) choices.push({ id: item.id })
    else if (answer === '2' && item.alternative) choices.push({ id: item.id, option: 1 })
  }
  const approval = await applyChoices(context, choices)
  printApproval(approval, items.length - approval.applied.length)
}
