import { isRuleOn } from '../../../../config/defaults.js'
import type { Paths } from '../../../../config/paths.js'
import { readAnswer, type Receipt } from '../../../reader/reply.js'
import { checkAnswers, plainReason, type Question } from '../../shared/answers.js'
import { chosenFit } from '../targets/index.js'
import type { Candidate, TargetId } from '../types.js'
import { ANSWER } from './answer.js'
import { comparedFiles, guessedOpposites, keyOf, mayBeAsked, questionId } from './question.js'
import { quoteFault } from './quotes.js'
import { type Reading, storeReadings } from './store.js'

const MOST_QUOTES = 20
const LAPSED = 'no memory has that id now; it, an instruction file or a skill has changed since its task was made'

/** Stores the answers that hold for the files as they are now, and changes no file. */
export async function acceptPromoteAnswers(raws: unknown[], candidates: Candidate[], paths: Paths, now: Date): Promise<Receipt> {
  const questionOn = (candidate: Candidate): [string, Question<Reading>] => [
    questionId(candidate),
    { file: candidate.memory.file.path, line: 1, check: raw => Promise.resolve(check(raw, candidate, now)) },
  ]
  const { receipt, kept } = await checkAnswers(raws, new Map(candidates.filter(mayBeAsked).map(questionOn)), LAPSED)
  await storeReadings(paths, kept, new Set(candidates.map(({ memory }) => keyOf(memory))), now)
  return receipt
}

function check(raw: unknown, candidate: Candidate, now: Date): Reading | string {
  const read = readAnswer(ANSWER, raw)
  if ('dropped' in read) return read.dropped.why
  const { id, verdict: target, why, said, opposed } = read.answer
  if (said.length + opposed.length > MOST_QUOTES) return `it has more than ${MOST_QUOTES} quotes`
  const fault = [...said, ...opposed].map(quote => quoteFault(quote, comparedFiles(candidate))).find(Boolean)
  if (fault !== undefined) return fault
  if (!chosenFit(target, candidate, said)) return obstacleTo(target, candidate)
  const guessed = guessedOpposites(candidate).map(({ text }) => text)
  return { id, memory: keyOf(candidate.memory), target, why: plainReason(why), said, opposed, guessed, readAt: now.toISOString() }
}

function obstacleTo(target: TargetId, { config }: Candidate): string {
  if (!isRuleOn(config, `promote/${target}`)) return `your config switches promote/${target} off`
  return target === 'existing-skill' ? 'it says that a skill has it, and quotes none' : `memd can build no ${target} from the memory's text`
}
