import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { answersTo } from '../daemon/api/candidates/batch.js'
import { type CandidateReport, candidateScoreOf } from '../daemon/api/candidates/report.js'
import { CandidateScorer } from '../daemon/api/candidates/scorer.js'
import { NoTarget } from '../daemon/api/candidates/target.js'
import { readOnlyHost } from '../daemon/api/read-only-host.js'
import { decodeText } from '../daemon/support/encoding.js'
import { errorCode, MemdError, messageOf } from '../daemon/support/errors.js'
import { MAX_FILE_BYTES } from '../daemon/support/text.js'
import type { Context, Options, Run } from './command.js'
import { asksForReader } from './consult.js'
import { holdTo, minimumOf } from './fail-under.js'
import { withProgress } from './render/progress.js'
import { renderCandidate, renderThreshold } from './render/score.js'
import { print, printJson } from './render/terminal.js'

/** The forms of `memd score` that take text. They run in this process, since asking the daemon would write to its state. */
export const scoreCandidates: Run = async (context, [file], options) => {
  assertUsage(file, options)
  const minimum = minimumOf(options)
  if (options.batch || file === undefined) {
    await scoreBatch(context)
    return 0
  }
  const text = await readCandidate(context, file)
  const report = await withProgress('Scoring', scoreOne(context, file, text, options.as as string | undefined))
  const { kind, awards, antiPatterns, topIssue, lines, lineCap } = report.file
  const failUnder = minimum === undefined ? undefined : holdTo(minimum, [report.file])
  if (options.format === 'json') printJson({ ...candidateScoreOf(report), kind, awards, antiPatterns, topIssue, lines, lineCap, failUnder })
  else print(...renderCandidate(report, Boolean(options.full)), ...(failUnder ? renderThreshold(failUnder) : []))
  return failUnder?.failed.length ? 1 : 0
}

function assertUsage(file: string | undefined, options: Options): void {
  if (asksForReader(options))
    throw new MemdError('a reader cannot judge a candidate; write the text in a linked worktree and run memd score --review there')
  if (!options.batch && file === undefined) throw new MemdError('--as needs a candidate; give a file, or - for standard input')
  if (!options.batch) return
  if (file !== undefined && file !== '-') throw new MemdError(`--batch reads standard input; run memd score --batch < ${file}`)
  if (options.as !== undefined) throw new MemdError('--as and --batch do not go together; give each line a "path"')
  if (options.full) throw new MemdError('--full and --batch do not go together; give one')
}

async function scoreBatch({ paths, cwd }: Context): Promise<void> {
  const scorer = await CandidateScorer.open(await readOnlyHost(paths).workspace(cwd))
  for await (const answer of answersTo(process.stdin, scorer)) {
    // Only ASCII, since some readers also end a line at U+2028, or decode by their locale.
    const line = JSON.stringify(answer).replace(/[^ -~]/g, char => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)
    if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain')
  }
}

async function scoreOne({ paths, cwd }: Context, file: string, text: string, as: string | undefined): Promise<CandidateReport> {
  const scorer = await CandidateScorer.open(await readOnlyHost(paths).workspace(cwd))
  if (as !== undefined || file === '-') return scorer.score({ text, path: as })
  // A draft under another name, in the repository or outside it, is meant for the root's memory file.
  return scorer.score({ text, path: path.resolve(cwd, file) }).catch((error: unknown) => {
    if (error instanceof NoTarget) return scorer.score({ text })
    throw error
  })
}

async function readCandidate({ cwd }: Context, file: string): Promise<string> {
  try {
    const chunks: Buffer[] = []
    let size = 0
    for await (const chunk of (file === '-' ? process.stdin : fs.createReadStream(path.resolve(cwd, file))) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > MAX_FILE_BYTES) throw new Error('it is larger than 2 MB')
      chunks.push(chunk)
    }
    return decodeText(Buffer.concat(chunks))
  } catch (error) {
    const cause = { ENOENT: 'it does not exist', EISDIR: 'it is a folder' }[errorCode(error) ?? ''] ?? messageOf(error)
    throw new MemdError(`${file === '-' ? 'standard input' : file} cannot be scored: ${cause}; give a text file, or - for standard input`)
  }
}
