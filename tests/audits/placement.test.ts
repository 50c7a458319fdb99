import fs from 'node:fs'
import t from 'tap'
import { Schema } from 'yaml'
import { linkTo, movedFrom } from '../helpers/sandbox.js'
import { lines, numbered, projects } from './project.js'

const project = projects(t)

// tap switches off bare dates in the yaml package for its whole process.
new Schema({ resolveKnownTags: true }).knownTags['tag:yaml.org,2002:timestamp']!.default = true

interface Row {
  files: object
  /** Later commits. */
  later?: object[]
  /** By default CLAUDE.md. */
  audit?: string
  /** The lines at which the rule fires; none for a near miss. */
  at?: number[]
  /** `SEVERITY BUCKET` of the first finding. */
  as?: string
  /** Files after the first finding's default fix, or false if it must have none. */
  fixed?: object | false
}

const ROOT = lines('# Shop', '', 'Shop is a web store.')
const root = (...text) => ({ 'CLAUDE.md': ROOT + lines('', ...text) })
const CHILD = 'src/billing/CLAUDE.md'
const child = (...text) => ({ [CHILD]: lines(...text) })
const RULE = '- Never round money with floats.'
const BILLING = ['## Billing', '', '- Rates are in `src/billing/tax.ts`.', '- See [invoices](src/billing/invoice.ts).']
const MOVED = ['## Billing', '', '- Rates are in `src/billing/tax.ts`.', '- See [invoices](invoice.ts).']
const PADDING = ['## Notes', '', ...numbered(190, n => `- note ${n}`), '']
const STEPS = numbered(20, n => `${n}. step ${n}`)
const SAMPLE = ['```json', ...numbered(32, n => `"key${n}": ${n},`), '```']
const schema = (...rows) => root('```yaml', 'claude_md:', ...rows, '```')
const SCOPE = ['  scope:', '    directory: "."', '    covers: [all]']
const insight = added => ['  insights:', `    - {id: a, summary: s, origin: o, added: ${added}, keywords: [a, b, c], detail: 1}`]
const code = (count, last = '') => lines(...numbered(count, n => `// ${n}`), last)
const TAX = 'src/billing/tax.ts'
const INVENTORY = ['- `src/api/routes.ts`', '- `src/ui/page.ts`', '- `src/store/db.ts`', '- `src/queue/worker.ts`']
const MONOREPO = { 'web/package.json': '{}', 'server/package.json': '{}' }
const cadence = (n, file) => ({ ...root('## Rates', '', `Rounded to ${n} places.`), [file]: code(n) })
const busy = (places, days) => ({
  ...root('## Rates', '', `Rounded to ${places} places.`, '', '## Terms', '', `Due in ${days} days.`),
  [TAX]: code(10 * places + days),
})
const NOTES = numbered(20, n => `- note ${n}`)
const REFUNDS = [
  '## Refunds',
  '',
  RULE,
  '',
  '### Partial',
  '',
  'Refund whole lines first. Split them evenly.',
  '',
  '```sh',
  'refund --auth none',
  '```',
]
const LONG = '- Round all invoice totals to whole cents before tax.'

