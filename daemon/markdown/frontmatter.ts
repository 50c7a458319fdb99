import { parse } from 'yaml'
import type { Frontmatter } from '../model/document.js'
import { isRecord } from '../support/collections.js'
import { messageOf } from '../support/errors.js'

const OPENING = /^---[ \t]*(?:\r\n|\r|\n)/
const KEY_LINE = /^([\w-]+):(?:[ \t]+(.*))?$/
const MAX_LENGTH = 64 * 1024

export function readFrontmatter(text: string): Frontmatter | undefined {
  const opening = OPENING.exec(text)?.[0]
  if (!opening) return undefined
  const rest = text.slice(opening.length, MAX_LENGTH)
  const closing = /^(?:---|\.\.\.)[ \t]*$/m.exec(rest)
  const lines = rest
    .slice(0, closing?.index)
    .split(/\r\n|\r|\n/)
    .map(line => line.trimEnd())
  const hasKeys = KEY_LINE.test(lines.find(line => line && !line.startsWith('#')) ?? '')
  if (!closing) return hasKeys ? { start: 0, end: opening.trimEnd().length, data: {}, error: 'the closing --- is missing' } : undefined
  // Two horizontal rules with prose between them.
  if (!hasKeys && lines.some(Boolean) && !lines.some(line => KEY_LINE.test(line))) return undefined

  const span = { start: 0, end: opening.length + closing.index + closing[0].length }
  try {
    const data: unknown = parse(lines.join('\n'), { logLevel: 'error', uniqueKeys: false })
    return { ...span, data: isRecord(data) ? data : {} }
  } catch (error) {
    const broken = lines.findIndex(line => !isLooseYaml(line))
    const fault = broken < 0 ? {} : { error: messageOf(error).replace(/ at line.*/, ''), errorLine: broken + 2 }
    return { ...span, data: plainValues(lines), isLoose: true, ...fault }
  }
}

/** Agents accept what YAML does not: `globs: *.ts,*.tsx`, or a colon inside an unquoted description. */
function isLooseYaml(line: string): boolean {
  const entry = KEY_LINE.exec(line)
  if (!entry) return /^(?:$|\s|#|- )/.test(line)
  const value = entry[2] ?? ''
  const closer = { '[': ']', '{': '}', '"': '"', "'": "'" }[value.charAt(0)]
  return closer === undefined || value.includes(closer, 1)
}

function plainValues(lines: string[]): Record<string, unknown> {
  const values = new Map<string, unknown>()
  let list: unknown[] = []
  for (const line of lines) {
    const [, key, value] = KEY_LINE.exec(line) ?? []
    const item = /^\s*- (.+)/.exec(line)?.[1]
    if (key) list = []
    if (key) values.set(key, value ? scalar(value) : list)
    else if (item) list.push(scalar(item))
  }
  return Object.fromEntries(values)
}

function scalar(value: string): unknown {
  if (value === 'true' || value === 'false') return value === 'true'
  return value.replace(/^(["'])(.*)\1$/, '$2')
}
