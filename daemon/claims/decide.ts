import type { Claim, Outcome } from '../model/claim.js'
import { inferred } from '../model/evidence.js'
import type { Facts } from './facts.js'

/** What a text is about. A `library` text, such as a skill or a sample layout, mostly names things that were never here. */
export type DocumentRole = 'instruction' | 'record' | 'fixture' | 'library'

/** All that a verdict depends on. */
export interface Situation extends Pick<Claim, 'type' | 'modality' | 'incidental'> {
  facts: Facts
  role?: DocumentRole
  /** It went with a whole part of the project: whether it is the first such mention in its section. */
  inRemovedPart?: 'first' | 'further'
}

export type Result = 'CONFIRMED' | 'STALE' | 'CONTRADICTED' | 'suspect' | 'UNVERIFIABLE' | 'no claim'

export interface Row {
  id: string
  when: (situation: Situation) => boolean
  result: Result
  /** The result where the wording gives room for doubt. */
  inDoubt?: Result
  /** Only these rows keep a fix that `approve --all` may apply. */
  proves?: true
  note?: string
}

/** The others state a value or a choice, which a line may only suppose or warn against. */
const NAMES_A_THING = new Set(['PATH', 'SYMBOL', 'SCRIPT'])

const DOUBTS: Partial<Record<Claim['modality'], string>> = {
  past: 'the line may tell of the past',
  avoided: 'the line may only warn against it',
  generated: 'it may be generated',
  template: 'it may be a name to fill in, or yet to be written',
  example: 'it may be only an example',
  external: 'it may lie outside this repository',
}

const is =
  (state: Facts['state']) =>
  ({ facts }: Situation): boolean =>
    facts.state === state
const heldWhenWritten = ({ facts: { loss } }: Situation): boolean => loss !== undefined && loss.written !== 'after'
const wasExactWhenWritten = ({ facts: { loss } }: Situation): boolean => loss?.written === 'before' && loss.match === 'exact'
const isWrittenAfter = ({ facts: { loss } }: Situation): boolean => loss?.written === 'after'
const isAsserted = ({ modality }: Situation): boolean => modality === 'requires-present'

