import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import t from 'tap'
import { judgmentsOf } from '../../daemon/api/audit.js'
import { workspaceOf } from '../helpers/claims.js'
import { movedFrom } from '../helpers/sandbox.js'
import { lines, numbered, projects } from './project.js'

const project = projects(t)

const CHILD = 'src/billing/CLAUDE.md'
const RULE = '- Never round money with floats.'
const ROOT = lines('# Shop', '', 'Shop is a web store. Run `npm test` first.', '', RULE)
const BILLING = lines('', '## Billing', '', '- Rates are in `src/billing/tax.ts`.', '- Totals are in `src/billing/invoice.ts`.')
const VERSION = JSON.parse(fs.readFileSync('package.json', 'utf8')).version
const RESTATING = { 'CLAUDE.md': ROOT, [CHILD]: lines(RULE, '- VAT must be per line.') }

const markdownIn = repo =>
  Object.fromEntries(
    repo
      .git('ls-files', '-co', '--exclude-standard', '*.md')
      .split('\n')
      .map(file => [file, repo.read(file)]),
  )
const rulesOf = report => report.findings.map(({ rule }) => rule)

t.test('roles depend on where one stands, and numbers on the last list', async t => {
  const { call, repo } = project({
    ...RESTATING,
    'CLAUDE.local.md': 'Mine.\n',
    'src/ui/AGENTS.md': 'Pages.\n',
    'a/b/c/d/e/f/g/CLAUDE.md': 'Deep.\n',
  })
  const listed = async folder => (await call('auditList', {}, folder)).files.map(({ number, path, role }) => `${number} ${path} ${role}`)
  await t.rejects(call('audit', { targets: ['1'] }), /no list to pick from/)
  t.same(await listed(''), ['1 CLAUDE.md root', '2 CLAUDE.local.md local', `3 ${CHILD} child`, '4 src/ui/AGENTS.md child'])
  t.match(repo.memd('audit', '4').stdout, 'src/ui/AGENTS.md · child, parent unavailable')
  t.same(await listed('src/billing'), ['1 CLAUDE.md ancestor', '2 CLAUDE.local.md local', `3 ${CHILD} child`])
  await t.rejects(call('audit', { targets: ['4'] }), /the last list has no number 4/)
  const local = (await call('audit', { targets: ['2'], density: true })).files[0]
  t.same([local.path, local.counts], ['CLAUDE.local.md', { PASS: 2, FAIL: 0, INFO: 0, JUDGMENT: 0 }], 'a local file gets only B and G')
  await t.rejects(call('audit', {}, 'src/api'), /this folder has no CLAUDE.md/)
  await t.rejects(call('audit', { targets: ['package.json'] }), /no CLAUDE.md, AGENTS.md or GEMINI.md to audit at package.json/)
  await t.rejects(call('audit', { targets: ['nowhere.md'] }), /nowhere.md does not exist/)
  await t.rejects(call('audit', { targets: ['..'] }), /outside this repository/)
})

t.test('with no argument it takes the file in use', async t => {
  for (const files of [{ 'AGENTS.md': ROOT }, { 'AGENTS.md': ROOT, 'CLAUDE.md': '@AGENTS.md\n' }]) {
    t.same(
      (await project(files).call('audit')).files.map(({ path }) => path),
      ['AGENTS.md'],
    )
  }
  t.same((await project({}).call('audit')).files, [])
})

t.test('config switches rules off, and density runs only on request', async t => {
  const { call, repo } = project({ 'CLAUDE.md': `${ROOT}${BILLING}\n## Pitfalls\n\nTBD\n\n## Style\n\nYou are a senior engineer.\n` })
  t.same(rulesOf((await call('audit')).files[0]), ['A', 'E', 'H-5'])
  t.same(rulesOf((await call('audit', { density: true })).files[0]), ['A', 'E', 'H-5', 'O'])
  repo.write({ '.memd.json': JSON.stringify({ rules: { A: false, F: false, O: false } }) })
  t.same(rulesOf((await call('audit', { density: true })).files[0]), ['E'])
})

t.test('a dismissed JUDGMENT becomes PASS, and a dismissed FAIL stays', async t => {
  const { call, audit, repo } = project({ ...RESTATING, 'CLAUDE.md': ROOT + BILLING })
  const workspace = await workspaceOf(repo)
  t.same(
    (await judgmentsOf(workspace)).map(({ rule }) => rule),
    ['A'],
  )
  const before = await audit()
  await audit(CHILD)
  await call('dismiss', { all: true })
  repo.write({ 'CLAUDE.md': `${ROOT}- Prices include VAT.\n${BILLING}` })
  t.same((await audit()).counts, { ...before.counts, PASS: before.counts.PASS + 1, JUDGMENT: 0 })
  t.same(await judgmentsOf(workspace), [])
  t.equal((await audit(CHILD)).verdict, 'NON-COMPLIANT')
})