const TABLE: Record<string, Record<string, Row>> = {
  A: {
    'anchors in one subfolder': {
      files: root(...BILLING),
      at: [5],
      as: 'JUDGMENT DISCUSS',
      fixed: { 'CLAUDE.md': ROOT, [CHILD]: lines(...MOVED) },
    },
    'the subfolder has a file': { files: { ...root(...BILLING), ...child(RULE) }, at: [5], fixed: { [CHILD]: lines(RULE, '', ...MOVED) } },
    'a file with two names': {
      files: { 'AGENTS.md': root(...BILLING)['CLAUDE.md'], 'CLAUDE.md': linkTo('AGENTS.md') },
      at: [5],
      fixed: { 'AGENTS.md': ROOT, 'src/billing/AGENTS.md': lines(...MOVED), [CHILD]: lines('@AGENTS.md') },
    },
    "a child's anchors outside it": {
      files: { 'CLAUDE.md': ROOT, ...child(RULE, '', '## Pages', '', '`src/ui/page.ts` uses `src/api/routes.ts`.') },
      audit: CHILD,
      at: [3],
      fixed: { [CHILD]: lines(RULE), ...root('## Pages', '', '`src/ui/page.ts` uses `src/api/routes.ts`.') },
    },
    'changes with another folder': {
      files: cadence(1, TAX),
      later: [2, 3, 4].map(n => cadence(n, TAX)),
      at: [5],
      fixed: { 'CLAUDE.md': ROOT, ...child('## Rates', '', 'Rounded to 4 places.') },
    },
    'changes with several folders': { files: cadence(1, TAX), later: [cadence(2, TAX), cadence(3, 'src/ui/page.ts'), cadence(4, TAX)] },
    'anchors in two folders': { files: root(...BILLING, '- Stored by `src/store/db.ts`.') },
    "a child's tests": {
      files: {
        'CLAUDE.md': ROOT,
        'tests/tax.test.ts': '',
        'tests/vat.test.ts': '',
        ...child('## Cases', '', 'See `tests/tax.test.ts` and `tests/vat.test.ts`.'),
      },
      audit: CHILD,
    },
    'a passing mention': { files: root(...BILLING, ...numbered(12, n => `- note ${n}`)) },
    'a subsection brings its topic': {
      files: {
        ...root('## Money', '', 'Amounts are cents.', '', ...numbered(9, n => `- note ${n}`), '', `#${BILLING[0]}`, ...BILLING.slice(1)),
        ...child('## Tests', '', RULE),
      },
      at: [19],
      fixed: child('## Tests', '', RULE, '', '## Money', '', `#${MOVED[0]}`, ...MOVED.slice(1)),
    },
    'changes with the folder that all edits come with': {
      files: busy(1, 1),
      later: [busy(2, 1), busy(3, 1), busy(4, 1), busy(4, 2), busy(4, 3)],
    },
    'a map of the folder': {
      files: root('## Billing', '', `- \`${TAX}\`: rates by country`, '- **Totals** (`src/billing/invoice.ts`): sums the lines'),
    },
    'the folder and one file in it': {
      files: root('## Errors', '', 'Nothing is caught within `src/billing/`.', `Refusals come from \`${TAX}\`.`),
    },
    'a glob that reaches further': { files: root(...BILLING, '- Cover it under `tests/billing/*`.') },
    'a command that runs from outside': { files: { ...root(...BILLING, '', '```sh', 'node tools/rates.js', '```'), 'tools/rates.js': '' } },
    'the bulk of a small project': {
      files: { ...root(...BILLING), ...Object.fromEntries(numbered(6, n => [`src/billing/part${n}.ts`, ''])) },
    },
    'a map in bold': { files: root('## Billing', '', `- **${TAX}** - rates by country`, '- **src/billing/invoice.ts** - sums the lines') },
    'between markers': { files: root('<!-- BEGIN generated rules -->', '', ...BILLING, '', '## Last', '', '<!-- END generated rules -->') },
    "another tool's marker": { files: root(...BILLING, '', '<!-- END generated rules -->') },
    'a single anchor': { files: root(...BILLING.slice(0, 3)) },
  },
  B: {
    'a copied rule': {
      files: { ...root(RULE), ...child('# Billing', '', RULE, '- VAT is per line.') },
      audit: CHILD,
      at: [3],
      as: 'FAIL AUTO',
      fixed: child('# Billing', '', '- VAT is per line.'),
    },
    'a copied section': {
      files: { ...root('## Money', '', RULE), ...child('VAT is per line.', '', '## Money', '', '* **Never** round money with floats') },
      audit: CHILD,
      at: [5],
      fixed: child('VAT is per line.'),
    },
    'one sentence of a paragraph': {
      files: { ...root(RULE), ...child('VAT is per line. Never round money with floats. Refunds are negative.') },
      audit: CHILD,
      at: [1],
      fixed: child('VAT is per line. Refunds are negative.'),
    },
    'a local copy': {
      files: { ...root(RULE), 'CLAUDE.local.md': lines('My port is 4000.', '', RULE) },
      audit: 'CLAUDE.local.md',
      at: [3],
      fixed: { 'CLAUDE.local.md': lines('My port is 4000.') },
    },
    'a safety rule': {
      files: { ...root('Never log a password.'), ...child('Never log a password.') },
      audit: CHILD,
      at: [1],
      as: 'FAIL DISCUSS',
      fixed: false,
    },
    'a section with its subsections, between comments': {
      files: { ...root(...REFUNDS), ...child('VAT is per line.', '', '<!-- rules -->', '', ...REFUNDS, '', '<!-- notes -->') },
      audit: CHILD,
      at: [7],
      fixed: child('VAT is per line.', '', '<!-- rules -->', '', '<!-- notes -->'),
    },
    'a copy that another tool keeps between its markers': {
      files: { ...root(...REFUNDS), ...child('VAT is per line.', '', '<!-- rules -->', '', ...REFUNDS, '', '<!-- /rules -->') },
      audit: CHILD,
      at: [7],
      fixed: false,
    },
    'a copied section with a safety rule': {
      files: { ...root('## Logs', '', RULE, '- Never log a password.'), ...child('## Logs', '', RULE, '- Never log a password.') },
      audit: CHILD,
      at: [3],
      as: 'FAIL DISCUSS',
      fixed: false,
    },
    'a paragraph with a slight last sentence': {
      files: {
        ...root('Read the rate table whole. Never grep it.'),
        ...child('VAT is per line.', '', 'Read the rate table whole. Never grep it.'),
      },
      audit: CHILD,
      at: [3],
      fixed: child('VAT is per line.'),
    },
    'a file that the parent imports': {
      files: { ...root('@rules.md'), 'rules.md': lines(RULE), ...child(RULE, '- VAT is per line.') },
      audit: CHILD,
      at: [1],
      fixed: child('- VAT is per line.'),
    },
    'a sibling that the parent imports': {
      files: { ...root('@src/ui/CLAUDE.md'), 'src/ui/CLAUDE.md': lines(RULE), ...child(RULE) },
      audit: CHILD,
    },
    'a sentence that the next one leans on': {
      files: { ...root('Read the rate table whole.'), ...child('Read the rate table whole. Never sort it.') },
      audit: CHILD,
    },
    'the opposite': { files: { ...root(RULE), ...child('- Always round money with floats.') }, audit: CHILD },
    'the same words in another order': { files: { ...root('Use cents, not floats.'), ...child('Use floats, not cents.') }, audit: CHILD },
    'another number': { files: { ...root('Keep pages under 200 lines.'), ...child('Keep pages under 80 lines.') }, audit: CHILD },
    'a narrower rule': { files: { ...root(RULE), ...child('- Never round money with floats in refunds.') }, audit: CHILD },
    'under a heading that negates it': {
      files: { ...root('## Avoid', '', '- Use global state.'), ...child('- Use global state.') },
      audit: CHILD,
    },
    'context for a new sentence': { files: { ...root(RULE), ...child('Never round money with floats. This includes VAT.') }, audit: CHILD },
    'a sentence that leans on its own paragraph': {
      files: {
        ...root('Carts mirror orders. Always change both together.'),
        ...child('Rates mirror regions. Always change both together.'),
      },
      audit: CHILD,
    },
    "another agent's parent": { files: { ...root(RULE), 'src/billing/AGENTS.md': lines(RULE) }, audit: 'src/billing/AGENTS.md' },
  },
  C: {
    'a procedure in a long file': {
      files: root(...PADDING, '## Releasing', '', ...STEPS),
      at: [198],
      as: 'JUDGMENT DISCUSS',
      fixed: {
        ...root(
          ...PADDING,
          '## Releasing',
          '',
          'For this topic, read [.claude/skills/releasing/SKILL.md](.claude/skills/releasing/SKILL.md) first.',
        ),
        '.claude/skills/releasing/SKILL.md': lines(
          '---',
          'name: releasing',
          'description: Releasing. Use when a task in this repository involves it.',
          '---',
          '',
          '## Releasing',
          '',
          ...STEPS,
        ),
      },
    },
    'prose goes to a reference': {
      files: root(...PADDING, '## Troubleshooting', '', ...NOTES),
      at: [198],
      fixed: {
        ...root(
          ...PADDING,
          '## Troubleshooting',
          '',
          'For this topic, read [.claude/references/troubleshooting.md](.claude/references/troubleshooting.md) first.',
        ),
        '.claude/references/troubleshooting.md': lines('## Troubleshooting', '', ...NOTES),
      },
    },
    'what every change ends in': { files: root(...PADDING, '## Commits and pull requests', '', ...STEPS) },
    'how to run it': { files: root(...PADDING, '## How to run', '', ...STEPS) },
    "the folder's own task": { files: { 'CLAUDE.md': ROOT, ...child(...PADDING, '## Adding a billing plan', '', ...STEPS) }, audit: CHILD },
    'part of a skill': {
      files: { 'CLAUDE.md': ROOT, 'src/billing/SKILL.md': 'x', ...child(...PADDING, '## Releasing', '', ...STEPS) },
      audit: CHILD,
    },
    'a short file': { files: root('## Releasing', '', ...STEPS) },
    'a long file on one task': { files: root(...PADDING, '## Style', '', ...STEPS) },
  },
  D: {
    'an import': { files: { ...root(`@${CHILD}`), ...child(RULE) }, at: [5], as: 'FAIL DISCUSS', fixed: { 'CLAUDE.md': ROOT } },
    'rules kept in the child': {
      files: { ...root(`For the commit format see \`${CHILD}\`.`), ...child(RULE) },
      at: [5],
      fixed: { 'CLAUDE.md': ROOT },
    },
    'several imports': {
      files: { ...root(`@${CHILD}`, '@src/ui/CLAUDE.md'), ...child(RULE), 'src/ui/CLAUDE.md': 'Pages.' },
      at: [5],
      fixed: { 'CLAUDE.md': ROOT },
    },
    'an import under a sentence': {
      files: {
        ...root('These rules about money hold for all of the code in this shop and its warehouse, without exception.', `@${CHILD}`),
        ...child(RULE),
      },
      at: [6],
      fixed: {
        ...root('These rules about money hold for all of the code in this shop and its warehouse, without exception.', '', RULE),
        [CHILD]: null,
      },
    },
    "the child's own subject": { files: { ...root(`See \`${CHILD}\` for how rates are chosen.`), ...child(RULE) } },
    'a signpost': { files: { ...root(`Before you change billing code, read \`${CHILD}\`.`), ...child(RULE) } },
    'a child that points up': { files: { 'CLAUDE.md': ROOT, ...child('See [the root](../../CLAUDE.md).', '', RULE) }, audit: CHILD },
  },
  E: {
    'no block at the root': { files: root(RULE), at: [1], as: 'INFO DISCUSS' },
    'no block in a child': { files: { ...root(RULE), ...child('VAT is per line.') }, audit: CHILD },
    'a valid block with unknown keys': { files: schema(...SCOPE, ...insight('"2026-01-02"'), '  extra: 1') },
    'conventions alone': { files: schema(...SCOPE, '  conventions: [{rule: r, why: w, keywords: [a, b, c]}]') },
    defaults: {
      files: schema('  scope:', '    covers: [all]', ...insight('2026-01-02')),
      at: [5],
      as: 'FAIL AUTO',
      fixed: schema(...SCOPE, ...insight('"2026-01-02"')),
    },
    'two keywords': {
      files: schema(...SCOPE, '  conventions: [{rule: r, why: w, keywords: [a, b]}]'),
      at: [5],
      as: 'FAIL DISCUSS',
      fixed: false,
    },
    'no records': { files: schema(...SCOPE), at: [5], as: 'FAIL DISCUSS' },
    'broken YAML': { files: schema('  scope: [a'), at: [5], as: 'FAIL DISCUSS' },
  },
  size: {
    '501 lines': { files: root(...numbered(497, () => 'x')), at: [1], as: 'INFO DISCUSS' },
    'over 3,000 tokens': { files: root('word '.repeat(2500)), at: [1], as: 'INFO DISCUSS' },
    'a long import': { files: { ...root('@guide.md'), 'guide.md': lines(...numbered(51, () => 'x')) }, at: [5], as: 'INFO DISCUSS' },
    '200 lines': { files: root(...numbered(196, () => 'x')) },
  },
  links: {
    broken: {
      files: { ...root('See [the guide](guide.md).'), 'guide.md': 'x' },
      later: [{ 'guide.md': null }],
      at: [5],
      as: 'INFO DISCUSS',
    },
    whole: { files: { ...root('See [the guide](guide.md).'), 'guide.md': 'x' } },
  },
  'H-1': {
    'rules alone': {
      files: { 'CLAUDE.md': lines('# Rules', '', 'This file provides guidance to agents.', '', RULE) },
      at: [1],
      as: 'FAIL DISCUSS',
    },
    'under a heading': { files: { 'CLAUDE.md': lines('## Project snapshot', '', 'A web store whose pages must load fast.') } },
    'under the first heading': { files: { 'CLAUDE.md': lines('# Guidelines', '', '## Modules', '', 'Shop is a Rails monolith.') } },
    'in the file that it sends the reader to': {
      files: { 'CLAUDE.md': lines('## Start', '', 'Follow `AGENTS.md`.', '', RULE), 'AGENTS.md': ROOT },
    },
    'a pointer to it': { files: { 'CLAUDE.md': lines('## Start', '', 'Read `notes.md` for what this project is.'), 'notes.md': 'x' } },
    'an opening line': { files: root(RULE) },
    'a child': { files: { 'CLAUDE.md': ROOT, ...child(RULE) }, audit: CHILD },
  },
  'H-2': {
    'no command': {
      files: { 'CLAUDE.md': ROOT },
      at: [1],
      as: 'FAIL DISCUSS',
      fixed: root(
        '## Commands',
        '',
        '- `npm run build`: build the project',
        '- `npm run test`: run the tests',
        '- `npm run lint`: run the linter',
      ),
    },
    'a command': { files: root('Run `npm test`.') },
    'a script that is its own command': { files: { ...root('Check with `scripts/lint`.'), 'scripts/lint': '' } },
    'a pointer to them': { files: { ...root('The commands are in [the guide](guide.md).'), 'guide.md': 'x' } },
    'a second file beside one that has them': {
      files: { ...root('Run `npm test`.'), '.claude/CLAUDE.md': lines(RULE) },
      audit: '.claude/CLAUDE.md',
    },
    'a project without any': { files: { 'CLAUDE.md': ROOT, 'package.json': '{}' } },
  },
  'H-3': {
    'two packages': { files: { 'CLAUDE.md': ROOT, ...MONOREPO }, at: [1], as: 'FAIL DISCUSS' },
    'with an overview': { files: { ...root('- `web/`: pages', '- `server/`: API'), ...MONOREPO } },
    'components in bold': { files: { ...root('## Stack', '', '- **web** renders pages', '- **server** answers them'), ...MONOREPO } },
    'a structure section': { files: { ...root('## Structure', '', ...INVENTORY), ...MONOREPO } },
    'one component': { files: { 'CLAUDE.md': ROOT } },
  },
  'H-4': {
    bare: { files: root('Never use floats.'), at: [5], as: 'INFO DISCUSS' },
    'with an alternative': { files: root('Never use floats. Use cents.') },
  },
  'H-5': {
    persona: { files: root('You are a senior TypeScript engineer.'), at: [5], as: 'INFO DISCUSS' },
    'a fact': { files: root('You are in a worktree.') },
  },
  'H-6': {
    generic: { files: root('Write clean code.'), at: [5], as: 'INFO DISCUSS' },
    concrete: { files: root('Write amounts in cents.') },
  },
  'H-7': {
    vague: { files: root('Be careful with refunds.'), at: [5], as: 'INFO DISCUSS' },
    explained: { files: root('Be careful with refunds, since banks settle overnight.') },
  },
  'H-8': {
    enforced: { files: { ...root('Use single quotes.'), '.prettierrc': '{}' }, at: [5], as: 'INFO DISCUSS' },
    'no formatter': { files: root('Use single quotes.') },
  },
  'H-9': { long: { files: root(...SAMPLE), at: [6], as: 'INFO DISCUSS' }, short: { files: root(...SAMPLE.slice(0, 20), '```') } },
  'H-10': {
    leftover: {
      files: root('This file provides guidance to Claude Code (claude.ai/code) when working with code in this repository.'),
      at: [5],
      as: 'INFO DISCUSS',
    },
    'own words': { files: root('This file is kept short on purpose.') },
  },
  G: {
    'a project fact': {
      files: { 'CLAUDE.md': ROOT, 'CLAUDE.local.md': lines('- I like short answers.', '- Run `npm run migrate` before the tests.') },
      audit: 'CLAUDE.local.md',
      at: [2],
      as: 'JUDGMENT DISCUSS',
      fixed: { ...root('- Run `npm run migrate` before the tests.'), 'CLAUDE.local.md': lines('- I like short answers.') },
    },
    'a heading that the shared file has': {
      files: {
        ...root('## Setup', '', '- Tea first.', '', '## Later', '', 'Cake.'),
        'CLAUDE.local.md': lines('- I like short answers.', '', '## Setup', '', '- Run `npm run migrate` before the tests.'),
      },
      audit: 'CLAUDE.local.md',
      at: [5],
      fixed: {
        ...root('## Setup', '', '- Tea first.', '- Run `npm run migrate` before the tests.', '', '## Later', '', 'Cake.'),
        'CLAUDE.local.md': lines('- I like short answers.'),
      },
    },
    'a habit': { files: { 'CLAUDE.md': ROOT, 'CLAUDE.local.md': lines('I run `npm test` on my laptop.') }, audit: 'CLAUDE.local.md' },
    'a credential': {
      files: { 'CLAUDE.md': ROOT, 'CLAUDE.local.md': lines('Run `DB_PASSWORD=hunter2 npm run migrate`.') },
      audit: 'CLAUDE.local.md',
    },
  },
  H: {
    moved: {
      files: { ...root(`Rates are in \`${TAX}\`.`), '.memd.json': '{"stamps": false}' },
      later: [{ 'src/billing/vat.ts': movedFrom(TAX) }],
      at: [5],
      as: 'FAIL DISCUSS',
      fixed: root('Rates are in `src/billing/vat.ts`.'),
    },
    present: { files: root(`Rates are in \`${TAX}\`.`) },
    'a classic file': { files: { ...root(`Rates are in \`${TAX}\`.`), 'SKILL.md': 'x' }, later: [{ [TAX]: null }] },
  },
  H2: {
    tracked: { files: root('Never commit `.env`.'), later: [{ '.env': 'A=1' }], at: [5], as: 'FAIL DISCUSS', fixed: false },
    absent: { files: root('Never commit `.env`.') },
  },
  I: {
    'the TODO is gone': {
      files: { ...root(`Mind the TODO in \`${TAX}\`.`), [TAX]: code(3, '// TODO') },
      later: [{ [TAX]: code(3) }],
      at: [5],
      as: 'JUDGMENT DISCUSS',
    },
    'the TODO is there': {
      files: { ...root(`Mind the TODO in \`${TAX}\`.`), [TAX]: code(3, '// TODO') },
      later: [{ [TAX]: code(4, '// TODO') }],
    },
    'the large file is small': {
      files: { ...root(`\`${TAX}\` is a 2,000-line file.`), [TAX]: code(2000) },
      later: [{ [TAX]: code(90) }],
      at: [5],
    },
    'the large file shrank a little': {
      files: { ...root(`\`${TAX}\` is a 2,000-line file.`), [TAX]: code(2000) },
      later: [{ [TAX]: code(1500) }],
    },
  },
  I2: {
    drifted: {
      files: { ...root(`See \`vatOf\` in \`${TAX}:5\`.`), [TAX]: code(99, 'function vatOf() {}') },
      at: [5],
      as: 'JUDGMENT AUTO',
      fixed: root(`See \`vatOf\` in \`${TAX}\`.`),
    },
    'in words': {
      files: { ...root(`See \`vatOf\` in \`${TAX}\` (line 5).`), [TAX]: code(99, 'function vatOf() {}') },
      at: [5],
      fixed: root(`See \`vatOf\` in \`${TAX}\`.`),
    },
    near: { files: { ...root(`See \`vatOf\` in \`${TAX}:70\`.`), [TAX]: code(99, 'function vatOf() {}') } },
    'with a hint': { files: { ...root(`See \`vatOf\` in \`${TAX}:5\`; search for the name.`), [TAX]: code(99, 'function vatOf() {}') } },
  },
  J: {
    'a bare inventory': { files: root('## Files', '', ...INVENTORY), at: [5], as: 'JUDGMENT DISCUSS', fixed: { 'CLAUDE.md': ROOT } },
    defaults: {
      files: root('## Style', '', '- Write clean code.', '- Follow best practices.', RULE),
      at: [5],
      fixed: root('## Style', '', RULE),
    },
    'what a linter enforces': {
      files: { ...root('## Style', '', '- Use single quotes.', '- No semicolons.'), '.prettierrc': '{}' },
      at: [5],
      fixed: { 'CLAUDE.md': ROOT },
    },
    'a bare tree': {
      files: { 'CLAUDE.md': ROOT, ...child(RULE, '', '## Files', '', '```', 'src/', '├── api/', '├── ui/', '└── store/', '```') },
      audit: CHILD,
      at: [3],
      fixed: child(RULE),
    },
    'a tree with a column of notes': {
      files: root('## Files', '', '```', 'src/api/     handlers', 'src/ui/      pages', 'src/store/   rows', 'src/queue/   jobs', '```'),
    },
    'a reading order': { files: root('## First reads', '', ...INVENTORY.map((item, at) => `${at + 1}.${item.slice(1)}`)) },
    'an annotated list': {
      files: root('## Files', '', ...INVENTORY.map((item, at) => `${item}: ${['cached', 'streamed', 'pooled', 'retried'][at]}`)),
    },
    'a catalogue with a source of truth': { files: root('## Files', '', 'The manifest is the source of truth:', '', ...INVENTORY) },
    'a safety checklist': { files: root('## Security review', '', ...INVENTORY) },
    'a table': { files: root('## Files', '', '| File |', '|---|', ...INVENTORY.map(item => `| ${item.slice(2)} |`)) },
    'an example': { files: root('## Example layout', '', ...INVENTORY) },
  },
  'structure-only': {
    'no warning': { files: root(...INVENTORY), at: [1], as: 'INFO DISCUSS' },
    'a warning': { files: root(...INVENTORY, '', 'A missing rate is silently taken as zero.') },
  },
  L: {
    fillers: {
      files: root('It is important to note that carts expire. In order to pay, log in.'),
      at: [5],
      as: 'JUDGMENT DISCUSS',
      fixed: root('Carts expire. To pay, log in.'),
    },
    'a comma after the filler': {
      files: root('It is important to note that, after an hour, carts expire.'),
      at: [5],
      fixed: root('After an hour, carts expire.'),
    },
    'one small filler': { files: root('In order to pay, log in.') },
    'inside code': { files: root('Print `due to the fact that in order to in the event that`.') },
  },
  M: {
    'a long sample': {
      files: root(...NOTES, '', '## Payload', '', 'Parsed by [routes](src/api/routes.ts).', '', ...SAMPLE),
      at: [26],
      as: 'JUDGMENT DISCUSS',
      fixed: {
        ...root(
          ...NOTES,
          '',
          '## Payload',
          '',
          'For this topic, read [.claude/references/payload.md](.claude/references/payload.md) first.',
        ),
        '.claude/references/payload.md': lines('## Payload', '', 'Parsed by [routes](../../src/api/routes.ts).', '', ...SAMPLE),
      },
    },
    'most of the file': { files: root('## Payload', '', ...SAMPLE) },
    'a right way beside a wrong one': { files: root(...NOTES, '', '## Payload', '', ...SAMPLE.toSpliced(1, 0, '// Bad: floats')) },
    'samples that illustrate rules': { files: root(...NOTES, '', '## Payload', '', RULE, '- Keys must be sorted.', '', ...SAMPLE) },
    'a sample labelled as wrong': { files: root(...NOTES, '', '## Payload', '', '**Incorrect:**', '', ...SAMPLE) },
    'in a skills folder': {
      files: { 'CLAUDE.md': ROOT, '.agents/skills/pay/AGENTS.md': lines(...NOTES, '', '## Payload', '', ...SAMPLE) },
      audit: '.agents/skills/pay/AGENTS.md',
    },
    conventions: { files: root(...NOTES, '', '## Conventions', '', ...SAMPLE) },
    'a diagram': { files: root(...NOTES, '', '## Payload', '', '```mermaid', ...SAMPLE.slice(1)) },
    "the folder's own topic": { files: { 'CLAUDE.md': ROOT, ...child(...NOTES, '', '## Billing payload', '', ...SAMPLE) }, audit: CHILD },
    'part of a skill': {
      files: { 'CLAUDE.md': ROOT, 'src/billing/SKILL.md': 'x', ...child(...NOTES, '', '## Payload', '', ...SAMPLE) },
      audit: CHILD,
    },
    'a short sample': { files: root('## Payload', '', ...SAMPLE.slice(0, 10), '```') },
  },
  N: {
    twice: {
      files: root(LONG, '', '## More', '', '- Round all the invoice totals to cents before tax.', RULE),
      at: [9],
      as: 'JUDGMENT DISCUSS',
      fixed: root(LONG, '', '## More', '', RULE),
    },
    'a whole section': {
      files: root('## Totals', '', LONG, '', '```js', 'round(1)', '```', '', '## Totals', '', LONG, '', '```js', 'round(1)', '```'),
      at: [13],
      fixed: root('## Totals', '', LONG, '', '```js', 'round(1)', '```'),
    },
    'a recap': { files: root(LONG, '', '## Checklist', '', LONG) },
    'a short entry': { files: root('- Zod for form input checks', '', '## Forms', '', '- Zod for form input checks') },
    'under two different items': {
      files: root('- CLI', '  - Holds no business logic or validation rules.', '- MCP', '  - Holds no business logic or validation rules.'),
    },
    opposites: { files: root('- Round invoice totals to whole cents.', '- Never round invoice totals to whole cents.') },
  },
  O: {
    'a work log': {
      files: root('## Recent changes', '', '- Fixed the cart.', '- Added refunds.', '- Removed coupons.'),
      at: [5],
      as: 'JUDGMENT DISCUSS',
      fixed: { 'CLAUDE.md': ROOT },
    },
    'an instruction and an open item in a log stay': {
      files: root('## Status', '', '- ✅ Cart', '- ✅ Refunds', '- ✅ Coupons', '- ✅ Use `FAST=1` for the new cart', '- ⏳ Gift cards'),
      at: [5],
      fixed: root('## Status', '', '- ✅ Use `FAST=1` for the new cart', '- ⏳ Gift cards'),
    },
    'generic advice in a classic file': {
      files: { ...root('## Style', '', '- Write clean code.', '- Follow best practices.'), 'SKILL.md': 'x' },
      at: [5],
      fixed: { 'CLAUDE.md': ROOT },
    },
    'a placeholder': { files: root('## Pitfalls', '', '_None documented yet._'), at: [5], fixed: { 'CLAUDE.md': ROOT } },
    'what J has found': { files: root('## Style', '', '- Write clean code.', '- Follow best practices.') },
    'steps under the same heading': {
      files: root('## Schema changes', '', '- Add a migration.', '- Update the seed.', '- Run the tests.'),
    },
  },
  K: {
    'a merge conflict': { files: root('<<<<<<< HEAD', 'a', '', '>>>>>>> other'), at: [5], as: 'JUDGMENT SPECIAL', fixed: false },
    'two files that disagree': {
      files: { ...root('- Use npm.'), 'AGENTS.md': lines('- Use pnpm.'), 'pnpm-lock.yaml': '' },
      at: [5],
      fixed: false,
    },
    'the repository takes a side': { files: { ...root('- Node 20'), 'AGENTS.md': lines('- Node 22'), '.nvmrc': '22' } },
    'the repository contradicts both': { files: { ...root('- Node 18'), 'AGENTS.md': lines('- Node 20'), '.nvmrc': '22' } },
    'one shown in a fence': { files: root('```', '<<<<<<< HEAD', '```') },
  },
}

for (const [rule, rows] of Object.entries(TABLE)) {
  t.test(rule, async t => {
    for (const [name, { files, later = [], audit: file, at = [], as, fixed }] of Object.entries(rows)) {
      const { repo, commit, audit, approve } = project(files)
      for (const change of later) commit(change)
      const found = (await audit(file)).findings.filter(finding => finding.rule === rule)
      if (
        !t.same(
          found.map(finding => finding.line),
          at,
          name,
        )
      )
        continue
      if (as) t.equal(`${found[0].severity} ${found[0].bucket}`, as, `${name}: kind`)
      if (fixed === false) t.same(found[0].fixes, [], `${name}: no fix`)
      if (!fixed) continue
      await approve(found[0].id)
      t.same(
        Object.fromEntries(Object.keys(fixed).map(path => [path, fs.existsSync(`${repo.root}/${path}`) ? repo.read(path) : null])),
        fixed,
        `${name}: fixed`,
      )
    }
  })
}
