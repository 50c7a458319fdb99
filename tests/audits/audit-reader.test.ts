import t from 'tap'
import { resolvePaths } from '../../config/paths.js'
import { judgmentsOf } from '../../daemon/api/audit.js'
import { Host } from '../../daemon/api/host.js'
import { lines } from './project.js'
import { density, placement, withReader } from './reader.js'

const TOP = [
  '# Shop',
  '',
  'Shop is a web store: routes are in `src/api/`, invoices in `src/billing/` and pages in `src/ui/`. `npm test` runs the tests.',
  '',
]
const ROOT = lines(
  ...TOP,
  '## Rules',
  '',
  '- Wrap every write in a transaction.',
  '- Prices include tax.',
  '',
  '## Pages',
  '',
  '- Buttons take their colour from the theme.',
)
const CHILD = 'src/ui/CLAUDE.md'
const UI = lines(
  '# UI',
  '',
  '## Habits',
  '',
  '- No write may happen outside a transaction.',
  '- Show prices with the tax already added.',
  '- Dialogs close on Escape.',
)
const FILES = { 'CLAUDE.md': ROOT, [CHILD]: UI }
const restated = (text, original, line = 7) =>
  placement(text, { verdict: 'restated', text, original: { file: 'CLAUDE.md', line, text: original } })
const TRANSACTION = restated('No write may happen outside a transaction.', 'Wrap every write in a transaction.')
const TAX = restated('Show prices with the tax already added.', 'Prices include tax.', 8)
const PAGES = placement('Buttons', { verdict: 'wrong-scope', target: 'src/ui', why: 'only pages have buttons' })
const judged = report => report.files.flatMap(file => file.findings).filter(finding => finding.byReader)
const whys = report => report.run.dropped.map(({ why }) => why)

t.test('without a flag no reader starts, and one line says what is left', async t => {
  const { repo, sent } = withReader(t, FILES)
  t.match(repo.memd('audit', '.').stdout, 'Not judged for meaning: 4 sections. Add --review to ask your agent.')
  t.same(Object.keys(repo.json('audit')), ['version', 'files', 'costs', 'problems', 'applied', 'refused'])
  t.match(repo.memd('audit', '--dry-run').stdout, 'Nothing was sent.')
  t.same(sent(), [])
})

t.test('a finding is a JUDGMENT that only its own approval applies, and undo takes back', async t => {
  const { repo, script, sent } = withReader(t, FILES)
  script(TRANSACTION, PAGES)
  const report = repo.json('audit', '.', '--review', '--yes')
  t.match(judged(report), [
    {
      rule: 'A',
      severity: 'JUDGMENT',
      bucket: 'DISCUSS',
      line: 10,
      reason: /^the reader finds .*only pages have buttons/,
      hasDefault: false,
    },
    { rule: 'B', severity: 'JUDGMENT', bucket: 'DISCUSS', line: 5, evidence: [{ text: /^CLAUDE.md:7 says/ }] },
  ])
  t.same(report.applied, [])
  t.match(sent()[1].prompt, '7| - Wrap every write in a transaction.', 'the child comes with its parent')
  repo.memd('approve', '--all')
  t.equal(repo.git('status', '--porcelain'), '')

  t.equal(repo.json('audit', '.', '--review').run.sent, 0)
  const plain = repo.memd('audit', '.')
  t.equal(plain.status, 0)
  t.notMatch(plain.stdout, 'Not judged')
  t.same(judged(repo.json('audit', '.')), judged(report))

  t.equal(repo.json('approve', ...judged(report).map(({ id }) => id)).applied.length, 2)
  t.notMatch(repo.read('CLAUDE.md'), 'Pages')
  t.equal(repo.read(CHILD), UI.replace(/- No write.*\n/, '') + lines('', '## Pages', '', '- Buttons take their colour from the theme.'))
  repo.memd('undo')
  t.equal(repo.git('status', '--porcelain'), '')
})

t.test('an answer stands as long as its own text and its original do', async t => {
  const { repo, script, exported } = withReader(t, FILES)
  script(TRANSACTION, TAX, PAGES)
  const [, first] = judged(repo.json('audit', '.', '--review'))
  repo.memd('approve', first.id)
  t.match(judged(repo.json('audit', '.')), [{ rule: 'A' }, { rule: 'B', reason: /Show prices/ }], 'the line beside a fixed one')
  t.same(
    exported('audit', '.').flatMap(task => task.statements.map(({ file }) => file)),
    [CHILD],
  )
  repo.write({ 'CLAUDE.md': ROOT.replace('Prices include tax.', 'Prices include tax. Fees do not.').replace('include tax', 'exclude tax') })
  t.same(
    judged(repo.json('audit', '.')).map(({ rule }) => rule),
    ['A'],
  )
})

