import path from 'node:path'
import type { Paths } from '../../config/paths.js'
import type { FalseLine, FalseLinesParams } from '../../daemon/api/false-lines.js'
import { watchedRoots } from '../../daemon/api/watch-list.js'
import { locate, type Location } from '../../daemon/repo/git/locate.js'
import { readStatus } from '../../daemon/repo/git/status.js'
import { readIfPresent } from '../../daemon/support/files.js'
import { Conversation } from './conversation.js'
import type { AgentEvent } from './event.js'
import { editNotice, startNotice } from './notices.js'

export type Ask = (params: FalseLinesParams) => Promise<FalseLine[] | null>

/** As for the tripwire: three lines, then one that counts the rest. */
const PLACES = ['first line', 'second line', 'third line']
const LAST_WORD = 'count of the rest'

/** What the hook prints: one JSON object, or nothing. */
export async function respond(event: AgentEvent, paths: Paths, ask: Ask): Promise<string> {
  const location = await locate(event.folder)
  const { root, gitDir } = location
  // An agent may be started in a home or download folder, which is no project and would take long to list.
  if (!gitDir && !watchedRoots(paths).includes(root)) return ''
  const conversation = new Conversation(paths, event.conversation)
  const isAfterTool = event.name === 'PostToolUse'
  if (isAfterTool && conversation.has(LAST_WORD)) return ''
  // Most shell commands change nothing, and git tells that for far less than a verification costs.
  const state = gitDir && event.edited === undefined ? await stateOf(location) : undefined
  if (isAfterTool && state && conversation.has(state)) return ''

  // What a switch of branch brings with it is not the agent's doing, so each branch is begun afresh.
  const begun = `begun in ${root} on ${gitDir && readIfPresent(path.join(gitDir, 'HEAD'))?.toString()}`
  const lines = await ask({
    cwd: event.folder,
    edited: event.edited,
    compareWithHead: isAfterTool && !conversation.has(begun),
    withPersonal: !isAfterTool,
  })
  if (!lines) return ''
  const additionalContext = isAfterTool ? afterTool(lines, conversation) : atStart(lines, conversation)
  conversation.set(begun)
  if (state) conversation.set(state)
  if (!isAfterTool) conversation.forgetOldOnes()
  return additionalContext && `${JSON.stringify({ hookSpecificOutput: { hookEventName: event.name, additionalContext } })}\n`
}

async function stateOf(location: Location): Promise<string> {
  const { head, changes, untracked } = await readStatus(location)
  return JSON.stringify([location.root, head, [...changes], [...untracked]])
}

/** Said again after a resume or compaction, since the agent then reads the memory files again too. */
function atStart(lines: FalseLine[], conversation: Conversation): string {
  for (const { key } of lines) conversation.set(key)
  const misleading = lines.filter(line => line.isLoaded && !line.isViolatedRule)
  return misleading.length > 0 ? startNotice(misleading) : ''
}

/** Where the conversation has no record of what was false before, HEAD stands in for it. */
function afterTool(lines: FalseLine[], conversation: Conversation): string {
  for (const { key } of lines.filter(line => line.wasFalseAtHead)) conversation.set(key)
  const fresh = lines.filter(line => line.mayFollowFromEdit && conversation.set(line.key))
  const told = fresh.filter(() => PLACES.some(place => conversation.set(place)))
  const suppressed = fresh.length > told.length && conversation.set(LAST_WORD) ? fresh.length - told.length : 0
  return editNotice(told, suppressed)
}