/** The first row that fits decides. `docs/reference/verdicts.md` has the same table in words. */
export const ROWS: Row[] = [
  { id: 'passing-word', when: s => s.incidental === true && !is('upheld')(s) && !wasExactWhenWritten(s), result: 'no claim' },
  { id: 'not-asserted', when: s => !NAMES_A_THING.has(s.type) && !isAsserted(s) && !heldWhenWritten(s), result: 'no claim' },
  {
    id: 'told-as-past',
    when: s => (s.modality === 'past' || s.facts.loss?.isToldOf === true) && !heldWhenWritten(s) && !isDeadLink(s),
    result: 'no claim',
  },
  { id: 'record', when: s => s.role === 'record', result: 'UNVERIFIABLE', note: 'the text is a record of earlier work' },
  {
    id: 'fixture',
    when: s => s.role === 'fixture',
    result: 'UNVERIFIABLE',
    note: 'the file is a fixture or template, and describes another project',
  },
  {
    id: 'elsewhere',
    when: s => s.modality === 'external' && is('upheld')(s),
    result: 'UNVERIFIABLE',
    note: 'the line may mean something of that name outside this repository',
  },
  { id: 'holds', when: is('upheld'), result: 'CONFIRMED' },
  { id: 'forbidden', when: is('forbidden'), result: 'CONTRADICTED' },
  {
    id: 'library',
    when: s => s.role === 'library' && !s.facts.spelledOut && (!s.facts.rename || s.incidental === true),
    result: 'UNVERIFIABLE',
    note: 'much of what is named with it was never here, so the text is about projects in general',
  },
  {
    id: 'part-removed',
    when: s => s.inRemovedPart === 'first',
    result: 'suspect',
    note: 'that commit took away a whole part that this section describes, and edited this file too',
  },
  {
    id: 'part-removed-again',
    when: s => s.inRemovedPart === 'further',
    result: 'UNVERIFIABLE',
    note: 'it went with a whole part of the project, which is reported once for this section',
  },
  {
    id: 'explained',
    when: s => s.facts.loss?.explanation !== undefined && heldWhenWritten(s) && s.facts.loss.match === 'exact',
    result: 'suspect',
  },
  { id: 'explained-and-unsure', when: s => s.facts.loss?.explanation !== undefined, result: 'UNVERIFIABLE' },
  {
    id: 'loose',
    when: s => s.facts.loss?.match === 'loose',
    result: 'suspect',
    inDoubt: 'UNVERIFIABLE',
    note: 'the line may have meant something else of that name',
  },
  { id: 'dead-on-arrival', when: s => isWrittenAfter(s) && s.facts.loss?.failsAnyway === true, result: 'CONTRADICTED', inDoubt: 'suspect' },
  {
    id: 'written-after',
    when: isWrittenAfter,
    result: 'suspect',
    inDoubt: 'UNVERIFIABLE',
    note: 'the line was written with or after that change, and may tell of it',
  },
  { id: 'renamed', when: s => s.facts.rename !== undefined && s.facts.loss?.written === 'before', result: 'CONTRADICTED', proves: true },
  { id: 'in-sample', when: s => s.facts.loss?.inSample === true, result: 'suspect', note: 'the sample may still serve without it' },
  { id: 'real-example', when: s => s.modality === 'example' && wasExactWhenWritten(s) && isOwnName(s), result: 'CONTRADICTED' },
  { id: 'lost', when: is('lost'), result: 'CONTRADICTED', inDoubt: 'suspect', proves: true },
  {
    id: 'never-meant',
    when: s => is('unworkable')(s) && !isDeadLink(s) && ['avoided', 'external', 'template'].includes(s.modality),
    result: 'UNVERIFIABLE',
    note: 'the line does not say that this repository has it',
  },
  { id: 'cannot-work', when: is('unworkable'), result: 'CONTRADICTED', inDoubt: 'suspect', proves: true },
  { id: 'refuted', when: is('refuted'), result: 'CONTRADICTED', inDoubt: 'suspect', proves: true },
  { id: 'not-complete', when: s => s.facts.saysComplete === true, result: 'CONTRADICTED', inDoubt: 'suspect' },
  { id: 'incomplete', when: is('incomplete'), result: 'suspect', inDoubt: 'UNVERIFIABLE' },
  { id: 'outlier', when: is('outlier'), result: 'suspect', inDoubt: 'UNVERIFIABLE' },
  { id: 'partial', when: is('partial'), result: 'STALE', inDoubt: 'UNVERIFIABLE' },
  { id: 'unsettled', when: is('unsettled'), result: 'UNVERIFIABLE' },
]

/** The only place that makes a verdict. Undefined where the text is no claim. */
export function decide(situation: Situation): Outcome | undefined {
  const row = ROWS.find(({ when }) => when(situation)) as Row
  const doubt = row.inDoubt && DOUBTS[situation.modality]
  const result = (doubt && row.inDoubt) || row.result
  if (result === 'no claim') return undefined

  const { state: _state, loss, spelledOut: _spelledOut, saysComplete: _saysComplete, ...carried } = situation.facts
  const notes = [loss?.explanation, row.note, doubt].flatMap(note => (note ? [inferred(note)] : []))
  if (result === 'UNVERIFIABLE' && row.id !== 'unsettled')
    return { verdict: result, row: row.id, evidence: [...notes, ...carried.evidence] }
  const outcome = { ...carried, row: row.id, evidence: [...carried.evidence, ...notes] }
  if (result !== 'suspect' && (row.proves || !outcome.correction)) return { ...outcome, verdict: result }
  const unproven = { ...outcome, rename: undefined, correction: outcome.correction && { ...outcome.correction, proven: false } }
  return result === 'suspect' ? { ...unproven, verdict: 'STALE', suspect: true } : { ...unproven, verdict: result }
}

function isDeadLink({ facts }: Situation): boolean {
  return facts.spelledOut === true && (facts.state === 'unworkable' || facts.loss?.failsAnyway === true)
}

/** A bare file name shows a naming style as well without the file. */
function isOwnName({ type, incidental, facts }: Situation): boolean {
  return (!incidental || facts.spelledOut === true) && NAMES_A_THING.has(type) && (type !== 'PATH' || facts.spelledOut === true)
}
