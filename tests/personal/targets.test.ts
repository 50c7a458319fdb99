import t from 'tap'
import { itemsOf, lines, memory, personalSandbox } from './fixtures.js'

/** Each row is the wanted target, then a memory's type, description and body. */
async function checkTargets(t, rows, files = {}) {
  const { call, remember, repo } = personalSandbox(t)
  repo.commit({ 'README.md': '# Shop\n', ...files })
  remember(Object.fromEntries(rows.map(([, type, description, body], at) => [`m${100 + at}.md`, memory(type, description, body)])))
  t.strictSame(
    itemsOf(await call('promote', { list: true })).map(({ target, summary }) => [target, summary]),
    rows.map(([target, , description]) => [target, description]),
  )
}

t.test('the first row that fits decides, and near misses fall through', async t => {
  const { call, remember, write } = personalSandbox(t)
  write({
    '.claude/skills/fmt/SKILL.md': 'Always sort imports alphabetically within groups.\n',
    '.claude/plugins/marketplaces/m/p/skills/x/SKILL.md': 'Invoices carry sequential numbers per tenant.\n',
  })
  const rows = [
    ['existing-skill', 'feedback', 'Sort imports alphabetically within groups.'],
    ['repository', 'feedback', 'Never sort imports alphabetically within groups.'],
    ['repository', 'project', 'Invoices carry sequential numbers per tenant.'],
    ['deny-hook', 'feedback', 'Never run terraform apply.'],
    ['deny-hook', 'feedback', 'Only a person runs `make deploy`.'],
    ['deny-hook', 'feedback', '`./ship.sh` is only run by a person.'],
    ['deny-hook', 'feedback', 'Never force push.'],
    ['deny-hook', 'feedback', "Don't run `git push` without asking."],
    ['deny-hook', 'feedback', 'Never run the release script `./ship.sh`; Sam does that.'],
    ['deny-hook', 'feedback', 'Only a human runs schema changes (`make migrate`).'],
    ['deny-hook', 'feedback', 'Do not run `make wipe` under any circumstances.'],
    ['repository', 'feedback', 'Never run the importer without `make backup`.'],
    ['repository', 'feedback', 'Never run `make wipe`, `make seed` or `psql` against the replica.'],
    ['repository', 'feedback', 'Never run `psql` against the replica.'],
    ['repository', 'feedback', 'During a freeze, never run `make seed`.'],
    ['repository', 'feedback', 'Never run `make seed` (when the importer is up).'],
    ['deny-hook', 'feedback', 'In this repo, never run `make seed`.'],
    ['repository', 'feedback', 'Never use `any` in models.'],
    ['repository', 'feedback', 'Never make models depend on views.'],
    ['repository', 'project', 'Never run `helm upgrade`.'],
    ['stay', 'project', 'Priya is on leave, so reviews go to Tom.'],
    ['stay', 'project', 'Maria owns billing until the end of Q3.'],
    ['stay', 'project', 'Sprint 14 is about search.'],
    ['stay', 'project', 'The importer waits for SHOP-212.'],
    ['stay', 'project', 'After the outage the queue is drained by hand.'],
    ['repository', 'project', 'Since 2024-03-01 prices include tax (SHOP-12).'],
    ['user', 'feedback', 'Keep answers concise, with no summary at the end.'],
    ['user', 'feedback', 'In every repo, branch names start with my initials.'],
    ['repository', 'feedback', 'In this repo, explain each migration in its header.'],
    ['new-skill', 'feedback', 'To add a locale: extract the strings, then translate them, then compile.'],
    ['repository', 'feedback', 'Naming:\n\n1. Tables are plural.\n2. Keys end in id.\n3. Views start with v.'],
    ['workflow', 'feedback', 'The build hangs on a warm cache.'],
    ['references', 'reference', 'Builds must be watched at https://ci.example.com.'],
    ['stay', 'unheard-of', 'Something else.'],
  ]
  remember(Object.fromEntries(rows.map(([, type, body], at) => [`m${100 + at}.md`, lines('---', `type: ${type}`, '---', body)])))
  t.strictSame(
    itemsOf(await call('promote', { list: true })).map(({ target }, at) => [target, ...rows[at].slice(1)]),
    rows,
  )
  t.strictSame((await call('queue')).fixes, [], 'a list queues nothing')
})

