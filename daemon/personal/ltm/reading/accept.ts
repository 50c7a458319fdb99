import { checkProof, isEmptyProof, type ProofReach, NO_PROOF } from '../../../reader/proof/check.js'
import type { OfferedProof } from '../../../reader/proof/offered.js'
import type { Proof } from '../../../reader/proof/types.js'
import { readAnswer, type Receipt } from '../../../reader/reply.js'
import { cached, unique } from '../../../support/collections.js'
import { clip } from '../../../support/text.js'
import type { Workspace } from '../../../verify/workspace.js'
import { checkAnswers, plainReason, type Question } from '../../shared/answers.js'
import { isAboutCode } from '../check.js'
import { entriesOf } from '../entries.js'
import { filesOf } from '../files.js'
import type { Entry, LtmRequest } from '../types.js'
import { CODE_ANSWER, DIRECTED_ANSWER, OBJECTIONS, PAIR_ANSWER } from './answer.js'
import { correctionFault, correctionIn } from './correction.js'
import { comparisonId, distinctEntries, keyOf, readingId } from './ids.js'
import { type Meeting, meetingsOf } from './sets.js'
import { readIn } from './standing.js'
import { type Comparison, type Reading, storeAnswers } from './store.js'

type ReachOf = (workspace: Workspace) => Promise<ProofReach>

/** Nothing in an answer is believed until it is checked against the files as they are now. It stores what holds, and changes no file. */
export async function acceptLtmAnswers(raws: unknown[], request: LtmRequest, reachOf: ReachOf): Promise<Receipt> {
  const { context, workspaces, paths, now } = request
  const entries = distinctEntries(filesOf(request, []).flatMap(file => entriesOf(file, [])))
  const meetings = context === undefined ? meetingsOf(entries) : []
  const reaches = new Map<Workspace, Promise<ProofReach>>()
  const reachOnce: ReachOf = workspace => cached(reaches, workspace, () => reachOf(workspace))

  const questions = new Map<string, Question<Reading | Comparison>>()
  const ask = (id: string, entry: Entry, check: Question<Reading | Comparison>['check']): void =>
    void questions.set(id, { file: entry.file.path, line: entry.line, check })
  for (const entry of entries.filter(one => context !== undefined || isAboutCode(one, workspaces)))
    ask(readingId(entry, context), entry, raw => checkReading(raw, entry, request, reachOnce))
  for (const { own, set } of meetings)
    for (const entry of own.entries)
      ask(comparisonId(entry, set.id), entry, raw => Promise.resolve(checkComparison(raw, entry, { own, set }, now)))

  const cause = context === undefined ? 'an entry has changed since its task was made' : 'its entry or your statement has changed since'
  const { receipt, kept } = await checkAnswers(raws, questions, `no question has that id now; ${cause}`)
  const sets = Object.fromEntries(meetings.map(({ set }) => [set.id, set.entries.map(keyOf)]))
  const added = { readings: kept.filter(one => 'proof' in one), comparisons: kept.filter(one => 'set' in one), sets }
  await storeAnswers(paths, added, entries, now)
  return receipt
}

async function checkReading(raw: unknown, entry: Entry, request: LtmRequest, reachOf: ReachOf): Promise<Reading | string> {
  const { context, workspaces, now } = request
  const read = context === undefined ? readAnswer(CODE_ANSWER, raw) : readAnswer(DIRECTED_ANSWER, raw)
  if ('dropped' in read) return read.dropped.why
  const { answer } = read
  const { id, verdict } = answer
  const reading = { id, file: entry.file.path, entry: keyOf(entry), verdict, why: plainReason(answer.why), readAt: now.toISOString() }
  const isObjection = OBJECTIONS.some(one => one === verdict)
  if (!isObjection && verdict !== 'true') return { ...reading, proof: NO_PROOF }
  if (isObjection && reading.why === '') return `it says "${verdict}" and not why`

  const proof = await proofOf(answer, entry, readIn(entry, workspaces), reachOf)
  if (typeof proof === 'string') return proof
  // In a directed audit the user's own statement is the evidence.
  if (context === undefined && isEmptyProof(proof)) return `it says "${verdict}" and gives no proof`
  const rewrite = isObjection ? correctionIn(answer.rewrite, entry) : undefined
  const fault = rewrite === undefined ? undefined : await correctionFault(entry, rewrite, workspaces)
  return fault ?? { ...reading, proof, rewrite }
}

async function proofOf(offered: OfferedProof, entry: Entry, workspace: Workspace | undefined, reachOf: ReachOf): Promise<Proof | string> {
  if (offered.quotes.length + offered.absent.length + offered.present.length === 0) return NO_PROOF
  return workspace ? checkProof(offered, entry.text, await reachOf(workspace)) : "it gives proof, but the entry's repository was not found"
}

function checkComparison(raw: unknown, entry: Entry, { own, set }: Meeting, now: Date): Comparison | string {
  const read = readAnswer(PAIR_ANSWER, raw)
  if ('dropped' in read) return read.dropped.why
  const { id, verdict, why } = read.answer
  const shown = new Map([...own.entries, ...set.entries].map(one => [comparisonId(one, set.id), keyOf(one)]))
  const named = verdict === 'distinct' ? [] : unique(read.answer.others).filter(other => other !== id)
  if (verdict !== 'distinct' && named.length === 0) return `it says "${verdict}" and names no other entry`
  const stranger = named.find(other => !shown.has(other))
  if (stranger !== undefined) return `it names ${clip(stranger, 40)}, which is no entry of its task`
  const others = named.flatMap(other => shown.get(other) ?? [])
  return { id, file: entry.file.path, entry: keyOf(entry), verdict, why: plainReason(why), others, set: set.id, readAt: now.toISOString() }
}
