import { addHook, removeHook } from '../../../daemon/support/claude-settings.js'
import { entriesAt, textAt } from '../../../daemon/support/fields.js'
import { emptyContainerOn, itemsAt, propertyAt, withItem, without, withProperty } from '../../../daemon/support/json-edit.js'
import { parseJson } from '../../../daemon/support/json.js'
import { lineEndOf } from '../../../daemon/support/text.js'
import type { HookedAgent, HookEvents } from '../agents/types.js'
import { openCodePlugin } from './opencode-plugin.js'
import { type Before, MARK, type Part } from './part.js'

type Edits = Omit<Part, 'what' | 'files'>

const isOurs = (command: string | undefined): boolean => command?.endsWith(MARK) ?? false

/** `call` is a shell command. Its failure is hidden, so the agent notices nothing where memd is missing. */
export function hookPart({ events, tools, hooks: { format } }: HookedAgent, file: string, call: string): Part {
  const command = `${call} 2>/dev/null || true ${MARK}`
  const edits = (): Edits => {
    if (format.kind === 'opencode') return ownFile(openCodePlugin(command, Object.keys(tools)))
    if (format.kind === 'copilot') return ownFile(copilotHooks(events, command, format.timeout))
    return (format.kind === 'groups' ? inGroups : inLists)(events, command, format.timeout)
  }
  return { what: 'hooks', files: [file], ...edits() }
}

function noteEmpty(text: string, events: HookEvents, before: Before): void {
  for (const event of Object.keys(events)) before.empty = { ...before.empty, ...emptyContainerOn(text, ['hooks', event]) }
}

function inGroups(events: HookEvents, command: string, timeout: number): Edits {
  return {
    add(text, before) {
      noteEmpty(text, events, before)
      return Object.entries(events).reduce((edited, [event, matcher]) => {
        const isOutdated = (other: string, itsMatcher?: string): boolean => isOurs(other) && (other !== command || itsMatcher !== matcher)
        return addHook(removeHook(edited, event, isOutdated, before.empty), event, { type: 'command', command, timeout }, matcher)
      }, text)
    },
    remove: (text, before) => Object.keys(events).reduce((edited, event) => removeHook(edited, event, isOurs, before.empty), text),
  }
}

function inLists(events: HookEvents, command: string, timeout: number): Edits {
  const dropping = (text: string, event: string, matches: (hook: unknown) => boolean, before: Before): string => {
    const at = itemsAt(text, ['hooks', event]).findIndex(hook => isOurs(textAt(hook, 'command')) && matches(hook))
    return at < 0 ? text : dropping(without(text, ['hooks', event, at], before.empty), event, matches, before)
  }
  return {
    add(text, before) {
      noteEmpty(text, events, before)
      const lacksVersion = propertyAt(text, [], 'version') === undefined
      before.lackedVersion ||= lacksVersion
      return Object.entries(events).reduce(
        (edited, [event, matcher]) => {
          const isCurrent = (hook: unknown): boolean => textAt(hook, 'command') === command && textAt(hook, 'matcher') === matcher
          const rest = dropping(edited, event, hook => !isCurrent(hook), before)
          return itemsAt(rest, ['hooks', event]).some(isCurrent) ? rest : withItem(rest, ['hooks', event], { command, matcher, timeout })
        },
        lacksVersion ? withProperty(text, [], 'version', 1) : text,
      )
    },
    remove(text, before) {
      const rest = Object.keys(events).reduce((edited, event) => dropping(edited, event, () => true, before), text)
      // Hooks that the user has added since need the version.
      const isUnused = (): boolean => entriesAt(parseJson(rest), 'hooks').every(([event]) => itemsAt(rest, ['hooks', event]).length === 0)
      return before.lackedVersion && rest !== text && isUnused() ? without(rest, ['version'], before.empty) : rest
    },
  }
}

function copilotHooks(events: HookEvents, bash: string, timeoutSec: number): string {
  const hooks = Object.entries(events).map(([event, matcher]) => [event, [{ type: 'command', matcher, bash, timeoutSec }]] as const)
  return `${JSON.stringify({ version: 1, hooks: Object.fromEntries(hooks) }, null, 2)}\n`
}

function ownFile(content: string): Edits {
  return {
    isOwnFile: true,
    add(text) {
      if (text !== '' && !text.includes(MARK)) throw new Error('memd did not write it, and needs that name for a file of its own')
      // Git may have checked it out with other line ends.
      return content.replaceAll('\n', lineEndOf(text))
    },
    remove: text => (text.includes(MARK) ? '' : text),
  }
}