t.test('feedback is general when someone asked for it and nothing ties it to this code', async t => {
  const asked = '\n\n**Why:** Noor asked for it twice.'
  await checkTargets(
    t,
    [
      ['user', 'feedback', 'Offer two options at most', `Offer two options at most.${asked}`],
      ['user', 'feedback', 'Show Noor the numbers first', `Show the numbers first.${asked}`],
      ['user', 'feedback', 'Keep the readme current', `Touch \`README.md\` in the same turn.${asked}`],
      [
        'user',
        'feedback',
        'Draw a picture',
        `Draw a picture. Keep it small. Label the arrows. Skip colours. One is in \`src/refunds/ledger.ts\`.${asked}`,
      ],
      ['repository', 'feedback', 'Round refunds in the ledger', `Round them down.${asked}`],
      ['repository', 'feedback', 'Redis is off limits', `Do without Redis.${asked}`],
      ['repository', 'feedback', 'No side branches', `Send work straight to main.${asked}`],
      ['repository', 'feedback', 'Habits in this repo', `Keep answers short.\n\nIn every repo, sign the tags.${asked}`],
    ],
    { 'src/refunds/ledger.ts': 'export {}\n' },
  )
})

t.test('a log of work stays, and an overview or a rule with a history does not', async t => {
  await checkTargets(t, [
    ['stay', 'project', 'Faster exports', '- Streaming merged in 4be19c2.\n- Paging is done.\n- Compression is pending.'],
    ['stay', 'project', 'Faster imports', '- [ ] Stream rows\n- [ ] Page them'],
    ['stay', 'project', 'Plan for tax rules', 'Tax rules move into a table.'],
    ['stay', 'project', 'Coupons', '**Status:** works on staging.'],
    ['stay', 'project', 'Known issues, causes, owners', 'Carts vanish.'],
    ['repository', 'project', 'Stack, tables, routes, known issues', 'One server talks to one database.'],
    ['repository', 'project', 'One writer per cart', 'On 2024-02-01 two writers raced.\n\n**How to apply:** Never add a second writer.'],
    ['repository', 'project', 'Notes go in team-progress.md', 'Each change gets a line there.'],
  ])
})

t.test('a workflow has steps to take, and a quirk has something that goes wrong', async t => {
  await checkTargets(t, [
    [
      'new-skill',
      'feedback',
      'Adding a currency',
      '**1. Add** the code.\n\n**2. Seed** the rate.\n\n**3. Tell** finance.\n\n**Why:** this procedure avoids gaps.',
    ],
    ['repository', 'feedback', 'The order of `Cart.total` is fixed', 'It adds (prices → tax → rounding).'],
    ['repository', 'feedback', 'The retry loop of `Cart.save`', 'It waits then retries then gives up.'],
    ['workflow', 'feedback', 'Clock in tests', 'Freeze `Clock.now` in each case.\n\n**Why:** the suite is flaky at midnight.'],
    ['workflow', 'project', 'Build commands', 'Run them from the root:\n\n```sh\nmake all\n```'],
    ['repository', 'project', 'Build conventions', 'Workers run apart. Each has its own `queue_name`.'],
  ])
})

t.test("a ban on the repository's own command is enforced there, and not in every other", async t => {
  const { call, remember, repo } = personalSandbox(t)
  repo.commit({ 'package.json': '{"scripts":{"deploy":"sh ship.sh"}}', Makefile: 'wipe:\n\trm data\n', 'ship.sh': 'exit\n' })
  const rows = [
    ['Never run `npm run deploy`.', '.claude'],
    ['Only a person runs `make wipe`.', '.claude'],
    ['Never run `./ship.sh`.', '.claude'],
    ['Never run `git push --force`.', '~/.claude'],
    ['Never run `npm run deploy`. This holds in every repository.', '~/.claude'],
  ]
  remember(Object.fromEntries(rows.map(([body], at) => [`m${at}.md`, memory('feedback', body, body)])))
  t.strictSame(
    itemsOf(await call('promote', { list: true })).map(({ summary, where }) => [summary, where]),
    rows.map(([body, folder]) => [body, `a PreToolUse hook in ${folder}/settings.json`]),
  )
})
