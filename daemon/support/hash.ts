import { createHash } from 'node:crypto'

export function digest(...parts: (string | number | Uint8Array)[]): string {
  const hash = createHash('sha1')
  for (const part of parts) hash.update(typeof part === 'number' ? String(part) : part).update('\0')
  return hash.digest('hex').slice(0, 16)
}

/** An id such as `c-4f2a9e1b`. */
export function shortId(prefix: string, ...parts: (string | number)[]): string {
  return `${prefix}-${digest(...parts).slice(0, 8)}`
}
