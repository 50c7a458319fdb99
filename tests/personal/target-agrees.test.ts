import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { areOpposed, ruleOf } from '../../daemon/personal/shared/opposition.js'
import { idsOf, itemsOf, lines, memory, personalSandbox } from './fixtures.js'

const RULE = 'Invoices are numbered per tenant.'
const places = quotes => quotes.map(({ place }) => place)
const fact = body => lines('---', 'type: project', '---', body)

t.test('rules that cannot both be followed are told from rules on one subject', async t => {
  const opposed = [
    ['Mock the clock in tests.', 'Never mock the clock in tests.'],
    ['Mock the clock.', "Don't mock the clock in integration tests; it hides races."],
    ['Use `fetchAll` in resolvers to save a round trip.', 'In resolvers, never call `fetchAll` directly.'],
    ['Use npm.', 'Use pnpm, not npm.'],
    ['Always use yarn to install packages.', 'Install packages with pnpm instead of yarn.'],
    ['Store prices as floats.', 'Store prices as integer cents, never floats.'],
    ['Indent with tabs.', 'Indent with spaces.'],
    ['Wrap lines at 80 columns.', 'Wrap lines at 100 columns.'],
    ['Enable caching of images.', 'Disable caching of images.'],
    ['Prefer classes over hooks.', 'Prefer hooks over classes.'],
    ['Use default exports for components.', 'Avoid default exports.'],
  ]
  const compatible = [
    ['Never mock the clock.', 'Do not mock the clock in tests.'],
    ['Mock the clock in unit tests.', 'Never mock the clock in integration tests.'],
    ['Use `fetchAll` in scripts.', 'In resolvers, never use `fetchAll`.'],
    ['The npm registry is private.', 'Use pnpm, not npm.'],
    ['Use pnpm.', 'Use pnpm, not npm.'],
    ['Commit early.', 'Never commit secrets.'],
    ['Tests must pass.', "If tests don't pass, stop."],
    ['Indent Go with tabs.', 'Indent Python with spaces.'],
    ['Phase 1 covers billing exports.', 'Phase 2 covers billing exports.'],
    ['Draw charts with floats.', 'Store prices as integer cents, never floats.'],
  ]
  const isOpposed = ([a, b]) => areOpposed(ruleOf(a), ruleOf(b)) && areOpposed(ruleOf(b), ruleOf(a))
  t.strictSame([...opposed, ...compatible].filter(isOpposed), opposed)
})

t.test('an opposing line is named wherever the promotion is shown', async t => {
  const { repo, remember, call, write } = personalSandbox(t)
  repo.commit({
    'CLAUDE.md': lines('# Shop', '', '@docs/style.md', '', '```', 'Never number invoices per tenant.', '```'),
    'docs/style.md': lines('## Never', '', '- Number invoices per tenant.'),
  })
  remember({ 'rule.md': fact('Number invoices per tenant.') })
  const [{ id, opposedBy }] = itemsOf(await call('promote'))
  t.strictSame(opposedBy, [{ file: 'docs/style.md', line: 3, text: 'Never Number invoices per tenant.', place: 'docs/style.md:3' }])
  t.match(repo.memd('promote').stdout, 'docs/style.md:3 says the opposite')
  t.match((await call('queue')).fixes, [
    { id, judgment: true, reason: /docs\/style.md:3 says the opposite$/, evidence: [{ text: /^docs\/style.md:3 / }] },
  ])

  repo.write({ 'docs/style.md': '' })
  const ids = idsOf(await call('promote'))
  write({ '.claude/CLAUDE.md': 'Do not number invoices per tenant.\n' })
  t.match(
    await call('approve', { ids }),
    { applied: { length: 0 }, refused: { length: 1 } },
    'a yes from before the opposing line does not count',
  )
})

t.test('what the target has is not added again', async t => {
  const { repo, remember, promoteAll, home, folder } = personalSandbox(t)
  const notes = (...items) => lines('## Notes', '', ...items)
  const rows = [
    [RULE, notes(`- ${RULE}`, '- Two.'), notes(`- ${RULE}`, '- Two.'), ['CLAUDE.md:3']],
    [
      `${RULE}\n\n**Why:** tax law.`,
      notes(`- ${RULE}`, '- Two.'),
      notes(`- ${RULE}`, '', '  **Why:** tax law.', '- Two.'),
      ['CLAUDE.md:3'],
    ],
    [`- ${RULE}\n- Carts expire nightly.`, notes(`- ${RULE}`), notes(`- ${RULE}`, '- Carts expire nightly.'), ['CLAUDE.md:3']],
    [RULE, notes('- Invoices are numbered per region.'), notes('- Invoices are numbered per region.', `- ${RULE}`), []],
    [RULE, notes(`<!-- ${RULE} -->`), notes(`<!-- ${RULE} -->`, '', `- ${RULE}`), []],
  ] as const
  for (const [body, before, after, said] of rows) {
    repo.write({ 'CLAUDE.md': before })
    remember({ 'rule.md': fact(body) })
    const [{ alreadySaid }] = await promoteAll()
    t.strictSame([repo.read('CLAUDE.md'), places(alreadySaid), fs.readdirSync(path.join(home, folder))], [after, said, ['MEMORY.md']], body)
  }
})

t.test('a memory stays where its rule stands in other words, or in a place that may not last', async t => {
  const { repo, remember, call } = personalSandbox(t)
  remember({ 'rule.md': fact(RULE) })
  const rows = [
    [{ 'CLAUDE.md': 'Always number the invoices per tenant.\n' }, 'CLAUDE.md:1'],
    [{ 'CLAUDE.md': lines('<!-- BEGIN:kit -->', '', RULE, '', '<!-- END:kit -->') }, 'CLAUDE.md:3'],
    [{ 'CLAUDE.md': '# Shop\n\nSee @style.md\n', 'style.md': lines(RULE) }, 'style.md:1'],
  ] as const
  for (const [files, place] of rows) {
    repo.commit(files)
    t.match(itemsOf(await call('promote')), [{ id: undefined, held: `${place} already says it`, alreadySaid: [{ place }] }])
  }
})

t.test('two memories that say the same leave one line, or one hook', async t => {
  const { repo, remember, promoteAll, home } = personalSandbox(t)
  const ban = memory('feedback', 'Never run npm publish', 'Never run `npm publish`.')
  remember({ 'a.md': fact(RULE), 'b.md': fact(RULE), 'c.md': ban, 'd.md': ban })
  await promoteAll()
  t.equal(repo.read('CLAUDE.md'), lines('## Project Notes', '', `- ${RULE}`))
  t.strictSame(fs.readdirSync(path.join(home, '.claude/hooks')), ['deny-npm-publish.mjs'])
})

t.test('a ban is compared with the permissions in the settings that it goes into', async t => {
  const { remember, call, write } = personalSandbox(t)
  const permissions = { allow: ['Bash(npm pack)', 'Bash(npm publish:*)'], deny: ['Bash(npm unpublish *)'] }
  write({ '.claude/settings.json': JSON.stringify({ permissions }, null, 2) })
  remember({ 'ban.md': memory('feedback', 'No releases', 'Never run `npm publish` or `npm unpublish`.') })
  const [{ opposedBy, alreadySaid }] = itemsOf(await call('promote'))
  t.strictSame([places(opposedBy), places(alreadySaid)], [['~/.claude/settings.json:5'], ['~/.claude/settings.json:8']])
})
