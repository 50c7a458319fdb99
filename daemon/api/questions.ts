import path from 'node:path'
import { reportedName } from '../reader/proposal/quotes.js'
import { changedProse } from '../reader/reread/changed-prose.js'
import { type CodeChange, excerptOf } from '../reader/reread/code-change.js'
import { readStatements, standingAmong } from '../reader/statements/standing.js'
import type { Evidence } from '../model/claim.js'
import type { Document } from '../model/document.js'
import type { Finding } from '../model/finding.js'
import { queueOf, userQueue } from '../queue/queue.js'
import { isRecord } from '../support/collections.js'
import { MemdError } from '../support/errors.js'
import { findByPrefix } from '../support/ids.js'
import { readStore, type StoreFormat, updateStore } from '../support/store.js'
import { clip } from '../support/text.js'
import type { Workspace } from '../verify/workspace.js'
import { judgmentsOf } from './audit.js'
import type { Host } from './host.js'
import { runLtm } from './personal-audits.js'
import { reachOf } from './proposals.js'
import { pendingIn } from './queue.js'

/** Something that memd has found but only a reader can settle. */
export interface Question {
  id: string
  /** The audit and its rule, such as `placement/A`, or `changed-code`. */
  kind: string
  file: string
  line: number
  /** The memory file's text from that line to the end of its paragraph, item or row. */
  text: string
  question: string
  evidence: Evidence[]
  /** The titles of the fixes that the audit has ready. */
  offers?: string[]
  /** How the code differs from what it was when the text was written. */
  changes?: { file: string; diff: string }[]
}

export interface QuestionParams {
  cwd: string
  /** Only those in this memory file. */
  file?: string
  /** Adds the density audit's. */
  density?: boolean
  offset: number
  limit: number
}

interface Open extends Omit<Question, 'changes'> {
  fingerprint: string
  changes?: CodeChange[]
}

/** The fingerprint that each question had when an agent closed it, by its id. */
const FORMAT: StoreFormat<{ closed: Record<string, string> }> = {
  version: 1,
  empty: () => ({ closed: {} }),
  isValid: ({ closed }) => isRecord(closed),
}
const MAX_TEXT = 1500

const closedFile = (workspace: Workspace): string => path.join(workspace.sharedStateDir, 'closed-questions.json')

/** The audits' questions, then prose whose code has changed. It queues nothing. */
export async function openQuestions(
  host: Host,
  { cwd, offset, limit, ...filter }: QuestionParams,
): Promise<{ total: number; questions: Question[] }> {
  const open = await questionsIn(host, await host.workspace(cwd), filter)
  const questions = open.slice(offset, offset + limit).map(({ id, kind, file, line, text, question, evidence, offers, changes }) => ({
    id,
    kind,
    file,
    line,
    text,
    question,
    evidence,
    offers,
    changes: changes?.map(change => ({ file: change.path, diff: excerptOf(change) })),
  }))
  return { total: open.length, questions }
}

/** Keeps agents from being asked again until the text or its evidence changes. It is no dismissal: every report stays as it was. */
export async function closeQuestion(host: Host, { cwd, id }: { cwd: string; id: string }): Promise<{ closed: string }> {
  const workspace = await host.workspace(cwd)
  const question = findByPrefix(await questionsIn(host, workspace, { density: true }), id, one => [one.id])
  if (!question) throw new MemdError(`no open question has the id ${id}`)
  await updateStore(closedFile(workspace), FORMAT, ({ closed }) => ({ closed: { ...closed, [question.id]: question.fingerprint } }))
  return { closed: question.id }
}

async function questionsIn(host: Host, workspace: Workspace, { file, density }: Pick<QuestionParams, 'file' | 'density'>): Promise<Open[]> {
  const reach = await reachOf(workspace)
  const documents = new Map(reach.memory.map(one => [one.path, one.document]))
  const only = file === undefined ? undefined : await reportedName(file, reach)
  if (only !== undefined && !documents.has(only)) throw new MemdError(`${file} is not a memory file of this repository`)

  const longTerm = (await runLtm(host, { roots: [workspace.root] })).items.map(item => item.finding).filter(finding => finding.judgment)
  const verification = await workspace.verify()
  const read = standingAmong(await readStatements(workspace, verification, reach.snapshot)).filter(
    ({ reading }) => reading.verdict !== 'unknown',
  )
  const readClaims = new Set(read.flatMap(one => one.claims))
  const prose = await changedProse({ ...verification, claims: verification.claims.filter(claim => !readClaims.has(claim)) }, reach.snapshot)
  const found = [
    ...[...(await judgmentsOf(workspace, density)), ...longTerm].map(fromAudit),
    ...prose.map(one => ({
      ...one,
      kind: 'changed-code',
      question: 'The code has changed since this was written. Does it still describe that code?',
    })),
  ]

  const { closed } = readStore(closedFile(workspace), FORMAT)
  const queues = [queueOf(workspace), userQueue(host.paths)]
  const proposals = pendingIn(workspace)
    .map(({ entry }) => entry.finding)
    .filter(finding => finding.origin === 'agent')
  return found.flatMap(one => {
    const document = documents.get(one.file)
    if (!document || (only ?? one.file) !== one.file || closed[one.id] === one.fingerprint || queues.some(queue => queue.isDismissed(one)))
      return []
    const lastLine = lastLineOf(one.line, document)
    if (proposals.some(({ file: other, line }) => other === one.file && one.line <= line && line <= lastLine)) return []
    return [{ ...one, text: clip(document.text.slice(document.lineSpan(one.line).start, document.lineSpan(lastLine).end), MAX_TEXT) }]
  })
}

function fromAudit({ id, fingerprint, origin, rule, file, line, reason, evidence, fixes }: Finding): Omit<Open, 'text'> {
  return { id, fingerprint, kind: `${origin}/${rule}`, file, line, question: reason, evidence, offers: fixes.map(fix => fix.title) }
}

/** A question at a heading is about the text beneath it. */
function lastLineOf(line: number, { blocks }: Document): number {
  const block = blocks.find(one => one.line <= line && line <= one.endLine)
  return (block?.kind === 'heading' ? block.section.blocks.at(-1) : block)?.endLine ?? line
}
