import { fieldAt, textAt } from './fields.js'
import { type EmptyContainers, itemsAt, withItem, without } from './json-edit.js'

/* Edits the hooks in the text of a settings file of Claude Code's shape. Every other byte stays; a missing file is ''. */

export interface CommandHook {
  type: 'command'
  command: string
  /** In seconds; for Gemini CLI, in milliseconds. */
  timeout?: number
}

/** The commands that run on an event. Throws a `SettingsError`, as the other functions do. */
export function hookCommands(text: string, event: string): string[] {
  return itemsAt(text, ['hooks', event]).flatMap(group => commandsOf(group).filter(command => command !== undefined))
}

/** Adds the hook in a group of its own, unless the event already runs that command. */
export function addHook(text: string, event: string, hook: CommandHook, matcher?: string): string {
  return hookCommands(text, event).includes(hook.command) ? text : withItem(text, ['hooks', event], { matcher, hooks: [hook] })
}

/** Removes the event's hooks that match, and each group, list or `hooks` key that this leaves empty. */
export function removeHook(
  text: string,
  event: string,
  matches: (command: string, matcher?: string) => boolean,
  emptyBefore?: EmptyContainers,
): string {
  for (const [position, group] of itemsAt(text, ['hooks', event]).entries()) {
    const commands = commandsOf(group)
    const at = commands.findIndex(command => command !== undefined && matches(command, textAt(group, 'matcher')))
    if (at < 0) continue
    const path = ['hooks', event, position, ...(commands.length === 1 ? [] : ['hooks', at])]
    return removeHook(without(text, path, emptyBefore), event, matches, emptyBefore)
  }
  return text
}

function commandsOf(group: unknown): (string | undefined)[] {
  const hooks = fieldAt(group, 'hooks')
  return Array.isArray(hooks) ? hooks.map(hook => textAt(hook, 'command')) : []
}
