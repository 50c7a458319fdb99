import { auditedOf } from '../../audits/placement/index.js'
import type { Flaw, Judgement } from '../../audits/placement/judgement.js'
import { overlaps } from '../../support/edits.js'
import type { Site } from '../../audits/placement/site.js'
import type { Audited } from '../../audits/placement/types.js'
import type { MemoryFile } from '../../model/source.js'
import { cached, unique } from '../../support/collections.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { resolveFrom } from '../../support/repo-path.js'
import { clip, oneLine } from '../../support/text.js'
import type { Workspace } from '../../verify/workspace.js'
import { checkProof, isEmptyProof, type ProofReach } from '../proof/check.js'
import { checkNewText } from '../proposal/review.js'
import { idOf, readAnswer, type Receipt } from '../reply.js'
import { type Answer, ANSWERS } from './answer.js'
import { locate, marksOf, sourcesFor, targetFault } from './locate.js'
import { type Passage, passagesOf } from './passages.js'
import { lossFault, textFault, touchesCredential } from './rewrite.js'
import { type PassageReading, type StoredFlaw, storePassages } from './store.js'

interface Subject {
  passage: Passage
  audited: Audited
  workspace: Workspace
  reach: ProofReach
}

interface Checked {
  stored: StoredFlaw
  judgement: Judgement
}

const MAX_WHY = 300
const MOST_ADDED = 1000
/** Fewer words than this are found in many a sentence, and show nothing. */
const LEAST_QUOTED_WORDS = 3
const MAY_REWRITE: Flaw[] = ['depends', 'changed', 'wordy', 'repeated', 'needless']
const MAY_GROW: Flaw[] = ['depends', 'changed']

/** Checks answers against the files as they are now. It stores what holds, and changes no file. */
export async function acceptPassages(raws: unknown[], site: Site, workspace: Workspace, reach: ProofReach): Promise<Receipt> {
  const passages = new Map(site.files.flatMap(file => passagesOf(file, site).map(passage => [passage.id, { file, passage }] as const)))
  const audits = new Map<MemoryFile, Audited>()
  const readings = new Map<string, PassageReading>()
  const accepted: Judgement[] = []
  const receipt: Receipt = { kept: [], dropped: [] }
  for (const raw of raws) {
    const id = idOf(raw)
    const known = passages.get(id ?? '')
    if (!known) {
      receipt.dropped.push({ id, why: 'no section has that id now; its text has changed since the task was made' })
      continue
    }
    const { file, passage } = known
    const read = readAnswer(ANSWERS[passage.aspect], raw)
    const subject = { passage, audited: cached(audits, file, () => auditedOf(file, site)), workspace, reach }
    const checked = 'dropped' in read ? read.dropped.why : await check(read.answer, subject, accepted)
    if (typeof checked === 'string') {
      receipt.dropped.push({ id, file: file.path, line: passage.line, why: checked })
      continue
    }
    const { aspect, section } = passage
    const readAt = workspace.now().toISOString()
    const reading = cached(readings, passage.id, () => ({
      id: passage.id,
      file: file.path,
      aspect,
      title: section.title,
      flaws: [],
      isComplete: true,
      readAt,
    }))
    if (checked) {
      reading.flaws.push(checked.stored)
      accepted.push(checked.judgement)
    }
    receipt.kept.push(passage.id)
  }
  const failed = unique(receipt.dropped.map(({ id }) => id))
  const added = [...readings.values()].map(reading => ({ ...reading, isComplete: !failed.includes(reading.id) }))
  await storePassages(workspace, added, new Set(passages.keys()))
  return receipt
}

/** Undefined for a section that is fine, and a string for why the answer is dropped. */
async function check(answer: Answer, subject: Subject, accepted: Judgement[]): Promise<Checked | string | undefined> {
  if (answer.verdict === 'fine') return undefined
  const { passage, audited, reach } = subject
  const stored = roleFault(answer.verdict, audited) ?? pointersOf(answer, answer.verdict, subject)
  if (typeof stored === 'string') return stored
  if (stored.flaw === 'changed' && 'quotes' in answer) {
    const proof = await checkProof(answer, stored.part?.text ?? passage.text, reach)
    if (typeof proof === 'string') return proof
    if (isEmptyProof(proof)) return 'it says "changed" and gives no proof'
    stored.proof = proof
  }
  const judgement = locate(stored, passage, audited)
  if (!judgement) return 'it names the copy itself as the original'
  const isOnSameText = ({ flaw, statements }: Judgement): boolean =>
    flaw === judgement.flaw && statements.some(each => judgement.statements.includes(each))
  if (accepted.some(isOnSameText)) return 'that text was answered twice'
  // The reader saw the credential masked, so its text would write the mask in its place.
  if (judgement.edit && touchesCredential(audited.file.document.text, judgement.edit))
    return { stored: { ...stored, rewrite: undefined }, judgement }
  return (await rewriteFault(judgement, subject)) ?? { stored, judgement }
}

