import type { Evidence, Outcome } from '../model/claim.js'

export function direct(text: string): Evidence {
  return { text, direct: true }
}

export function inferred(text: string): Evidence {
  return { text, direct: false }
}

export function confirmed(text: string, targets?: string[]): Outcome {
  return { verdict: 'CONFIRMED', evidence: [direct(text)], targets }
}

export function unverifiable(reason: string): Outcome {
  return { verdict: 'UNVERIFIABLE', evidence: [inferred(reason)] }
}

export function stale(...evidence: Evidence[]): Outcome {
  return { verdict: 'STALE', evidence }
}

export function contradicted(...evidence: Evidence[]): Outcome {
  return { verdict: 'CONTRADICTED', evidence }
}
