import type { Fix } from '../model/finding.js'
import { MemdError } from '../support/errors.js'
import { absolutePath, readLines } from './lines.js'
import type { Queue, QueueEntry } from './queue.js'

/** The fix that puts the user's own text in place of the finding's line, which must still read `was`. */
export function rewording({ home }: Queue, { finding }: QueueEntry, was: string | undefined, text: string): Fix {
  if (was === undefined) throw new MemdError(`${finding.file}:${finding.line} is no line that can be reworded`)
  if (/[\r\n]/.test(text)) throw new MemdError('the new wording must be one line')
  const start = readLines(finding.file, home)
    .slice(0, finding.line - 1)
    .reduce((offset, line) => offset + line.length, 0)
  const operation = { kind: 'replace', file: absolutePath(finding.file, home), start, expected: was, text, before: '', after: '' } as const
  return { title: 'your own wording', proven: false, operations: [operation] }
}
