import path from 'node:path'
import type { Paths } from '../../config/paths.js'
import type { FalseLine, FalseLinesParams } from '../../daemon/api/false-lines.js'
import { watchedRoots } from '../../daemon/api/watch-list.js'
import type { LoadTrigger } from '../../daemon/model/source.js'
import { locate, type Location } from '../../daemon/repo/git/locate.js'
import { readStatus } from '../../daemon/repo/git/status.js'
import { readIfPresent } from '../../daemon/support/files.js'
import { Conversation } from './conversation.js'
import type { AgentEvent } from './event.js'
import { editNotice, loadNotice, startNotice } from './notices.js'
import { firedBy } from './triggers.js'

export type Ask = (params: FalseLinesParams) => Promise<FalseLine[] | null>

/** Where the running hook was installed. An agent runs all that it finds. */
export type Origin = 'user' | 'project' | 'plugin'

/** As for the tripwire: three lines, then one that counts the rest. */
const PLACES = ['first line', 'second line', 'third line']
const LAST_WORD = 'count of the rest'

/** What the hook prints: one JSON object, or nothing. */
export async function respond(event: AgentEvent, paths: Paths, ask: Ask, origin: Origin = 'user'): Promise<string> {
  const location = await locate(event.folder)
  const { root, gitDir } = location
  // An agent may be started in a home or download folder, which is no project and would take long to list.
  if (!gitDir && !watchedRoots(paths).includes(root)) return ''
  const conversation = new Conversation(paths, event.conversation)
  const { marks, told } = conversation
  // What a switch of branch brings with it is not the agent's doing, so each branch is begun afresh.
  const checkout = `${root} on ${gitDir && readIfPresent(path.join(gitDir, 'HEAD'))?.toString()}`

  const isStart = event.kind === 'start'
  const reportsBreaks = (event.kind === 'edit' || event.kind === 'command') && !marks.has(LAST_WORD)
  const isFired = firedBy(event, root)
  if (!isStart && !reportsBreaks && (event.kind === 'command' || !takeWaiting(conversation, checkout, isFired))) return ''
  // Most shell commands change nothing, and git tells that for far less than a verification costs.
  const state = gitDir && (isStart || event.kind === 'command') ? await stateOf(location) : undefined
  if (!isStart && state && marks.has(state)) return ''

  const lines = await ask({
    agent: event.agent.id,
    cwd: event.folder,
    edited: event.kind === 'edit' ? event.file : undefined,
    compareWithHead: reportsBreaks && !marks.has(checkout),
    withPersonal: isStart,
  })
  if (!lines || (isStart && !speaksAtStart(origin, conversation))) return ''
  const notices = [
    isStart ? atStart(lines, conversation) : '',
    reportsBreaks ? afterChange(lines, conversation) : '',
    onLoad(
      lines.filter(line => line.triggers.some(isFired)),
      conversation,
    ),
  ]
  const untold = lines.filter(line => misleads(line) && !told.has(line.key))
  conversation.keepWaiting(
    checkout,
    untold.flatMap(line => line.triggers),
  )
  if (isStart || reportsBreaks) marks.set(checkout)
  if (state) marks.set(state)
  if (isStart) conversation.forgetOldOnes()
  const text = notices.filter(Boolean).join('\n')
  return text && JSON.stringify(event.agent.reply(text, event.name))
}

async function stateOf(location: Location): Promise<string> {
  const { head, changes, untracked } = await readStatus(location)
  return JSON.stringify([location.root, head, [...changes], [...untracked]])
}

/**
 * Agents read all the time, so a read costs a verification only where a false line may be waiting for it. The trigger is spent
 * until a check has answered, or each read in a repository that is too slow would wait for the deadline.
 */
function takeWaiting(conversation: Conversation, checkout: string, isFired: (trigger: LoadTrigger) => boolean): boolean {
  const waiting = conversation.waiting(checkout)
  if (waiting && !waiting.some(isFired)) return false
  conversation.keepWaiting(checkout, waiting?.filter(trigger => !isFired(trigger)) ?? [])
  return true
}

function misleads(line: FalseLine): boolean {
  return !line.isViolatedRule && !line.isSuspect
}

/** The start notice is repeated on purpose, so its lines cannot keep two installs from both giving it. The first to answer keeps that job. */
function speaksAtStart(origin: Origin, { marks }: Conversation): boolean {
  return marks.has(`speaker: ${origin}`) || (marks.set('has a speaker') && marks.set(`speaker: ${origin}`))
}

/** Said again after a resume or compaction, since the agent then reads the memory files again too. */
function atStart(lines: FalseLine[], { marks, told }: Conversation): string {
  told.clear()
  for (const { key } of lines) marks.set(key)
  const misleading = lines.filter(line => line.isLoaded && misleads(line))
  for (const { key } of misleading) told.set(key)
  return misleading.length > 0 ? startNotice(misleading) : ''
}

/** Where the conversation has no record of what was false before, HEAD stands in for it. */
function afterChange(lines: FalseLine[], { marks, told }: Conversation): string {
  for (const { key } of lines.filter(line => line.wasFalseAtHead)) marks.set(key)
  const fresh = lines.filter(line => line.mayFollowFromEdit && marks.set(line.key))
  const listed = fresh.filter(() => PLACES.some(place => marks.set(place)))
  for (const { key } of listed) told.set(key)
  const suppressed = fresh.length > listed.length && marks.set(LAST_WORD) ? fresh.length - listed.length : 0
  return editNotice(listed, suppressed)
}

function onLoad(lines: FalseLine[], { marks, told }: Conversation): string {
  const news = lines.filter(line => misleads(line) && told.set(line.key))
  for (const { key } of news) marks.set(key)
  return news.length > 0 ? loadNotice(news) : ''
}