t.test('an answer that points at what is not there is dropped, and asked for again', async t => {
  const { repo, script, exported } = withReader(t, FILES)
  script(
    placement('Shop is', { verdict: 'team' }),
    placement('Wrap every', { verdict: 'depends', target: 'src/api/CLAUDE.md' }),
    placement('Wrap every', { verdict: 'changed', text: 'Prices include tax.' }),
    placement('Wrap every', { verdict: 'passing', text: 'Prices may fall.' }),
    placement('Buttons', { verdict: 'wrong-scope', target: 'src/theme' }),
    restated('Dialogs close on Escape.', 'Every dialog closes on Escape.'),
    TAX,
  )
  const report = repo.json('audit', '.', '--review')
  t.same(whys(report), [
    'it says "team" of a file that is shared already',
    'it names src/api/CLAUDE.md, which is no memory file below CLAUDE.md',
    'it says "changed" and gives no proof',
    'its "text" is not in that section: "Prices may fall."',
    'it names src/theme, which is no folder of the repository',
    'CLAUDE.md:7 does not say "Every dialog closes on Escape."',
  ])
  t.match(judged(report), { length: 1, 0: { reason: /Show prices/ } })
  t.equal(exported('audit', '.').flatMap(task => task.statements).length, 4)
})

t.test('an edit between export and import voids only that section', async t => {
  const { repo, exported, answersFile } = withReader(t, FILES)
  const [, rules, pages] = exported('audit')[0].statements
  repo.write({ 'CLAUDE.md': ROOT.replace('- Prices include tax.', '- Prices include tax.\n- Refunds take a week.') })
  const report = repo.json(
    'audit',
    '--import',
    answersFile([
      { id: rules.id, verdict: 'passing' },
      { id: pages.id, ...PAGES.answer },
    ]),
  )
  t.match(whys(report), [/its text has changed/])
  t.match(judged(report), { length: 1, 0: { rule: 'A', line: 11 } })
})

t.test('it clears a candidate, leaves a FAIL, and respects a dismissal', async t => {
  const billing = ['## Invoices', '', '- Round in `src/billing/invoice.ts` only.', '- Never cache what `src/billing/tax.ts` returns.']
  const files = { 'CLAUDE.md': ROOT + lines('', ...billing), [CHILD]: `${UI}- Wrap every write in a transaction.\n` }
  const rules = report =>
    report.files.flatMap(file => file.findings).flatMap(({ rule, severity }) => (severity === 'INFO' ? [] : `${rule} ${severity}`))
  const cleared = withReader(t, files)
  t.same(rules(cleared.repo.json('audit', '.')), ['A JUDGMENT', 'B FAIL'])
  t.same(rules(cleared.repo.json('audit', '.', '--review')), ['B FAIL'])
  t.same(await judgmentsOf(await new Host(resolvePaths(cleared.repo.env)).workspace(cleared.repo.root)), [])

  const { repo, script } = withReader(t, files)
  repo.memd('dismiss', repo.json('audit').files[0].findings.find(({ rule }) => rule === 'A').id)
  script(placement('Round in', { verdict: 'wrong-scope', target: 'src/billing' }), {
    ...restated('Wrap every write in a transaction.', 'Wrap every write in a transaction.'),
    in: CHILD,
  })
  t.same(rules(repo.json('audit', '.', '--review')), ['B FAIL'])
})

t.test('text moves between the shared and the local file, and a dependency goes', async t => {
  const more = [
    '## Notes',
    '',
    'The spare laptop is slow. Releases are cut on Mondays.',
    '',
    'Naming, for all code, is settled in the notes of the UI folder.',
    '',
    '- The search rewrite lands next week.',
  ]
  const local = lines('- Reviews come before a merge.', '- The admin password is in the vault.', '- I like tabs.')
  const { repo, script } = withReader(t, { ...FILES, 'CLAUDE.md': lines(...TOP, ...more), 'CLAUDE.local.md': local })
  script(
    placement('laptop', { verdict: 'personal', text: 'The spare laptop is slow.' }),
    placement('laptop', { verdict: 'depends', text: 'Naming, for all code,', target: CHILD }),
    placement('laptop', { verdict: 'passing', text: '- The search rewrite lands next week.' }),
    placement('tabs', { verdict: 'team', text: 'Reviews come before a merge.' }),
    placement('tabs', { verdict: 'team', text: 'The admin password is in the vault.' }),
  )
  const found = judged(repo.json('audit', '.', '--review'))
  t.same(
    found.map(({ rule, fixes }) => [rule, fixes[0]]),
    [
      ['G2', 'move to CLAUDE.local.md'],
      ['G2', 'cut it'],
      ['D', 'drop the reference'],
      ['G', 'move to CLAUDE.md'],
      ['G', undefined],
    ],
  )
  for (const _ of found.slice(1)) repo.memd('approve', judged(repo.json('audit', '.')).find(({ fixes }) => fixes.length > 0).id)
  t.equal(
    repo.read('CLAUDE.md'),
    lines(...TOP, '## Notes', '', 'Releases are cut on Mondays.', '', '## General', '', '- Reviews come before a merge.'),
  )
  t.equal(
    repo.read('CLAUDE.local.md'),
    lines('- The admin password is in the vault.', '- I like tabs.', '', '## Notes', '', 'The spare laptop is slow.'),
  )
})

