import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import t from 'tap'
import { movedFrom } from '../helpers/sandbox.js'
import { lines, numbered, projects } from './project.js'

const project = projects(t)

const ALWAYS = lines('---', 'alwaysApply: true', '---')
const scoped = glob => lines('---', `globs: ${glob}`, 'alwaysApply: false', '---')
const points = topic => numbered(12, n => `- The ${topic} ledger keeps entry number ${n} until the books are closed.`)
const BILLING = lines('# Billing', '', '## Invoices', '', ...points('invoice'), '', '## Refunds', '', ...points('refund'))
const JOBS = lines('# Jobs', '', ...points('job'))
const ROOT = lines('# Shop', '', 'Shop is a web store. Run `npm test` first.')
const [ORIGINAL, COPY] = ['.cursor/rules/billing.mdc', '.cursor/rules/shop/billing.mdc']
const pair = (copy, original = ALWAYS + BILLING) => ({ [ORIGINAL]: original, [COPY]: copy })

const exists = (repo, file) => fs.existsSync(path.join(repo.root, file))
async function copiesIn({ call }, targets = ['.']) {
  const { files } = await call('audit', { targets })
  return files.flatMap(file => file.findings.filter(({ rule }) => rule === 'copies').map(finding => ({ ...finding, file: file.path })))
}

const TWO_COPIES = {
  'CLAUDE.md': ROOT,
  [ORIGINAL]: `${ALWAYS}${BILLING}- Credit notes count too.\n- See [\`jobs.mdc\`](mdc:.cursor/rules/jobs.mdc).\n`,
  '.cursor/rules/jobs.mdc': `${ALWAYS}${JOBS}- See the [billing guide](mdc:${ORIGINAL}).\n`,
  [COPY]: `${ALWAYS}\n${BILLING}- See @\`jobs.mdc\`.`,
  '.cursor/rules/shop/jobs.mdc': `${ALWAYS}${JOBS}- See the [billing.mdc](mdc:${COPY}).\n`,
  '.kiro/steering/billing.md': BILLING,
}

t.test('the copies of two rule files are one finding, whose fix can be undone', async t => {
  const shop = project(TWO_COPIES)
  const { repo } = shop
  const tokens = file => Math.ceil(TWO_COPIES[file].length / 4)
  const saved = tokens(COPY) + tokens('.cursor/rules/shop/jobs.mdc')
  const [finding, ...others] = await copiesIn(shop)
  t.same(others, [])
  t.has(finding, {
    file: COPY,
    severity: 'JUDGMENT',
    reason: 'cursor always loads second copies of 2 rule files',
    tokensSaved: saved,
    fixes: ['delete 2 copies'],
  })
  t.same((await shop.call('approve', { all: true })).applied, [], 'it needs its own decision')

  const total = saved + tokens(ORIGINAL) + tokens('.cursor/rules/jobs.mdc') + tokens('CLAUDE.md')
  const plain = repo.memd('audit').stdout
  t.match(plain, `cursor always loads ~${total} tokens in 5 files, of which ~${saved} are second copies\n`)
  t.match(plain, '`memd audit .cursor/rules/shop` offers to remove the copies.')
  repo.memd('audit', '--yes')
  t.ok(exists(repo, COPY), 'a plain audit changes no rule file')
  repo.git('checkout', '.')

  t.match(repo.memd('audit', '.cursor', '--yes'), { status: 0, stdout: `delete 2 copies (memd undo ${finding.id})` })
  t.same(repo.git('diff', '--name-status').split('\n'), [`D\t${COPY}`, 'D\t.cursor/rules/shop/jobs.mdc'])
  t.same(await copiesIn(shop), [])
  repo.memd('undo')
  t.equal(repo.git('status', '--porcelain'), '')
})

t.test('only the files under audit are removed', async t => {
  t.match(await copiesIn(project(TWO_COPIES), [COPY]), [
    { reason: `cursor always loads this file beside ${ORIGINAL}, which it copies`, fixes: ['delete the copy'] },
  ])
})