t.test('the opposite of a rule is no copy of it', async t => {
  const rule = state => `- Turn the telemetry exporter ${state} in the billing worker image.`
  const rulesWith = async state =>
    rulesOf(await project({ 'CLAUDE.md': ROOT + lines(rule('on')), [CHILD]: lines(rule(state)) }).audit(CHILD))
  t.same([(await rulesWith('on')).includes('B'), (await rulesWith('off')).includes('B')], [true, false])
})

t.test('a copy is not deleted once its original is gone', async t => {
  const twice = '- Round all invoice totals to whole cents.'
  const cases: [object, string, string, object][] = [
    [RESTATING, CHILD, 'B', { 'CLAUDE.md': ROOT.replace(RULE, '') }],
    [{ 'CLAUDE.md': ROOT + lines(twice, '- Ship daily.', twice) }, 'CLAUDE.md', 'N', { 'CLAUDE.md': ROOT + lines('- Ship daily.', twice) }],
  ]
  for (const [files, file, rule, edit] of cases) {
    const { audit, approve, repo } = project(files)
    const { id } = (await audit(file)).findings.find(finding => finding.rule === rule)
    repo.write(edit)
    const before = markdownIn(repo)
    t.same((await approve(id)).applied, [], rule)
    t.same(markdownIn(repo), before)
  }
})

t.test('memd audit reports, changes nothing unasked, and applies with --yes', async t => {
  const { repo } = project(RESTATING)
  const first = repo.memd('audit', CHILD)
  const [id] = /f-[\da-f]{8}/.exec(first.stdout) ?? []
  t.equal(first.status, 1)
  t.equal(
    first.stdout,
    lines(
      `memd ${VERSION}`,
      '',
      `${CHILD} · child of CLAUDE.md · 2 lines · ~15 tokens`,
      '',
      '  CCP: what changes together stays together',
      '    FAIL B line 1: "Never round money with floats." restates CLAUDE.md',
      '      CLAUDE.md:5 says "Never round money with floats."',
      `      AUTO ${id} delete the copy`,
      '',
      '  NON-COMPLIANT: PASS 20 · FAIL 1 · INFO 0 · JUDGMENT 0',
      '  Buckets: AUTO 1 · DISCUSS 0 · SPECIAL 0',
      '',
      'Not judged for meaning: 1 section. Add --review to ask your agent.',
      '',
      `${CHILD}: applied 0, skipped 1, failed 0`,
      'Review with `memd approve`, or decline with `memd dismiss ID`. Run `memd audit` again after any change.',
    ),
  )
  t.equal(repo.git('status', '--porcelain'), '')
  t.match(
    repo.memd('audit', CHILD, 'fast').stdout,
    `${CHILD}: applied 1, skipped 0, failed 0\n  ✓ line 1: delete the copy (memd undo ${id})\n`,
  )
  t.equal(repo.memd('audit', CHILD).status, 0)
  repo.memd('undo')
  t.equal(repo.git('status', '--porcelain'), '')
  t.match(repo.json('audit', '.', '-y'), { files: [{ path: 'CLAUDE.md' }, { path: CHILD }], applied: [{ id }], refused: [] })
})

t.test('--yes corrects a false line rather than move it away', async t => {
  const { repo, commit } = project({
    'CLAUDE.md': `${ROOT}${BILLING}- Refunds are in \`src/billing/refund.ts\`.\n`,
    'src/billing/refund.ts': 'export {}\n',
  })
  commit({ 'src/billing/credit.ts': movedFrom('src/billing/refund.ts') })
  t.match(repo.json('audit', '--yes').files[0].findings, [{ rule: 'A' }])
  t.notMatch(Object.values(markdownIn(repo)).join(''), 'refund.ts')
})