t.test('"changed in kind" lasts as long as its proof', async t => {
  const { repo, script } = withReader(t, { 'CLAUDE.md': lines(...TOP, '## Jobs', '', 'Nobody has written the worker yet.') })
  const quotes = [{ file: 'src/queue/worker.ts', line: 2, text: 'export function drain() {}' }]
  script(placement('Nobody', { verdict: 'changed', quotes, rewrite: 'The worker is `src/queue/worker.ts`.' }))
  t.match(judged(repo.json('audit', '--review')), [
    { rule: 'I', evidence: [{ text: /worker.ts:2 has/ }], fixes: ["use the reader's text"] },
  ])
  repo.commit({ 'src/queue/worker.ts': 'export const later = 1\n' })
  t.same(judged(repo.json('audit')), [])
})

const LONG = 'Whenever it so happens that the schema has been altered, somebody then has to go and run `npm run migrate` by hand.'

t.test('--density gives the tighter text or the cut, with the tokens saved', async t => {
  const text = lines(
    ...TOP,
    '## Schema',
    '',
    LONG,
    '',
    '## Spirit',
    '',
    'We are proud of what we make.',
    '',
    '## Checks',
    '',
    'The tests are run with `npm test`.',
  )
  const { repo, script, sent } = withReader(t, { 'CLAUDE.md': text.replaceAll('\n', '\r\n') })
  script(
    density('Whenever', { verdict: 'wordy', rewrite: '## Schema\n\nAfter a schema change,\nrun `npm run migrate`.' }),
    density('proud', { verdict: 'needless' }),
    density('are run with', { verdict: 'repeated', original: { file: 'CLAUDE.md', line: 3, text: '`npm test` runs the tests.' } }),
  )
  repo.memd('audit', '--review')
  const found = judged(repo.json('audit', '--density', '--review'))
  t.equal(sent().length, 2, 'placement is not asked again')
  t.same(
    found.map(({ rule, tokensSaved }) => [rule, tokensSaved > 5]),
    [
      ['O', true],
      ['N', true],
      ['L', true],
    ],
  )
  t.same(judged(repo.json('audit')), [])
  for (const _ of found) repo.memd('approve', judged(repo.json('audit', '--density'))[0].id)
  t.equal(
    repo.read('CLAUDE.md'),
    lines(...TOP, '## Schema', '', 'After a schema change,', 'run `npm run migrate`.').replaceAll('\n', '\r\n'),
  )
})

t.test('a rewrite is checked, and a credential is neither sent nor overwritten', async t => {
  const key = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_')
  const safety = 'Always, without any exception at all, sanitize what a customer types. Pages are short.'
  const text = lines(
    ...TOP,
    '## Schema',
    '',
    LONG,
    '',
    '## Input',
    '',
    safety,
    '',
    '## Bot',
    '',
    `As far as anybody knows, the bot signs in with ${key} at all times.`,
  )
  const { repo, script, sent } = withReader(t, { 'CLAUDE.md': text })
  const wordy = (on, rewrite) => density(on, { verdict: 'wordy', rewrite })
  script(
    wordy('Whenever', 'Run `npm run migrate`, then `npm run reseed`.'),
    wordy('Whenever', 'Migrate after a schema change.'),
    wordy('Whenever', `${LONG} Really.`),
    wordy('Whenever', 'Run\u200b `npm run migrate`.'),
    wordy('sanitize', 'Pages are short, and what a customer types is kept as it is.'),
    density('sanitize', { verdict: 'needless' }),
    wordy('the bot', 'The bot signs in with ghp_****.'),
  )
  const report = repo.json('audit', '--density', '--review')
  t.match(whys(report), [
    /the new text says `.*reseed`/,
    /loses `npm run migrate`/,
    /no shorter/,
    /invisible character/,
    /loses what the text says of secrets/,
  ])
  t.same(
    judged(report).map(({ rule, fixes }) => [rule, fixes]),
    [
      ['O', []],
      ['L', []],
    ],
  )
  t.notMatch(JSON.stringify([sent(), report]), key)
})

t.test('a long file is asked about in tasks of bounded size', async t => {
  const sections = Array.from({ length: 60 }, (_, at) => `## Part ${at}\n\n${`Shelf ${at} holds many boxes of goods. `.repeat(40)}\n`)
  const tasks = withReader(t, { 'CLAUDE.md': lines(...TOP, ...sections) }).exported('audit')
  t.equal(tasks.flatMap(task => task.statements).length, 61)
  t.ok(tasks.every(({ prompt, statements }) => prompt.length < 55_000 && statements.every(({ text }) => prompt.includes(text.trim()))))
})