function roleFault(flaw: Flaw, { role }: Audited): string | undefined {
  if (role !== 'local') return flaw === 'team' ? 'it says "team" of a file that is shared already' : undefined
  return flaw === 'team' || flaw === 'restated' ? undefined : `it says "${flaw}" of a local file, which can only be "team" or "restated"`
}

/** The answer as it is stored, once all that it points at has been found. */
function pointersOf(answer: Answer, flaw: Flaw, { passage, audited }: Subject): StoredFlaw | string {
  const { file, site } = audited
  const stored: StoredFlaw = { flaw, why: clip(oneLine(withCredentialsMasked(answer.why)), MAX_WHY) }
  const text = withoutHeading(withCredentialsMasked(answer.text ?? ''), passage)
  if (text !== '') {
    const marked = marksOf(text, file, passage.statements, passage.body).at(-1)
    if (!marked) return `its "text" is not in that section: "${clip(oneLine(text), 60)}"`
    stored.part = { text, fingerprint: marked.fingerprint }
  }
  if (flaw === 'wrong-scope' || flaw === 'depends') {
    const written = 'target' in answer ? answer.target : null
    if (written === null) return `it says "${flaw}" and names no "target"`
    const path = resolveFrom('', written.replace(/^\/$|\/+$/, ''))
    if (path === undefined || /^\/./.test(written)) return `it names ${clip(written, 80)}, which is no path from the repository's root`
    stored.target = flaw === 'wrong-scope' ? (site.at(path)?.scope ?? path) : path
    const fault = targetFault(flaw, stored.target, audited)
    if (fault !== undefined) return fault
  }
  if (flaw === 'restated' || flaw === 'repeated') {
    const original = originalOf(answer, flaw, audited)
    if (typeof original === 'string') return original
    stored.original = original
  }
  const rewrite = MAY_REWRITE.includes(flaw) ? withoutHeading(answer.rewrite ?? '', passage) : ''
  if (rewrite !== '') return { ...stored, rewrite }
  return flaw === 'wordy' ? 'it says "wordy" and gives no tighter text' : stored
}

function originalOf({ original }: Answer, flaw: Flaw, audited: Audited): NonNullable<StoredFlaw['original']> | string {
  if (!original) return `it says "${flaw}" and names no "original"`
  const source = sourcesFor(flaw, audited).find(({ path, aliases }) => [path, ...aliases].includes(original.file))
  if (!source) return `its original is in ${clip(original.file, 80)}, which is ${flaw === 'repeated' ? 'another file' : 'no parent'}`
  const text = withCredentialsMasked(original.text)
  const distance = ({ span }: { span: { start: number } }): number => Math.abs(source.document.lineOf(span.start) - original.line)
  // The nearest, since an edit above it may have moved the line while the reader was at work.
  const [found] = marksOf(text, source, audited.site.statementsOf(source)).sort((a, b) => distance(a) - distance(b))
  if (!found) return `${source.path}:${original.line} does not say "${clip(oneLine(text), 60)}"`
  const isScrap = text.trim().split(/\s+/).length < LEAST_QUOTED_WORDS && found.statements.some(each => each.text.length > 2 * text.length)
  return isScrap ? `it quotes too little of ${source.path}:${original.line}` : { file: source.path, text, fingerprint: found.fingerprint }
}

/** Readers often give the section together with its heading, which stays as it is. */
function withoutHeading(text: string, { section }: Passage): string {
  const [, title, rest = ''] = /^\s*#+ +(.*)([^]*)$/.exec(text) ?? []
  return (title?.trim() === section.title ? rest : text).trim()
}

async function rewriteFault({ flaw, edit, originals }: Judgement, { passage, audited, workspace }: Subject): Promise<string | undefined> {
  if (!edit) return undefined
  const { file, claims } = audited
  const { document } = file
  const growth = edit.text.length - (edit.end - edit.start)
  if (!MAY_GROW.includes(flaw) && growth >= 0) return 'its rewrite is no shorter'
  if (growth > MOST_ADDED) return `its rewrite adds more than ${MOST_ADDED} characters`
  if (originals.some(original => overlaps(original, edit))) return 'its rewrite changes the original too'
  const kept = [
    document.text.slice(passage.body.start, edit.start) + edit.text + document.text.slice(edit.end, passage.body.end),
    ...originals.map(({ text }) => text),
  ].join('\n')
  // To drop the reference is the point of such a rewrite.
  const spare = flaw === 'depends' ? claims.filter(({ targets }) => targets?.some(path => audited.site.at(path))) : []
  return (
    textFault(document, edit) ?? lossFault(document, edit, claims, kept, spare) ?? (await checkNewText(file, edit, workspace)).faults[0]
  )
}