const claudeRule = globs => lines('---', `paths: ["${globs}"]`, '---') + BILLING
const DELETED: Record<string, [object, ...string[]]> = {
  'other line ends, bullets and wrapping': [
    pair(ALWAYS + BILLING.replaceAll('- ', '* ').replaceAll(' until', '\n  until').replaceAll('\n', '\r\n')),
    COPY,
  ],
  'the file that says less, wherever it lies': [pair(`${ALWAYS}${BILLING}- Credit notes count too.\n`), ORIGINAL],
  'the file that nothing names': [{ ...pair(ALWAYS + BILLING), 'CLAUDE.md': `${ROOT}\nRead \`${COPY}\` first.\n` }, ORIGINAL],
  'two of three': [{ ...pair(ALWAYS + BILLING), '.cursor/rules/billing-old.mdc': ALWAYS + BILLING }, '.cursor/rules/billing-old.mdc', COPY],
  'rules with the same globs': [pair(scoped('src/**') + BILLING, scoped('src/**') + BILLING), COPY],
  'a scoped copy of a rule that always loads': [pair(ALWAYS + BILLING, scoped('src/**') + BILLING), ORIGINAL],
  "a copy of a section of its agent's main file": [
    { 'CLAUDE.md': `${ROOT}\n${BILLING.replaceAll('# ', '## ')}`, '.claude/rules/billing.md': claudeRule('src/**') },
    '.claude/rules/billing.md',
  ],
}
for (const [name, [files, ...gone]] of Object.entries(DELETED)) {
  t.test(`deletes ${name}`, async t => {
    const shop = project(files)
    await shop.approve(...(await copiesIn(shop)).map(({ id }) => id))
    t.same(
      shop.repo.git('diff', '--name-status').split('\n'),
      gone.map(file => `D\t${file}`),
    )
  })
}

const NO_WASTE = {
  'copies for different agents': {
    [ORIGINAL]: ALWAYS + BILLING,
    '.claude/rules/billing.md': BILLING,
    '.github/instructions/billing.instructions.md': BILLING,
    '.kiro/steering/billing.md': BILLING,
  },
  "a copy of another agent's file that this one reads too": { [ORIGINAL]: ALWAYS + BILLING, 'AGENTS.md': BILLING, 'CLAUDE.md': BILLING },
  'rules for different files': pair(scoped('src/ui/**') + BILLING, scoped('src/api/**') + BILLING),
  'a rule that waits to be asked for': pair(lines('---', 'alwaysApply: false', '---') + BILLING),
  'rules for different modes': { '.roo/rules-code/billing.md': BILLING, '.roo/rules-ask/billing.md': BILLING },
  "a package's own copy": { '.claude/rules/billing.md': BILLING, 'src/ui/.claude/rules/billing.md': BILLING },
  skills: { '.claude/skills/a/SKILL.md': BILLING, '.claude/skills/b/SKILL.md': BILLING, '.agents/skills/a/SKILL.md': BILLING },
  'the same lines about another subject': pair(ALWAYS + BILLING.replace('# Billing', '# Payroll')),
  'the same lines after the opposite lead-in': pair(
    ALWAYS + lines('Never assume:', ...points('tax')),
    ALWAYS + lines('Always assume:', ...points('tax')),
  ),
  'the same steps in another order': pair(ALWAYS + lines(...points('tax').reverse()), ALWAYS + lines(...points('tax'))),
  'files that share a half': pair(ALWAYS + BILLING.replaceAll('refund', 'credit')),
  'short rules': pair(`${ALWAYS}Use tabs.\n`, `${ALWAYS}Use tabs.\n`),
  'generated rules': pair(...(Array(2).fill(`${ALWAYS}<!-- Generated file, do not edit -->\n${BILLING}`) as [string, string])),
  'a file that the agent never reads': { [ORIGINAL]: ALWAYS + BILLING, '.cursor/rules/billing.md': ALWAYS + BILLING },
  'a copy of a local file': { 'CLAUDE.local.md': BILLING, '.claude/rules/billing.md': BILLING },
  'rules that are kept from different readers': {
    '.github/instructions/a.instructions.md': lines('---', 'excludeAgent: code-review', '---') + BILLING,
    '.github/instructions/b.instructions.md': lines('---', 'excludeAgent: coding-agent', '---') + BILLING,
  },
}
for (const [name, files] of Object.entries(NO_WASTE)) t.test(`passes over ${name}`, async t => t.same(await copiesIn(project(files)), []))

t.test("the team's file never gives way to an untracked one", async t => {
  const shop = project({ [COPY]: ALWAYS + BILLING })
  shop.repo.write({ [ORIGINAL]: ALWAYS + BILLING })
  t.match(await copiesIn(shop), [{ file: ORIGINAL }])
})

