import { isRecord } from '../../support/collections.js'
import { MemdError, messageOf } from '../../support/errors.js'
import { linesOf } from '../../support/lines.js'
import { MAX_FILE_BYTES } from '../../support/text.js'
import type { CandidateScore } from '../library/types.js'
import { candidateScoreOf } from './report.js'
import type { Candidate, CandidateScorer } from './scorer.js'

export type BatchAnswer = { id: unknown } & (CandidateScore | { error: string })

/** JSON may spend six characters on one byte of text. */
const MAX_LINE_LENGTH = 7 * MAX_FILE_BYTES
/** Of a line that is no JSON, or too long to keep, only the start is searched for an id. */
const LEADING_ID = /^\s*\{\s*"id"\s*:\s*("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4}){0,1000}"|-?(?:0|[1-9]\d{0,15}))\s*,/u

/** One answer for each line that is not blank. A line is read only when the answer before it has been taken. */
export async function* answersTo(input: AsyncIterable<Uint8Array>, scorer: CandidateScorer): AsyncGenerator<BatchAnswer> {
  for await (const { text, isCut } of linesOf(input, MAX_LINE_LENGTH)) {
    if (text.trim() === '') continue
    let id: unknown = JSON.parse(LEADING_ID.exec(text)?.[1] ?? 'null')
    let answer: CandidateScore | { error: string }
    try {
      if (isCut) throw new MemdError('the text is larger than 2 MB')
      const request = objectIn(text)
      id = request.id ?? null
      answer = candidateScoreOf(await scorer.score(candidateOf(request)))
    } catch (error) {
      answer = { error: messageOf(error) }
    }
    yield { id, ...answer }
  }
}

/** Checks what a caller without types may have sent. */
export function candidateOf({ text, path }: { text?: unknown; path?: unknown }): Candidate {
  if (typeof text !== 'string') throw new MemdError('"text" is missing, or is not a string')
  if (typeof (path ?? '') !== 'string') throw new MemdError('"path" is not a string')
  return { text, path: (path as string | null) ?? undefined }
}

function objectIn(line: string): Record<string, unknown> {
  let value: unknown
  try {
    // Files that were joined each bring a byte-order mark, which `trim` takes off.
    value = JSON.parse(line.trim())
  } catch {
    throw new MemdError('the line is not JSON; write one object to a line, as {"id": "a", "path": "CLAUDE.md", "text": "..."}')
  }
  if (!isRecord(value)) throw new MemdError('the line is not a JSON object; write it as {"id": "a", "path": "CLAUDE.md", "text": "..."}')
  return value
}
