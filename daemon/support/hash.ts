import { createHash, hash as hashOnce } from 'node:crypto'

export function digest(...parts: (string | number | Uint8Array)[]): string {
  // The same bytes in one call, which is several times quicker for short text.
  if (parts.length > 0 && parts.every(part => typeof part !== 'object')) return hashOnce('sha1', `${parts.join('\0')}\0`).slice(0, 16)
  const hash = createHash('sha1')
  for (const part of parts) hash.update(typeof part === 'number' ? String(part) : part).update('\0')
  return hash.digest('hex').slice(0, 16)
}

/** An id such as `c-4f2a9e1b`. */
export function shortId(prefix: string, ...parts: (string | number)[]): string {
  return `${prefix}-${digest(...parts).slice(0, 8)}`
}

export const FACTS_PREFIX = '2:'

/** What a dismissal lasts for. Give it facts, and never the text of a message, which a later release may reword. */
export function factsFingerprint(...facts: (string | number)[]): string {
  return FACTS_PREFIX + digest(...facts)
}
