import { createScanner, findNodeAtLocation, type JSONPath, type Node, parseTree, stripComments } from 'jsonc-parser'
import { linesAround } from './edits.js'
import { parseJson } from './json.js'
import { lineEndOf } from './text.js'

/*
 * Adds to and removes from the text of a JSON settings file, so that the one undoes the other byte for byte. jsonc-parser's own
 * `modify` reformats what shares a line with an edit, and damages a compact array. A missing file is ''.
 */

/** The text cannot be edited safely. Its message names the line too. */
export class SettingsError extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message)
  }
}

/** By path, what stood between the brackets of the objects and arrays that were empty before something was added. */
export type EmptyContainers = Record<string, string>

type Container = 'object' | 'array'

/** Throws a `SettingsError`, as the other functions do. */
export function itemsAt(text: string, keys: string[]): unknown[] {
  const { node, missing } = descend(text, keys, 'array')
  return missing.length > 0 ? [] : (parseJson(sourceOf(text, node)) as unknown[])
}

export function propertyAt(text: string, keys: string[], name: string): unknown {
  const { node, missing } = descend(text, keys, 'object')
  const value = missing.length > 0 ? undefined : childNamed(text, node, name)
  return value && parseJson(sourceOf(text, value))
}

/** The empty container, if any, that an addition below these keys would fill. */
export function emptyContainerOn(text: string, keys: string[]): EmptyContainers {
  const root = rootOf(text)
  const paths = [[], ...keys.map((_, at) => keys.slice(0, at + 1))]
  return Object.fromEntries(
    paths.flatMap(path => {
      const node = findNodeAtLocation(root, path)
      return node?.children?.length === 0 ? [[path.join('/'), innerOf(text, node)]] : []
    }),
  )
}

export function withItem(text: string, keys: string[], item: unknown): string {
  const { node, missing } = descend(text, keys, 'array')
  const [name, ...below] = missing
  return append(text, node, name, name === undefined ? item : nested(below, [item]))
}

export function withProperty(text: string, keys: string[], name: string, value: unknown): string {
  const { node, missing } = descend(text, keys, 'object')
  const [first, ...below] = [...missing, name]
  return append(text, node, first, nested(below, value))
}

/** Takes out an item or property, and each container that this leaves empty, unless it was there before. */
export function without(text: string, path: JSONPath, emptyBefore: EmptyContainers = {}): string {
  const value = findNodeAtLocation(rootOf(text), path)
  const member = value?.parent?.type === 'property' ? value.parent : value
  if (!member?.parent) return text
  const rest = cut(text, member, member.parent)
  const above = path.slice(0, -1)
  const container = findNodeAtLocation(rootOf(rest), above)
  if (!container || innerOf(rest, container).trim() !== '') return rest
  const inner = emptyBefore[above.join('/')]
  if (inner === undefined && above.length > 0) return without(rest, above, emptyBefore)
  return rest.slice(0, container.offset + 1) + (inner?.trim() === '' ? inner : '') + rest.slice(endOf(container) - 1)
}

const endOf = (node: Node): number => node.offset + node.length
const sourceOf = (text: string, node: Node): string => text.slice(node.offset, endOf(node))
const innerOf = (text: string, node: Node): string => sourceOf(text, node).slice(1, -1)
const nested = (keys: string[], value: unknown): unknown => keys.reduceRight((inner, key) => ({ [key]: inner }), value)
const orEmptyObject = (text: string): string => (text.trim() === '' ? `{}${lineEndOf(text)}` : text)

function refusal(text: string, node: Node | undefined, fault: string): SettingsError {
  const line = text.slice(0, node?.offset ?? 0).split('\n').length
  return new SettingsError(`${fault} at line ${line}`, line)
}

function rootOf(text: string): Node {
  try {
    parseJson(orEmptyObject(text))
  } catch (error) {
    const { message } = error as Error
    throw new SettingsError(message, Number(/line (\d+)/.exec(message)?.[1] ?? 1))
  }
  const root = parseTree(orEmptyObject(text), [], { allowTrailingComma: true })
  if (root?.type !== 'object') throw refusal(text, root, 'not a JSON object')
  return root
}

function childNamed(text: string, parent: Node, key: string): Node | undefined {
  const [first, second] = parent.children?.filter(property => property.children?.[0]?.value === key) ?? []
  // Agents read the last of two equal keys, and the parser finds the first.
  if (second) throw refusal(text, second, `"${key}" is given a second time`)
  return first?.children?.[1]
}

/** The deepest container that exists along the keys, and the keys that are left. */
function descend(text: string, keys: string[], last: Container): { node: Node; missing: string[] } {
  let node = rootOf(text)
  for (const [at, key] of keys.entries()) {
    const child = childNamed(text, node, key)
    if (!child) return { node, missing: keys.slice(at) }
    const type = at === keys.length - 1 ? last : 'object'
    if (child.type !== type) throw refusal(text, child, `"${key}" is not an ${type}`)
    node = child
  }
  return { node, missing: [] }
}

/** At the end, since Codex knows the hooks that a user has trusted by their position. */
function append(given: string, container: Node, name: string | undefined, value: unknown): string {
  const text = orEmptyObject(given)
  const last = container.children?.at(-1)
  const inner = innerOf(text, container)
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const isCompact = last ? !/[\r\n]/.test(inner) : container.parent !== undefined && !/[\r\n]/.test(text.trim())
  const opening = text.slice(linesAround(text, { start: container.offset, end: container.offset }).start, container.offset)
  const lineStart = lineEndOf(text) + opening.slice(0, opening.length - opening.trimStart().length)
  const label = name === undefined ? '' : `${JSON.stringify(name)}:`
  const member = isCompact
    ? label + JSON.stringify(value)
    : `\n${label && `${label} `}${JSON.stringify(value, null, unit)}`.replaceAll('\n', lineStart + unit)

  // Behind any comments, so that they stay with what they describe.
  const at = container.offset + 1 + inner.trimEnd().length
  const closing = inner.trim() === '' ? (isCompact ? '' : lineStart) + text.slice(endOf(container) - 1) : text.slice(at)
  if (!last) return text.slice(0, at) + member + closing
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${member},${closing}`
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${member}${closing}`
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true)
  scanner.setPosition(endOf(node))
  scanner.scan()
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined
}

/** The member goes with the space before it and one comma. */
function cut(text: string, member: Node, container: Node): string {
  const siblings = container.children ?? []
  const previous = siblings[siblings.indexOf(member) - 1]
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous))
  const part = (start: number, end: number): string =>
    comma !== undefined && comma >= start && comma < end ? text.slice(start, comma) + text.slice(comma + 1, end) : text.slice(start, end)
  const start = text.slice(0, member.offset).trimEnd().length
  const [before, space, after] = [part(0, start), text.slice(start, member.offset), part(endOf(member), text.length)]
  // The line end stays where a comment before it would otherwise swallow what follows.
  const gap = text.slice(previous ? endOf(previous) : container.offset + 1, start)
  const endsComment = !stripComments(`${gap}]`).endsWith(']') && !/^[ \t]*[\r\n]/.test(after)
  return before + (endsComment ? space : '') + after
}
