import type { Quote } from '../../../model/finding.js'
import { cached } from '../../../support/collections.js'
import { digest } from '../../../support/hash.js'
import { type Instructions, linesOpposing } from '../comparison.js'
import { findCredential } from '../credentials.js'
import { isEmpty } from '../targets/index.js'
import type { Candidate, Memory } from '../types.js'

const digests = new WeakMap<Instructions, string>()

export function keyOf({ file }: Memory): string {
  return digest(file.path, file.document.text)
}

/** Changes with the memory, and with each file that it is compared with. */
export function questionId(candidate: Candidate): string {
  const files = comparedFiles(candidate).map(file => cached(digests, file, () => digest(file.path, file.document.text)))
  return `m-${digest(keyOf(candidate.memory), ...files).slice(0, 10)}`
}

/** Masking knows only issued keys, so a memory with what merely looks like a password is not sent at all. It is held back anyway. */
export function mayBeAsked({ memory }: Candidate): boolean {
  return !isEmpty(memory) && findCredential(memory.file.document.text) === undefined
}

/** All that an answer may quote. */
export function comparedFiles({ instructions, skills }: Candidate): Instructions[] {
  return [...instructions, ...skills.map(({ file }) => file)]
}

export function guessedOpposites({ memory, instructions }: Candidate): Quote[] {
  return linesOpposing([memory.summary, ...memory.rules], instructions)
}
