import fs from 'node:fs'
import t from 'tap'
import { decide, ROWS } from '../../daemon/claims/decide.js'

const evidence = [{ text: 'what was found', direct: true }]
const facts = (state, more = {}) => ({ state, evidence, ...more })
const lost = (loss = {}, more = {}) => facts('lost', { loss: { match: 'exact', written: 'before', ...loss }, ...more })
const moved = { rename: { from: 'a.ts', to: 'b.ts' }, correction: { replacement: 'b.ts', proven: true } }
const link = { spelledOut: true }
const DOUBTING = ['past', 'avoided', 'generated', 'template', 'example', 'external']

const outcomeOf = (found, context = {}) => decide({ type: 'PATH', modality: 'requires-present', facts: found, ...context })

function resultOf(found, context = {}) {
  const outcome = outcomeOf(found, context)
  if (!outcome) return 'no claim'
  return [outcome.suspect ? 'suspect' : outcome.verdict, outcome.correction && (outcome.correction.proven ? 'proven' : 'offered')]
    .filter(Boolean)
    .join(', ')
}

const TABLE = [
  ['it is there', facts('upheld'), {}, 'CONFIRMED'],
  ['it is there, and the line warns against one use of it', facts('upheld'), { modality: 'avoided' }, 'CONFIRMED'],
  ['it is there, but the line says that it was removed', facts('upheld'), { modality: 'past' }, 'no claim'],
  ['it is there, but the line speaks of another repository', facts('upheld'), { modality: 'external' }, 'UNVERIFIABLE'],
  ['a version that the line only supposes', facts('upheld'), { type: 'DEP', modality: 'example' }, 'no claim'],
  ['it is forbidden and there', facts('forbidden'), { modality: 'requires-absent' }, 'CONTRADICTED'],
  ['renamed', lost({}, moved), {}, 'CONTRADICTED, proven'],
  ['renamed, in a heading', lost({}, moved), { incidental: true }, 'CONTRADICTED, proven'],
  ['renamed, in a skill for a library', lost({}, moved), { role: 'library' }, 'CONTRADICTED, proven'],
  ['the same, in its sample code', lost({}, moved), { role: 'library', incidental: true }, 'UNVERIFIABLE'],
  ['renamed, in a dated record', lost({}, moved), { role: 'record' }, 'UNVERIFIABLE'],
  ['renamed, in a fixture', lost({}, moved), { role: 'fixture' }, 'UNVERIFIABLE'],
  ['renamed, in a file that git cannot date', lost({ written: 'unknown' }, moved), {}, 'CONTRADICTED, proven'],
  ['the same, told as the past', lost({ written: 'unknown' }, moved), { modality: 'past' }, 'suspect, offered'],
  ['renamed, but now ignored', lost({ explanation: 'ignored' }, moved), {}, 'suspect, offered'],
  ['deleted', lost(), {}, 'CONTRADICTED'],
  ['a class that is given as an example, deleted', lost(), { type: 'SYMBOL', modality: 'example' }, 'CONTRADICTED'],
  ['deleted, in sample code', lost({ inSample: true }), { type: 'SYMBOL', incidental: true }, 'suspect'],
  ['deleted, in a skill for a library', lost(), { role: 'library' }, 'UNVERIFIABLE'],
  ['the same, as a whole path', lost({}, link), { role: 'library' }, 'CONTRADICTED'],
  ['deleted with a whole part', lost(), { inRemovedPart: 'first' }, 'suspect'],
  ['and the next in its section', lost(), { inRemovedPart: 'further' }, 'UNVERIFIABLE'],
  ['a loose match', lost({ match: 'loose' }, moved), {}, 'suspect, offered'],
  ['a loose match in sample code', lost({ match: 'loose' }), { incidental: true }, 'no claim'],
  ['a loose match that is ignored', lost({ match: 'loose', explanation: 'ignored' }), {}, 'UNVERIFIABLE'],
  ['written after the move', lost({ written: 'after' }, moved), {}, 'suspect, offered'],
  ['the same, told as the past', lost({ written: 'after' }, moved), { modality: 'past' }, 'no claim'],
  ['the same, beside its successor', lost({ written: 'after', isToldOf: true }, moved), {}, 'no claim'],
  ['the same, as a link', lost({ written: 'after', failsAnyway: true }, { ...moved, ...link }), {}, 'CONTRADICTED, offered'],
  ['a task that the manifest lacks', facts('unworkable'), {}, 'CONTRADICTED'],
  ['the same, in a ban', facts('unworkable'), { modality: 'avoided' }, 'UNVERIFIABLE'],
  ['a dead link in a tale of the past', facts('unworkable', link), { modality: 'past' }, 'suspect'],
  ['another package manager', facts('refuted', { correction: moved.correction }), { type: 'DEP' }, 'CONTRADICTED, proven'],
  ['a list that lacks a new member', facts('incomplete'), { type: 'FACT' }, 'suspect'],
  ['the same, and it says that it is complete', facts('incomplete', { saysComplete: true }), { type: 'FACT' }, 'CONTRADICTED'],
  ['missing among real neighbours', facts('outlier'), {}, 'suspect'],
  ['the same, as an example', facts('outlier'), { modality: 'example' }, 'UNVERIFIABLE'],
  ['partial evidence', facts('partial'), {}, 'STALE'],
  ['nothing known', facts('unsettled'), {}, 'UNVERIFIABLE'],
  ['nothing known, in a heading', facts('unsettled'), { incidental: true }, 'no claim'],
] as const

t.test('facts and their results', async t => {
  for (const [name, found, context, result] of TABLE) t.equal(resultOf(found, context), result, name)
})

t.test('each row decides at least one of those', async t => {
  const used = new Set(
    TABLE.map(([, found, context]) => ROWS.find(row => row.when({ type: 'PATH', modality: 'requires-present', facts: found, ...context }))),
  )
  t.strictSame(
    ROWS.filter(row => !used.has(row)).map(row => row.id),
    [],
  )
})

t.test('no wording hides a rename, and none lowers a deletion by more than one step', async t => {
  t.strictSame(
    DOUBTING.map(modality => resultOf(lost({}, moved), { modality })),
    DOUBTING.map(() => 'CONTRADICTED, proven'),
  )
  for (const type of ['PATH', 'SYMBOL', 'SCRIPT', 'DEP', 'FACT', 'OWNER'])
    t.strictSame(
      DOUBTING.map(modality => resultOf(lost(), { type, modality, incidental: true })),
      DOUBTING.map(() => 'suspect'),
      type,
    )
})

t.test('a suspect says why it is no more than that, and joins no rename', async t => {
  const { evidence: reasons, rename } = outcomeOf(lost({ written: 'unknown' }, moved), { modality: 'example' })!
  t.strictSame(
    reasons.map(({ text }) => text),
    ['what was found', 'it may be only an example'],
  )
  t.equal(rename, undefined)
})

t.test('the table in the manual is this one', async t => {
  const page = fs.readFileSync(new URL('../../docs/reference/verdicts.md', import.meta.url), 'utf8')
  const section = page.split(/^## /m).find(text => text.startsWith('The decision table')) ?? ''
  const documented = Array.from(section.matchAll(/^\| `([\w-]+)` \| \S[^|]+\| \S[^|]+\|([^|]+)\|([^|]*)\|$/gm), ([, ...cells]) =>
    cells.map(cell => cell.trim()),
  )
  t.strictSame(
    documented,
    ROWS.map(({ id, result, inDoubt = '', proves }) => [id, proves ? `${result}, with a proven fix` : result, inDoubt]),
  )
})
