import type { Evidence } from './claim.js'

export function direct(text: string): Evidence {
  return { text, direct: true }
}

export function inferred(text: string): Evidence {
  return { text, direct: false }
}
