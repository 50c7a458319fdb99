import type { MemoryFile } from '../../model/source.js'
import type { Verification } from '../../model/verification.js'
import { groupBy } from '../../support/collections.js'
import { credentialsIn } from '../../support/credentials.js'
import { clip, lineEndOf, oneLine } from '../../support/text.js'
import { SAFETY } from '../../verify/candidates.js'
import type { Workspace } from '../../verify/workspace.js'
import { checkProof, isEmptyProof, type ProofReach, NO_PROOF } from '../proof/check.js'
import { checkNewText } from '../proposal/review.js'
import { editFault } from '../proposal/rewrite.js'
import { readAnswer, type Receipt } from '../reply.js'
import { ANSWER, type Answer } from './answer.js'
import { type Identified, identifiedStatements, plainText, sectionSize } from './identify.js'
import { editsOf, type FollowUp, joined } from './rewrite.js'
import { claimsOver, doubtsAmong } from './standing.js'
import { isObjection, type Reading, storeReadings } from './store.js'

interface Subject {
  file: MemoryFile
  statement: Identified
}

const MAX_WHY = 500
/** A person has to read each proposal through. */
const MOST_ADDED = 4000
const MOST_FOLLOW_UPS = 10

/** Nothing in an answer is believed until it is checked against the files as they are now. It stores what holds, and changes no file. */
export async function acceptAnswers(
  raws: unknown[],
  verification: Verification,
  workspace: Workspace,
  reach: ProofReach,
): Promise<Receipt> {
  const subjects = new Map(
    verification.files.flatMap(file =>
      identifiedStatements(file.path, file.document).map(statement => [statement.id, { file, statement }] as const),
    ),
  )
  const claimsByFile = groupBy(verification.claims, claim => claim.file)
  const readings = new Map<string, Reading>()
  const dropped: Receipt['dropped'] = []
  for (const raw of raws) {
    const read = readAnswer(ANSWER, raw)
    const id = 'answer' in read ? read.answer.id : read.dropped.id
    const subject = subjects.get(id ?? '')
    const drop = (why: string): void => void dropped.push({ id, file: subject?.file.path, line: subject?.statement.line, why })
    if ('dropped' in read) drop(read.dropped.why)
    else if (!subject) drop('no statement has that id now; its text has changed since the task was made')
    else if (readings.has(read.answer.id)) drop('that statement was answered twice')
    else {
      const checked = await check(read.answer, subject, workspace, reach)
      const doubts = doubtsAmong(claimsOver(subject.statement, claimsByFile.get(subject.file.path) ?? []))
      if (typeof checked === 'string') drop(checked)
      else
        readings.set(read.answer.id, {
          ...checked,
          sectionSize: findsGap(checked, subject) ? sectionSize(subject.statement, subject.file.document) : undefined,
          doubts,
          readAt: workspace.now().toISOString(),
        })
    }
  }
  await storeReadings(workspace, [...readings.values()], new Set(subjects.keys()))
  return { kept: [...readings.keys()], dropped }
}

async function check(
  answer: Answer,
  subject: Subject,
  workspace: Workspace,
  reach: ProofReach,
): Promise<Omit<Reading, 'doubts' | 'readAt'> | string> {
  const { id, verdict } = answer
  const { file, statement } = subject
  const reading = { id, file: file.path, verdict, why: clip(oneLine(answer.why), MAX_WHY) }
  if (verdict === 'opinion' || verdict === 'unknown') return { ...reading, proof: NO_PROOF }

  const proof = await checkProof(answer, statement.text, reach)
  if (typeof proof === 'string') return proof
  if (isEmptyProof(proof)) return `it says "${verdict}" and gives no proof`
  // The reader saw the credential masked, so its text would write the mask in its place.
  if (!isObjection(answer) || answer.rewrite === null || credentialsIn(statement.text).length > 0) return { ...reading, proof }
  const rewrite = answer.rewrite.trim() === '' ? '' : answer.rewrite
  // A line about safety is never offered for deletion, but the user should still hear that it is wrong.
  const removed = [{ text: statement.text, rewrite }, ...answer.also].filter(edit => edit.rewrite.trim() === '')
  if (removed.some(({ text }) => SAFETY.test(text))) return { ...reading, proof }
  const also = answer.also.length > 0 ? answer.also : undefined
  return (await rewriteFault(rewrite, answer.also, subject, workspace)) ?? { ...reading, proof, rewrite, also }
}

/** Mending it may leave the statement itself as it is. */
function findsGap({ verdict, rewrite = '' }: Pick<Reading, 'verdict' | 'rewrite'>, { statement }: Subject): boolean {
  return verdict === 'incomplete' || plainText(rewrite).includes(plainText(statement.text))
}

async function rewriteFault(
  rewrite: string,
  also: FollowUp[],
  { file, statement }: Subject,
  workspace: Workspace,
): Promise<string | undefined> {
  const source = file.document.text
  const edits = also.length <= MOST_FOLLOW_UPS ? editsOf(file.document, statement, rewrite, also) : undefined
  if (!edits) return `"also" must name at most ${MOST_FOLLOW_UPS} pieces of text that stand near the statement, and do not overlap`
  const whole = joined(source, edits)
  if (whole.text.length > whole.end - whole.start + MOST_ADDED) return `its rewrite adds more than ${MOST_ADDED} characters`
  if (plainText(source.slice(whole.start, whole.end)) === plainText(whole.text)) return 'its rewrite changes nothing'
  for (const { start, end, text } of edits) {
    const old = source.slice(start, end)
    if (credentialsIn(`${old}\n${text}`).length > 0) return 'its rewrite touches a credential'
    const fault = editFault(old, text.replaceAll(lineEndOf(source), '\n'))
    if (fault !== undefined) return fault
  }
  return (await checkNewText(file, whole, workspace)).faults[0]
}
