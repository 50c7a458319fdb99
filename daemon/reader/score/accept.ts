import type { Assessed } from '../../audits/score/judgement.js'
import type { CheckedClaim } from '../../model/claim.js'
import type { MemoryFile } from '../../model/source.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { clip, oneLine } from '../../support/text.js'
import type { Workspace } from '../../verify/workspace.js'
import { idOf, readAnswer, type Receipt } from '../reply.js'
import { DIFF_ANSWER, USE_ANSWER } from './answer.js'
import { checkDiff } from './diff.js'
import { diffQuestionOf, useQuestionsOf } from './questions.js'
import { type ScoreReading, storeScoreReadings } from './store.js'

/** The repository's files, or the user's own. */
export interface Shelf {
  files: MemoryFile[]
  claims: CheckedClaim[]
  assessed: Map<string, Assessed[]>
  /** Where the answers on these files are kept. */
  stateDir: string
  workspace?: Workspace
}

const MAX_WHY = 300

/** Checks and stores the answers that are about these files, and hands back the others. */
export async function acceptScoreAnswers(raws: unknown[], shelf: Shelf, now: Date): Promise<Receipt & { others: unknown[] }> {
  const questions = new Map<string, { file: MemoryFile; line: number; isDiff: boolean }>(
    shelf.files.flatMap(file => [
      ...useQuestionsOf(file).map(({ id, line }) => [id, { file, line, isDiff: false }] as const),
      [diffQuestionOf(file).id, { file, line: 1, isDiff: true }] as const,
    ]),
  )
  const readings = new Map<string, ScoreReading>()
  const dropped: Receipt['dropped'] = []
  for (const raw of raws) {
    const id = idOf(raw) ?? ''
    const question = questions.get(id)
    if (!question) continue
    const { file, line, isDiff } = question
    const checked = readings.has(id) ? 'that was answered twice' : isDiff ? await diffIn(raw, file, shelf) : useIn(raw)
    if (typeof checked === 'string') dropped.push({ id, file: file.path, line, why: checked })
    else readings.set(id, { ...checked, why: clip(oneLine(withCredentialsMasked(checked.why)), MAX_WHY), readAt: now.toISOString() })
  }
  await storeScoreReadings(shelf.stateDir, [...readings.values()], new Set(questions.keys()), now)
  return { kept: [...readings.keys()], dropped, others: raws.filter(raw => !questions.has(idOf(raw) ?? '')) }
}

function useIn(raw: unknown): Omit<ScoreReading, 'readAt'> | string {
  const read = readAnswer(USE_ANSWER, raw)
  return 'dropped' in read ? read.dropped.why : { ...read.answer, edits: [] }
}

async function diffIn(
  raw: unknown,
  file: MemoryFile,
  { claims, assessed, workspace }: Shelf,
): Promise<Omit<ScoreReading, 'readAt'> | string> {
  const read = readAnswer(DIFF_ANSWER, raw)
  if ('dropped' in read) return read.dropped.why
  if (read.answer.verdict === 'keep') return { ...read.answer, edits: [] }
  const spare = assessed.get(file.path)?.filter(({ verdict }) => verdict === 'false' || verdict === 'useless') ?? []
  const edits = await checkDiff(read.answer.edits, { file, claims: claims.filter(claim => claim.file === file.path), spare, workspace })
  return typeof edits === 'string' ? edits : { ...read.answer, edits }
}
