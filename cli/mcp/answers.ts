import type { CallToolResult } from '@modelcontextprotocol/server'
import { clip } from '../../daemon/support/text.js'

/* Claude Code cuts a tool's output at 25,000 tokens. Paths and hashes can come to two characters a token. */
const MAX_PAGE_LENGTH = 30_000
const MAX_STRING_LENGTH = 3000

function toJson(value: unknown): string {
  return JSON.stringify(value, (_key, field: unknown) => (typeof field === 'string' ? clip(field, MAX_STRING_LENGTH) : field))
}

export function answer(value: unknown): CallToolResult {
  return { content: [{ type: 'text', text: toJson(value) }] }
}

/** The SDK makes the same of an error that a tool throws. */
export function refusal(text: string): CallToolResult {
  return { isError: true, content: [{ type: 'text', text: clip(text, MAX_PAGE_LENGTH) }] }
}

/** As many of `items`, which start at `offset` in a list of `total`, as fit in one answer. */
export function page<Item>(items: Item[], offset: number, total: number): { total: number; items: Item[]; next_offset?: number } {
  let length = 0
  const overflow = items.findIndex(item => (length += toJson(item).length) > MAX_PAGE_LENGTH)
  const count = overflow < 0 ? items.length : Math.max(1, overflow)
  return { total, items: items.slice(0, count), next_offset: offset + count < total ? offset + count : undefined }
}