const POINTER = `See also \`${ORIGINAL}\`.`
const LONGER = `${ALWAYS}${BILLING}- Credit notes count too, in every currency that the shop takes.\n`
const DESCRIBED = lines('---', 'description: For the accountants', 'alwaysApply: true', '---')
const STEPS = lines('', '## Closing', '', '1. Lock.', '2. Count.')
const CUT: Record<string, [object, string]> = {
  'a point of its own, under its headings': [
    pair(`${ALWAYS}${BILLING}- Refund in cash.\n`, LONGER),
    ALWAYS + lines(POINTER, '', '# Billing', '', '## Refunds', '', '- Refund in cash.'),
  ],
  'a changed step, with its procedure': [
    pair(ALWAYS + BILLING + STEPS.replace('Count', 'Sign'), LONGER + STEPS),
    ALWAYS + lines(POINTER, '', '# Billing') + STEPS.replace('Count', 'Sign'),
  ],
  'a link to another file': [
    pair(`${ALWAYS}${BILLING}- See [it](mdc:src/ui/page.ts).\n`, `${LONGER}- See [it](mdc:src/store/db.ts).\n`),
    ALWAYS + lines(POINTER, '', '# Billing', '', '## Refunds', '', '- See [it](mdc:src/ui/page.ts).'),
  ],
  "a link's title": [
    pair(`${ALWAYS}${BILLING}- See [it](a.md "Ask first").\n`, `${LONGER}- See [it](a.md).\n`),
    ALWAYS + lines(POINTER, '', '# Billing', '', '## Refunds', '', '- See [it](a.md "Ask first").'),
  ],
  'a point that holds a detail of its own': [
    pair(`${ALWAYS}${BILLING}  - But not in May.\n`, LONGER),
    ALWAYS + lines(POINTER, '', '# Billing', '', '## Refunds', '', points('refund').at(-1), '  - But not in May.'),
  ],
  'a description of its own': [pair(DESCRIBED + BILLING, LONGER), DESCRIBED + lines(POINTER)],
  'a name that a document links to': [
    { ...pair(ALWAYS + BILLING, LONGER), 'docs/setup.md': `[Rules](../${COPY})\n` },
    ALWAYS + lines(POINTER),
  ],
}
for (const [name, [files, rest]] of Object.entries(CUT)) {
  t.test(`keeps ${name}`, async t => {
    const shop = project(files)
    const [{ id, tokensSaved }] = await copiesIn(shop)
    await shop.approve(id)
    t.equal(shop.repo.read(COPY), rest)
    t.equal(tokensSaved, Math.ceil(files[COPY].length / 4) - Math.ceil(rest.length / 4))
    t.equal(shop.repo.git('diff', '--name-only'), COPY)
  })
}

t.test('no line is lost, whatever either copy has gained', async t => {
  const base = BILLING.split('\n')
  const additions = [
    '- own point',
    '  - own detail',
    '\nOwn paragraph.\n',
    '\n### Own heading\n',
    '\n```sh\nown command\n```\n',
    '\n<!-- own note -->\n',
  ]
  const edits = fc.array(fc.tuple(fc.integer({ min: 8, max: base.length - 1 }), fc.constantFrom(...additions)), { maxLength: 2 })
  let applied = 0
  const property = fc.asyncProperty(edits, edits, fc.constantFrom('\n', '\r\n'), async (first, second, lineEnd) => {
    const edited = (some, mark) => some.reduce((text, [at, added]) => text.toSpliced(at, 0, added.replace(/own/i, mark)), base).join('\n')
    const files = pair((ALWAYS + edited(first, 'first')).replaceAll('\n', lineEnd), ALWAYS + edited(second, 'second'))
    const shop = project(files)
    const ids = (await copiesIn(shop)).map(({ id }) => id)
    if (ids.length === 0) return
    applied += (await shop.approve(...ids)).applied.length
    const left = [ORIGINAL, COPY].filter(file => exists(shop.repo, file)).flatMap(file => shop.repo.read(file).split(/\r?\n/))
    t.same(
      Object.values(files)
        .flatMap(text => text.split(/\r?\n/))
        .filter(line => !left.includes(line)),
      [],
    )
    await shop.call('undo')
    t.equal(shop.repo.git('status', '--porcelain'), '')
  })
  await fc.assert(property, { seed: 3, numRuns: 14, endOnFailure: true })
  t.ok(applied >= 7, `${applied} fixes applied`)
})