const section = (title, body) => lines('', `## ${title}`, '', ...body)
const MOVABLE = [
  BILLING,
  section('Pages', [
    '`src/ui/page.ts` is the only file in `src/ui/`.',
    '',
    '<!-- keep this note -->',
    '',
    '### Caching',
    '',
    'Pages expire hourly.',
  ]),
  section('Jobs', ['| File | Role |', '|---|---|', '| `src/queue/worker.ts` | drains |', '| `src/queue/` | the rest |']),
  section(
    'Releasing',
    numbered(22, n => `${n}. release step ${n}`),
  ),
  section(
    'Troubleshooting',
    numbered(22, n => `- symptom ${n} ünïcödé`),
  ),
  section('Payload', ['```json', ...numbered(32, n => `"key${n}": ${n},`), '```']),
  section(
    'Notes',
    numbered(200, n => `- note ${n}`),
  ),
]
const FAULTS = [
  { 'CLAUDE.md': `\n@${CHILD}\n` },
  { 'CLAUDE.md': '\nRows are read in `src/store/db.ts`.\n' },
  { 'CLAUDE.md': '\n- Keep invoices immutable once sent.\n', [CHILD]: '\n## Sent\n\nRemember:\n\n- Keep invoices immutable once sent.\n' },
  { [CHILD]: `\n${RULE}\n` },
  { 'CLAUDE.md': '\nRead the rate table whole. Never grep it.\n', [CHILD]: '\nRead the rate table whole. Never grep it.\n' },
  {
    'CLAUDE.md':
      '\nJobs follow the rules below, wherever in the shop or its warehouse their code may happen to live.\n@src/queue/CLAUDE.md\n',
    'src/queue/CLAUDE.md': 'Never sleep inside a job.\n',
  },
  { [CHILD]: '\nRefunds are negative. Never round money with floats.\n' },
  { [CHILD]: `\n${RULE}\n  ${RULE}\n` },
  {
    'src/ui/CLAUDE.md': lines(
      '```yaml',
      'claude_md:',
      '  scope:',
      '    covers: [ui]',
      '  conventions: [{rule: r, why: 5, keywords: [a, b, c]}]',
      '```',
    ),
  },
]
const lineEnds = fc.constantFrom(
  text => text,
  text => text.replaceAll('\n', '\r\n'),
  text => text.trimEnd(),
)
const options = { seed: 5, numRuns: 8, endOnFailure: true }

t.test('a second run finds the same, and fixing every FAIL gives COMPLIANT', async t => {
  const property = fc.asyncProperty(fc.shuffledSubarray<object>(FAULTS, { minLength: 2 }), lineEnds, async (faults, respell) => {
    const files = { 'CLAUDE.md': lines('# Shop', '', 'Shop is a web store.', '', RULE), [CHILD]: '# Billing\n\nVAT is per line.\n' }
    for (const [file, text] of faults.flatMap(Object.entries)) files[file] = (files[file] ?? '') + text
    const { call, commit, approve } = project(Object.fromEntries(Object.entries(files).map(([file, text]) => [file, respell(text)])))
    commit({ 'src/store/pool.ts': movedFrom('src/store/db.ts') })
    const auditAll = async () => (await call('audit', { targets: ['.'], density: true })).files
    const first = await auditAll()
    t.strictSame(await auditAll(), first)
    const fails = first.flatMap(file => file.findings).filter(finding => finding.severity === 'FAIL')
    t.same((await approve(...fails.map(finding => finding.id))).refused, [])
    t.same(
      (await auditAll()).filter(file => file.verdict !== 'COMPLIANT'),
      [],
      `after ${fails.map(finding => finding.rule).join(' ')}`,
    )
  })
  await fc.assert(property, options)
})

t.test('no move or split loses a line, and undo restores every byte', async t => {
  const rules = new Set()
  const property = fc.asyncProperty(
    fc.shuffledSubarray(MOVABLE, { minLength: 4 }),
    lineEnds,
    fc.boolean(),
    async (sections, respell, hasChild) => {
      const local = respell(lines('My port is 4000.', '', '## Database', '', 'Run `npm run migrate` after pulling.'))
      const { call, repo, approve } = project({
        'CLAUDE.md': respell(ROOT + sections.join('')),
        'CLAUDE.local.md': local,
        ...(hasChild && { [CHILD]: 'VAT is per line.' }),
      })
      const before = markdownIn(repo)
      const { files } = await call('audit', { targets: ['.'], density: true })
      const moves = files.flatMap(file => file.findings).filter(finding => ['A', 'C', 'G', 'M'].includes(finding.rule))
      const { applied } = await approve(...moves.map(move => move.id))
      for (const move of moves) if (applied.some(({ id }) => id === move.id)) rules.add(move.rule)
      const linesIn = texts =>
        Object.values<string>(texts)
          .flatMap(text => text.split(/\r?\n/))
          .filter(Boolean)
      const kept = linesIn(markdownIn(repo))
      t.same(
        linesIn(before).filter(line => !kept.includes(line) || !kept.splice(kept.indexOf(line), 1)),
        [],
        `${applied.length} of ${moves.length} moves`,
      )
      await call('undo')
      t.same(markdownIn(repo), before)
      t.notOk(fs.existsSync(path.join(repo.root, '.claude')))
    },
  )
  await fc.assert(property, options)
  t.same(
    [...rules].sort((a, b) => String(a).localeCompare(String(b))),
    ['A', 'C', 'G', 'M'],
  )
})

t.test('what is forbidden and present is to be mended in the code', async t => {
  const { repo } = project({ 'CLAUDE.md': `${ROOT}- Never commit \`secrets.env\`.\n` })
  repo.commit({ 'secrets.env': 'A=1\n' })
  t.match(repo.memd('audit'), { status: 1, stdout: /FAIL H2 line 6: forbids `secrets.env`.*\n +DISCUSS mend it in the code\n/ })
})
