import type { CheckedClaim } from '../../model/claim.js'
import type { Document } from '../../model/document.js'
import type { Verification } from '../../model/verification.js'
import type { Snapshot } from '../../repo/types.js'
import { cached, countLeading, groupBy, unique } from '../../support/collections.js'
import { withCredentialsMasked } from '../../support/credentials.js'
import { clip, oneLine } from '../../support/text.js'
import { isAccused, isSuspect } from '../../verify/suspects.js'
import { batched, type BatchSize } from '../batches.js'
import { evidenceOf } from '../proof/evidence.js'
import { type ChangedProse, changedProse } from '../reread/changed-prose.js'
import { excerptOf } from '../reread/code-change.js'
import { numbered, type Task, taskOf } from '../task.js'
import { ANSWER, INSTRUCTIONS } from './answer.js'
import type { OpenStatement } from './select.js'

/** A reader that is given more at once looks less closely at each. */
export const TASK_SIZE: BatchSize = { items: 40, characters: 10_000 }
const CONTEXT_LINES = 15
const MAX_CONTEXT_LINE = 1000
const MOST_NOTES = 12
const MOST_DIFFS = 3
const numberedLines = new WeakMap<Document, string[]>()

/** `open` is in order of value, and so are the batches. Each holds statements of one file. */
export function batchesOf(open: OpenStatement[], size: BatchSize): OpenStatement[][] {
  const ranks = new Map(open.map((one, rank) => [one, rank]))
  const rankOf = ([first]: OpenStatement[]): number => (first && ranks.get(first)) ?? 0
  return [...groupBy(open, ({ file }) => file).values()]
    .flatMap(own => batched(own, size, ({ statement }) => statement.text.length))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map(batch => batch.sort((a, b) => a.statement.start - b.statement.start))
}

export async function statementTasks(batches: OpenStatement[][], verification: Verification, snapshot: Snapshot): Promise<Task[]> {
  const claims = batches.flat().flatMap(one => one.claims)
  const changed = groupBy(await changedProse({ ...verification, claims }, snapshot), prose => prose.file)
  return batches.flatMap(batch => {
    const file = batch[0]?.file
    if (!file) return []
    const lines = new Set(batch.map(({ statement }) => file.document.blocks.findLast(block => block.start <= statement.start)?.line))
    return taskOf({
      root: snapshot.root,
      instructions: INSTRUCTIONS,
      data: {
        'The memory file, with line numbers': `${file.path}, about ${file.scope === '' ? 'the whole repository' : `${file.scope}/`}\n${contextOf(file.document, batch)}`,
        'The statements, with what a mechanical check already knows of them': batch.map(describe).join('\n'),
        'Code that has changed since these lines were written': changesIn(
          changed.get(file.path)?.filter(prose => lines.has(prose.line)) ?? [],
        ),
      },
      answer: ANSWER,
      statements: batch.map(one => one.statement),
    })
  })
}

/** The statements' lines with those around them in their section, and the headings above. */
function contextOf(document: Document, batch: OpenStatement[]): string {
  const shown = new Set<number>()
  for (const { statement, closesListFrom = Infinity } of batch) {
    const section = document.blocks[countLeading(document.blocks, block => block.start <= statement.start) - 1]?.section
    const first = Math.max(section?.line ?? 1, Math.min(closesListFrom, statement.line - CONTEXT_LINES))
    const last = Math.min(
      (section?.blocks.at(-1)?.endLine ?? Infinity) + Number(statement.kind === 'fence'),
      statement.endLine + CONTEXT_LINES,
    )
    for (let line = first; line <= last; line++) shown.add(line)
    for (let above = section; above && above.depth > 0; above = above.parent) shown.add(above.line)
  }
  const all = cached(numberedLines, document, () => numbered(document.text).split('\n'))
  return [...shown]
    .filter(line => line >= 1 && line <= all.length)
    .sort((a, b) => a - b)
    .flatMap(line => {
      const isCut = !shown.has(line + 1) && line < all.length && !/^\d+\| $/.test(all[line] as string)
      return [clip(all[line - 1] as string, MAX_CONTEXT_LINE), ...(isCut ? ['…'] : [])]
    })
    .join('\n')
}

function describe({ statement: { id, line, text }, claims, earlier, closesListFrom }: OpenStatement): string {
  const accusedFirst = claims.toSorted((a, b) => Number(isAccused(b)) - Number(isAccused(a)))
  const known = [
    ...unique(accusedFirst.flatMap(noteOn)).slice(0, MOST_NOTES),
    ...(earlier
      ? [
          `it was found ${earlier.verdict} before, but things have changed since: ${evidenceOf(earlier.proof)
            .map(one => one.text)
            .join('; ')}`,
        ]
      : []),
    ...(closesListFrom === undefined ? [] : [`the list from line ${closesListFrom} ends here; check that it lacks no member`]),
  ]
  return JSON.stringify({ id, line, text: withCredentialsMasked(text), known: known.length > 0 ? known : undefined })
}

function noteOn(claim: CheckedClaim): string[] {
  const { verdict, evidence, targets = [], correction, candidates = [] } = claim
  const anchor = `\`${clip(oneLine(claim.anchor), 80)}\``
  if (verdict === 'CONFIRMED')
    return targets.length === 0 || claim.anchor.includes(targets.join()) ? [] : [`${anchor}: see ${targets.slice(0, 2).join(', ')}`]
  if (!isAccused(claim)) return []
  const successors = [...(correction ? [correction.replacement] : []), ...candidates]
  const facts = evidence.slice(0, 3).map(one => one.text)
  return [
    `${anchor} is ${isSuspect(claim) ? 'suspect' : 'contradicted'}: ${facts.join('; ')}${successors.length > 0 ? `; perhaps now ${successors.join(' or ')}` : ''}`,
  ]
}

/** `prose` has what changed the most first. */
function changesIn(prose: ChangedProse[]): string {
  const diffs = new Map(prose.flatMap(({ changes }) => changes.map(change => [change.path, change] as const)))
  return [
    ...prose.slice(0, MOST_NOTES).map(
      ({ line, evidence }) =>
        `line ${line}: ${evidence
          .slice(1, 4)
          .map(one => clip(one.text, 160))
          .join('; ')}`,
    ),
    ...[...diffs.values()].slice(0, MOST_DIFFS).map(change => `--- ${change.path}\n${excerptOf(change)}`),
  ].join('\n')
}