t.test('the fix is refused once either file has changed', async t => {
  const edits = [{ [ORIGINAL]: ALWAYS + JOBS }, { [ORIGINAL]: scoped('src/**') + BILLING }, { [COPY]: `${ALWAYS}${BILLING}- New.\n` }]
  for (const edit of edits) {
    const shop = project(pair(ALWAYS + BILLING))
    const [{ id }] = await copiesIn(shop)
    shop.commit(edit)
    t.same((await shop.approve(id)).applied, [])
    t.equal(shop.repo.git('status', '--porcelain'), '')
  }
})

t.test('--yes removes a copy and corrects its original', async t => {
  const text = `${ALWAYS}${BILLING}- Rates are in \`src/billing/tax.ts\`.\n`
  const { repo, commit } = project(pair(text, text))
  commit({ 'src/billing/vat.ts': movedFrom('src/billing/tax.ts') })
  t.same(repo.json('audit', '.', '--yes').refused, [])
  t.same([exists(repo, COPY), repo.read(ORIGINAL).includes('`src/billing/vat.ts`')], [false, true])
})

t.test('copies that are dismissed or switched off are not pointed out', async t => {
  const shop = project(TWO_COPIES)
  const pointedOut = async () => (await shop.call('audit')).costs.always.flatMap(({ copies }) => copies).length
  t.equal(await pointedOut(), 2)
  shop.repo.write({ '.memd.json': JSON.stringify({ rules: { copies: false } }) })
  t.same([await pointedOut(), await copiesIn(shop)], [0, []])
  shop.repo.write({ '.memd.json': '{}' })
  await shop.call('dismiss', { ids: (await copiesIn(shop)).map(({ id }) => id) })
  t.same([await pointedOut(), await copiesIn(shop)], [0, []])
})

t.test('rule files and skills get only the rules that fit them', async t => {
  const warning = '**Important:** This command calls the tax office and can take a minute.'
  const text = lines(
    'You are a senior engineer.',
    '',
    'Shop is a web store. Run `npm test` first.',
    '',
    '## Billing',
    '',
    '- Rates are in `src/billing/tax.ts`.',
    '- Totals are in `src/billing/invoice.ts`.',
    '',
    warning,
    '',
    '## Pitfalls',
    '',
    'TBD',
    '',
    '## Releasing',
    '',
    warning,
    '',
    ...numbered(510, n => `${n}. release step ${n}`),
  )
  const [rule, skill, page] = ['.claude/rules/billing.md', '.agents/skills/release/SKILL.md', '.agents/skills/release/steps.md']
  const { call, repo } = project({ 'CLAUDE.md': ROOT, [rule]: text, [skill]: text, [page]: text, '.cursorrules': 'Use tabs.\n' })
  const { files } = await call('auditList')
  t.same(
    files.map(({ number, path, role }) => `${number} ${path} ${role}`),
    ['1 CLAUDE.md root', `2 ${skill} skill`, `3 ${page} skill`, `4 ${rule} rule`, '5 .cursorrules rule'],
  )
  const report = await call('audit', { targets: ['2', page, '.claude'], density: true })
  t.same(
    report.files.map(({ findings }) => findings.map(finding => finding.rule)),
    [['size'], [], ['size', 'H-5', 'O']],
  )
  t.equal(report.unjudged, 0)
  t.match(repo.memd('audit', '.').stdout, '\nNo finding in 2 rule files and skills.\n')
})

t.test('with no CLAUDE.md, a plain audit takes the rule files, and costs are per agent', async t => {
  const { files, costs } = await project({
    [ORIGINAL]: ALWAYS + BILLING,
    '.claude/rules/jobs.md': JOBS,
    '.claude/skills/a/SKILL.md': ROOT,
  }).call('audit')
  const [billing, jobs, skill] = [ORIGINAL, '.claude/rules/jobs.md', '.claude/skills/a/SKILL.md'].map(path => ({
    path,
    tokens: files.find(file => file.path === path).tokens,
  }))
  t.same(costs, {
    always: [
      { agents: ['cursor'], tokens: billing.tokens, files: [billing], copies: [] },
      { agents: ['claude', 'copilot'], tokens: jobs.tokens, files: [jobs], copies: [] },
    ],
    onDemand: [skill],
  })
})
