import { applyEdits, findNodeAtLocation, format, getNodeValue, modify, type Node, parseTree } from 'jsonc-parser'
import { parseJson } from './json.js'
import { lineEndOf } from './text.js'

/* Edits the hooks in the text of a Claude Code settings file. Every other byte stays; a missing file is ''. */

export interface CommandHook {
  type: 'command'
  command: string
  /** In seconds. */
  timeout?: number
}

/** The text cannot be edited safely. Its message names the line too. */
export class SettingsError extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message)
  }
}

/** The commands that run on an event. Throws a `SettingsError`, as the other functions do. */
export function hookCommands(text: string, event: string): string[] {
  return hookNodes(groupsOf(text, event)).flatMap(hook => commandOf(hook) ?? [])
}

/** Adds the hook in a group of its own, unless the event already runs that command. */
export function addHook(text: string, event: string, hook: CommandHook, matcher?: string): string {
  if (hookCommands(text, event).includes(hook.command)) return text
  const group = { matcher, hooks: [hook] }
  const eol = lineEndOf(text)
  if (text.trim() === '') return `${JSON.stringify({ hooks: { [event]: [group] } }, null, 2)}\n`.replaceAll('\n', eol)

  // Given formatting options, `modify` would also reformat what shares a line with the insertion.
  const [edit] = modify(text, ['hooks', event, -1], group, {})
  if (!edit) return text
  const inserted = applyEdits(text, [edit])
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const margin = edit.content.startsWith(',') ? 0 : 1
  const range = { offset: edit.offset - margin, length: edit.content.length + 2 * margin }
  return applyEdits(inserted, format(inserted, range, { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol }))
}

/** Removes the event's hooks whose command matches, and each group, list or `hooks` key that this leaves empty. */
export function removeHook(text: string, event: string, matches: (command: string) => boolean): string {
  const hook = hookNodes(groupsOf(text, event)).find(node => {
    const command = commandOf(node)
    return command !== undefined && matches(command)
  })
  if (!hook) return text
  const group = hook.parent?.parent?.parent
  let doomed = group && isOnlyChild(hook) ? group : hook
  while (isOnlyChild(doomed) && doomed.parent?.parent?.type === 'property') doomed = doomed.parent.parent
  return removeHook(cut(text, doomed), event, matches)
}

function groupsOf(text: string, event: string): Node[] {
  if (text.trim() === '') return []
  try {
    parseJson(text)
  } catch (error) {
    const { message } = error as Error
    throw new SettingsError(message, Number(/line (\d+)/.exec(message)?.[1] ?? 1))
  }
  const root = parseTree(text, [], { allowTrailingComma: true })
  const refuse = (node: Node | undefined, fault: string): SettingsError => {
    const line = text.slice(0, node?.offset ?? 0).split('\n').length
    return new SettingsError(`${fault} at line ${line}`, line)
  }
  if (root?.type !== 'object') throw refuse(root, 'not a JSON object')
  const valueOf = (parent: Node | undefined, key: string, type: 'object' | 'array'): Node | undefined => {
    const [first, second] = parent?.children?.filter(property => property.children?.[0]?.value === key) ?? []
    // Claude Code reads the last of two equal keys, and `modify` would edit the first.
    if (second) throw refuse(second, `"${key}" is given a second time`)
    const value = first?.children?.[1]
    if (value && value.type !== type) throw refuse(value, `"${key}" is not an ${type}`)
    return value
  }
  return valueOf(valueOf(root, 'hooks', 'object'), event, 'array')?.children ?? []
}

function hookNodes(groups: Node[]): Node[] {
  return groups.flatMap(group => findNodeAtLocation(group, ['hooks'])?.children ?? [])
}

function commandOf(hook: Node): string | undefined {
  const node = findNodeAtLocation(hook, ['command'])
  return node?.type === 'string' ? String(getNodeValue(node)) : undefined
}

function isOnlyChild(node: Node): boolean {
  return node.parent?.children?.length === 1
}

/** Takes out an item or property with one comma. `modify` damages a compact array when it removes the last item. */
function cut(text: string, node: Node): string {
  const parent = node.parent ?? node
  const siblings = parent.children ?? []
  const at = siblings.indexOf(node)
  const [previous, next] = [siblings[at - 1], siblings[at + 1]]
  if (previous) return text.slice(0, previous.offset + previous.length) + text.slice(node.offset + node.length)
  if (next) return text.slice(0, node.offset) + text.slice(next.offset)
  return text.slice(0, parent.offset + 1) + text.slice(parent.offset + parent.length - 1)
}
