import fs from 'node:fs'
import path from 'node:path'
import t from 'tap'
import { writeScoreCache } from '../../daemon/audits/score/cache.js'
import { gradeOf, RUBRIC_VERSION } from '../../daemon/audits/score/grades.js'
import { linkTo, movedFrom, sandbox, writeTree } from '../helpers/sandbox.js'
import { CODE, daysAgo, lines, numbered, projects } from './project.js'

const project = projects(t)

const COMMANDS = [
  '- `npm run build`: compile the sources',
  '- `npm test`: unit tests',
  '- `npm run lint`: style checks',
  '- `npm run migrate`: update the schema',
]
const PARTS = [
  '- `src/api/`: HTTP handlers for the storefront',
  '- `src/billing/`: invoices and VAT',
  '- `src/queue/`: background jobs',
  '- `src/store/`: Postgres access',
  '- `src/ui/`: server-rendered pages',
]
const FLOW = 'Handlers in `src/api/routes.ts` reach the database only by calls into the store.'
const REASONED = [
  '- Never round outside `roundCents()`, because totals drift by a cent.',
  '- Always write inside `withTransaction()`, otherwise retries duplicate orders.',
  '- Do not await in `drain()`. It would block the heartbeat of every job.',
]
const CONDITIONAL = [
  '- When you add an endpoint, register it in `src/api/routes.ts`.',
  '- Before changing a rate, read the table in `src/billing/tax.ts`.',
  '- If a job can run twice, make the worker skip finished invoices.',
]
const FACT = 'Invoices are numbered in `src/billing/invoice.ts` per calendar year.'
const GOOD = lines(
  '# Shop',
  '',
  '## Commands',
  '',
  ...COMMANDS,
  '',
  '## Parts',
  '',
  ...PARTS,
  '',
  FLOW,
  '',
  '## Rules',
  '',
  ...REASONED,
  ...CONDITIONAL,
)
/** Enough grounded statements for all the points of conciseness and currency. */
const SOLID = [...COMMANDS.slice(1), ...PARTS]
const filler = count => numbered(count, n => `- item${n}`)

const CRITERIA: [string, string, string[], number][] = [
  ['commands', 'one bare command', ['`npm test`'], 5],
  ['commands', 'one with its purpose', COMMANDS.slice(0, 1), 10],
  ['commands', 'three with their purpose', COMMANDS.slice(0, 3), 15],
  ['commands', 'four with their purpose', COMMANDS, 20],
  [
    'commands',
    'comments in a fence',
    ['```sh', 'npm run build # compile', '# unit tests', 'npm test', 'npm run lint # style', 'npm run migrate # schema', '```'],
    20,
  ],
  ['commands', 'four bare ones', ['```sh', 'npm run build', 'npm test', 'npm run lint', 'npm run migrate', '```'], 10],
  [
    'commands',
    'one command in three spellings',
    ['- `npm test`: unit tests', '- `npm run test`: the full suite', '- `npm run test -- a.ts`: a single spec'],
    10,
  ],
  ['commands', "a tool's own task", ['- `npm ci`: fetch dependencies'], 10],
  ['commands', 'a tool that the project lacks', ['- `cargo test`: unit tests'], 0],
  ['commands', 'invented scripts', ['- `npm run deploy`: ship it', '- `make all`: compile'], 0],
  ['commands', 'a false one cancels a true one', [COMMANDS[0], '- `npm run deploy`: ship it'], 0],
  ['architecture', 'one part', PARTS.slice(0, 1), 0],
  ['architecture', 'two parts', PARTS.slice(0, 2), 5],
  ['architecture', 'a list of five', PARTS, 15],
  ['architecture', 'five and a flow', [...PARTS, '', FLOW], 20],
  [
    'architecture',
    'a table',
    ['| Part | Role |', '|---|---|', '| `src/api/` | HTTP handlers |', '| `src/ui/` | pages |', '| `src/queue/` | background jobs |'],
    10,
  ],
  [
    'architecture',
    'a tree',
    ['```', 'src/', '├── api/    # HTTP handlers', '├── queue/  # background jobs', '└── store/  # Postgres access', '```'],
    10,
  ],
  ['architecture', 'bare names', ['- `src/api/`', '- `src/ui/`', '- `src/queue/`'], 0],
  ['architecture', 'one description for all', ['api', 'ui', 'queue'].map(name => `- \`src/${name}/\`: handles requests`), 0],
  ['architecture', 'invented parts', ['- `src/cache/`: hot rows', '- `src/mail/`: sends receipts to buyers', '- `src/ml/`: ranking'], 0],
  ['patterns', 'a constraint without a reason', ['Never round amounts outside `roundCents()`.'], 5],
  ['patterns', 'one with a reason', REASONED.slice(0, 1), 10],
  ['patterns', 'three with reasons', REASONED, 15],
  ['patterns', 'an invented name', ['Never round outside `roundPennies()`, because totals drift by a cent.'], 0],
  ['patterns', 'an invented absence', ['Never commit `keys/prod.pem`, because forks expose the history.'], 0],
  ['patterns', 'keywords around a real name', ['Never always must `roundCents()` because gotcha constraint reason.'], 0],
  ['patterns', 'a description', [FACT], 0],
  ['actionability', 'a concrete rule', ['Put new handlers in `src/api/routes.ts`.'], 5],
  ['actionability', "a rule on a tool's own task", ['After pulling, always run `npm ci` to refresh dependencies.'], 5],
  ['actionability', 'two that say when', CONDITIONAL.slice(0, 2), 10],
  ['actionability', 'four that do not say when', [...REASONED, '- Put new handlers in `src/api/routes.ts`.'], 10],
  ['actionability', 'three that say when', CONDITIONAL, 15],
  ['actionability', 'with vague advice', [...CONDITIONAL, '- Be careful with the database.'], 10],
  ['actionability', 'a warning that says why', [...CONDITIONAL, '- Be careful with refunds, because the bank settles overnight.'], 15],
  ['actionability', 'rules about another world', ['When the moon is full, use the silver ladle for soup.'], 0],
  ['conciseness', '200 lines', [...SOLID, ...filler(192)], 15],
  ['conciseness', '201 lines', [...SOLID, ...filler(193)], 10],
  ['conciseness', '301 lines', [...SOLID, ...filler(293)], 5],
  ['conciseness', '401 lines', [...SOLID, ...filler(393)], 0],
  ['conciseness', 'a repeated section', [...SOLID, '', '## A', '', ...REASONED, '', '## B', '', ...REASONED], 10],
  ['conciseness', 'one sentence twice', [...SOLID, '', FACT, '', FACT], 15],
  ['conciseness', 'headings alone', ['# Commands', '## Architecture', '## Patterns'], 0],
  ['conciseness', 'half as much as is enough', SOLID.slice(3, 7), 10],
  ['conciseness', 'one statement', [FACT], 0],
  ['currency', 'one statement', [FACT], 0],
  ['currency', 'a new file', SOLID, 15],
  ['currency', 'one contradiction', [...SOLID, '', 'Ship with `npm run deploy`.'], 5],
  ['currency', 'two contradictions', [...SOLID, '', 'Ship with `npm run deploy`.', 'Seed with `npm run seed`.'], 0],
]

t.test('criteria', async t => {
  const { repo, score } = project({})
  for (const [criterion, name, text, points] of CRITERIA) {
    repo.write({ 'CLAUDE.md': lines(...text) })
    t.equal((await score()).criteria[criterion], points, `${criterion}: ${name}`)
  }
})

t.test("a tool's own task is real only where the project uses the tool", async t => {
  const rows = {
    'dotnet test': { 'Shop.sln': '' },
    'php artisan migrate': { artisan: '' },
    'vendor/bin/pint --dirty': { 'composer.json': '{"require-dev":{"laravel/pint":"^1"}}' },
    'bundle exec rspec': { Gemfile: "gem 'rspec'" },
    'docker compose up -d': { 'compose.yaml': '' },
  }
  const { repo, score } = project({})
  const points = async changes => (repo.write(changes), (await score()).criteria.commands)
  for (const [command, manifest] of Object.entries(rows))
    t.same([await points({ 'CLAUDE.md': lines('```sh', command, '```') }), await points(manifest)], [0, 5], command)
})

t.test('anti-patterns are named by line and cost points', async t => {
  const { repo, score } = project({})
  const cases: [string[], string[], number][] = [
    [[], [], 100],
    [
      ['- `src/store/db.ts`: db file', '- `src/ui/page.ts`: the page', '- `src/queue/worker.ts`: queue worker'],
      ['restates-code:28', 'restates-code:29', 'restates-code:30'],
      95,
    ],
    [['- `src/store/db.ts`: pooled connections'], [], 100],
    [['- The file `src/store/db.ts` holds the db.'], ['restates-code:28'], 100],
    [
      [
        '- Routes: `src/api/routes.ts`',
        '- [Parts](#parts)',
        '- The store (`src/store/`):',
        '```sh',
        'ls src/ui/ # the ui',
        '```',
        '@src/ui/page.ts',
      ],
      [],
      100,
    ],
    [['- Write clean code.'], ['generic-advice:28'], 95],
    [['- Follow the best practices in `src/api/routes.ts`.'], [], 100],
    [['- Do not deploy on Fridays; last week that broke checkout.'], ['one-off-incident:28'], 95],
    [['- Reports cover last week.'], [], 100],
    [
      ['- It is important to note that carts expire.', '- Basically, in order to pay, buyers log in.'],
      ['wordy-prose:28', 'wordy-prose:29'],
      95,
    ],
    [['- In order to pay, buyers log in.'], [], 100],
  ]
  for (const [added, named, points] of cases) {
    repo.write({ 'CLAUDE.md': GOOD + added.join('\n') })
    const result = await score()
    t.same([result.antiPatterns.map(({ name, line }) => `${name}:${line}`), result.score], [named, points], added[0])
  }
})

t.test('the better version of each anti-pattern scores higher', async t => {
  const { repo, score } = project({
    'src/cli/args.js': lines('// Unknown flags are passed on to the child process.', 'export function parse() {}'),
  })
  const scoreWith = async text => (repo.write({ 'CLAUDE.md': `${GOOD}\n## More\n\n${text}\n` }), score())
  const cases = [
    [
      'restates-code',
      'The `parse` function in args.js parses arguments.',
      'The `parse` function in args.js passes unknown flags on to the child process.',
    ],
    ['restates-code', '`listOrders()` lists the orders.', '`listOrders()` reaches the database through the store.'],
    ['generic-advice', '- Write tests', '- When you change a VAT rate, add its country to the table in `src/billing/tax.ts`.'],
    ['generic-advice', '- Handle errors properly', '- Never await in `drain()`, because the heartbeat of a job would block.'],
    [
      'one-off-incident',
      "Always set `TZ` because of last April's outage.",
      'Always set `TZ`, because invoices are numbered per calendar year.',
    ],
    [
      'wordy-prose',
      'The system follows a layered architecture in which each component has a clear responsibility. The layers talk to each other through well-defined interfaces, which keeps the design flexible and easy to maintain.',
      'The storefront calls `src/api/`, which reaches the database through `src/store/`.',
    ],
  ]
  for (const [name, worse, better] of cases) {
    const [low, high] = [await scoreWith(worse), await scoreWith(better)]
    t.same([low.antiPatterns.map(found => found.name), high.antiPatterns], [[name], []], worse)
    t.ok(low.score < high.score, better)
  }
})

t.test('currency follows substance, not the date of the last commit', async t => {
  const cases: [string, number, object, number][] = [
    ['89 days', 89, {}, 15],
    ['91 days', 91, {}, 10],
    ['200 days', 200, {}, 5],
    ['400 days', 400, {}, 0],
    ['a new fact', 400, { 'CLAUDE.md': lines(...SOLID, '', FLOW) }, 15],
    ['a review', 400, { 'CLAUDE.md': lines('---', `last-reviewed: ${daysAgo(10).slice(0, 10)}`, '---', ...SOLID) }, 15],
    ['an old review', 400, { 'CLAUDE.md': lines(...SOLID, '', `<!-- last-reviewed: ${daysAgo(100).slice(0, 10)} -->`) }, 0],
    ['a future review', 400, { 'CLAUDE.md': lines(...SOLID, '', `<!-- last-reviewed: ${daysAgo(-3).slice(0, 10)} -->`) }, 0],
    ['rewrapping', 400, { 'CLAUDE.md': lines(...SOLID).replaceAll(': ', ':\n  ') }, 0],
    ['a rename', 400, { 'AGENTS.md': movedFrom('CLAUDE.md') }, 0],
  ]
  for (const [name, age, change, points] of cases) {
    const { commit, call } = project({ 'CLAUDE.md': lines(...SOLID) }, age)
    commit(change)
    t.equal((await call('score')).files[0].criteria.currency, points, name)
  }
})

t.test('each text is scored once, under its kind', async t => {
  const { call } = project({
    'AGENTS.md': lines('@docs/guide.md', '', FACT),
    'docs/guide.md': GOOD,
    'CLAUDE.md': lines('# CLAUDE.md', '', 'See @AGENTS.md.'),
    'GEMINI.md': linkTo('AGENTS.md'),
    'CLAUDE.local.md': lines('My port is 4000.'),
    'plugins/mail/CLAUDE.md': lines('Sends receipts.'),
    'web/package.json': '{}',
    'web/CLAUDE.md': lines(...REASONED),
    'src/ui/CLAUDE.md': lines(...PARTS, ...filler(76)),
    'src/ui/copy/CLAUDE.md': lines(...PARTS, ...filler(76)),
  })
  const { files } = await call('score')
  t.same(
    files.map(({ path, kind }) => `${path} ${kind}`),
    ['AGENTS.md project', 'CLAUDE.local.md local', 'web/CLAUDE.md package', 'plugins/mail/CLAUDE.md plugin', 'src/ui/CLAUDE.md subfolder'],
  )
  t.equal(files[0].score, 100, 'with what it imports')
  t.equal(files[2].criteria.patterns, 0, "a copy of the parent's rules earns nothing")
  t.equal(files[4].criteria.conciseness, 10, 'a subfolder has 80 lines')
})

t.test('the diff adds real commands and cuts idle lines', async t => {
  const before = lines(
    '# Shop',
    '',
    FACT,
    '',
    '- `npm test`: unit tests',
    '',
    FACT,
    '',
    '## Style',
    '',
    '- Write clean code.',
    '- Use meaningful variable names.',
  )
  const after = lines(
    '# Shop',
    '',
    FACT,
    '',
    '- `npm test`: unit tests',
    '',
    '## Commands',
    '',
    '- `npm run build`: build the project',
    '- `npm run lint`: run the linter',
  )
  for (const end of ['\n', '\r\n']) {
    const { repo, score, approve } = project({ 'CLAUDE.md': before.replaceAll('\n', end) })
    const first = await score()
    t.equal(first.fix.title, 'add 2 commands that it lacks and cut 3 generic or repeated lines')
    await approve(first.fix.id)
    t.equal(repo.read('CLAUDE.md'), after.replaceAll('\n', end))
    t.ok((await score()).score > first.score)
  }
})

t.test('the same words under another parent are no repeat', async t => {
  const rule = 'Bump the schema version and regenerate the fixtures.'
  const rows = {
    item: ['- For invoices', `  - ${rule}`, '- For orders', `  - ${rule}`],
    'lead-in': ['When invoices change:', '', `- ${rule}`, '', 'When orders change:', '', `- ${rule}`],
    heading: ['## Invoices', '', rule, '', '## Orders', '', rule],
    'heading above the heading': ['## Invoices', '### Changes', rule, '', '## Orders', '### Changes', rule],
  }
  const { repo, score } = project({})
  const titleFor = async text => (repo.write({ 'CLAUDE.md': lines('# Shop', '', ...text) }), (await score()).fix.title)
  for (const [name, text] of Object.entries(rows)) t.notMatch(await titleFor(text), 'cut', name)
  t.match(await titleFor(['- For invoices', `  - ${rule}`, `  - ${rule}`]), 'cut 1 ')
})

t.test('added commands join a Commands section that is there', async t => {
  const [test, build, lint] = ['- `npm test`: unit tests', '- `npm run build`: build the project', '- `npm run lint`: run the linter']
  const generated = ['<!-- BEGIN tool -->', '', '## Commands', '', test, '', '<!-- END tool -->']
  const rows = {
    'a list, and a cut right after it': [
      ['## Commands', '', test, '', '## Style', '', '- Write clean code.'],
      ['## Commands', '', test, build, lint],
    ],
    'a fence, and a subsection': [
      ['## commands', '```sh', 'npm test', '```', '### Notes', FACT],
      ['## commands', '```sh', 'npm test', '```', '', build, lint, '### Notes', FACT],
    ],
    "another tool's section": [generated, [...generated, '', '## Commands', '', build, lint]],
  }
  for (const [name, [before, after]] of Object.entries(rows)) {
    const { repo, score, approve } = project({ 'CLAUDE.md': lines('# Shop', '', ...before) })
    await approve((await score()).fix.id)
    t.equal(repo.read('CLAUDE.md'), lines('# Shop', '', ...after), name)
  }
})

t.test('the diff stays small, spares safety lines, and is only for C or lower', async t => {
  const { repo, score, call } = project({
    'CLAUDE.md': lines(FACT, '', '- Follow security best practices.', ...numbered(60, () => '- Write clean code.')),
  })
  await score()
  const { fixes } = await call('queue')
  t.equal(fixes.length, 1)
  const changed = fixes[0].diff.split('\n').filter(line => /^[+-](?!\+\+|-- )/.test(line))
  t.ok(changed.length > 30 && changed.length <= 40, `${changed.length} changed lines`)
  t.notMatch(changed.join('\n'), /security/)
  repo.write({ 'CLAUDE.md': `${GOOD}- Write clean code.\n` })
  t.equal((await score()).fix, undefined)
  t.same((await call('queue')).fixes, [])
})

t.test('grades', async t => {
  t.same([100, 90, 85, 70, 65, 50, 45, 30, 25, 0].map(gradeOf), 'AABBCCDDFF'.split(''))
})

t.test('the cache keeps watched repositories, and survives damage and rival writers', async t => {
  const file = path.join(sandbox(t).base, 'cache/audit-cache.json')
  const scores = (repo, score): any => ({
    repo,
    commit: null,
    reward: score / 100,
    files: [{ path: 'CLAUDE.md', kind: 'project', score, grade: gradeOf(score), criteria: {} }],
  })
  const stored = () => JSON.parse(fs.readFileSync(file, 'utf8'))
  const repos = numbered(8, n => `/r${n}`)
  await Promise.all(repos.map((repo, at) => writeScoreCache(file, [scores(repo, 10 * at)], repos, new Date())))
  t.same(stored().summary, { avgScore: 35, minScore: 0, maxScore: 70, count: 8, reward: 0.35 })
  await writeScoreCache(file, [scores('/r1', 75)], ['/r1', '/r3'], new Date())
  t.same(
    stored().files.map(({ repo, score }) => [repo, score]),
    [
      ['/r1', 75],
      ['/r3', 20],
    ],
  )
  fs.writeFileSync(file, '{"files": [')
  await writeScoreCache(file, [{ repo: '/r1', commit: null, reward: 0.05, files: [] }], repos, new Date('2026-05-14T10:00:00.123Z'))
  t.same(stored(), {
    auditedAt: '2026-05-14T10:00:00Z',
    files: [],
    repos: [{ repo: '/r1', commit: null, reward: 0.05, rubric: RUBRIC_VERSION }],
    summary: { avgScore: null, minScore: null, maxScore: null, count: 0, reward: 0.05 },
  })
  await t.rejects(writeScoreCache(path.join(file, 'below.json'), [], [], new Date()), /cannot write the score cache .*set cachePath/)
})

t.test('memd score', async t => {
  const { repo, home } = sandbox(t)
  t.equal(
    repo.memd('score').stdout,
    lines('No CLAUDE.md, AGENTS.md or GEMINI.md to score.', 'Reward: 0.0500', '', 'Cache written: ~/.claude/artibot/audit-cache.json'),
  )
  repo.commit({ ...CODE, 'CLAUDE.md': GOOD })
  writeTree(home, { '.claude/CLAUDE.md': lines('When a task is unclear, ask one question before editing files.') })
  const { stdout, status } = repo.memd('score')
  const { reward } = repo.json('score').summary
  t.equal(status, 0)
  t.equal(
    stdout,
    lines(
      'Files scanned: 2',
      'Average: 60 (C)',
      `Reward: ${reward.toFixed(4)}`,
      '',
      'File                 Kind     Grade  Score  Top issue',
      'CLAUDE.md            project  A        100  none',
      '~/.claude/CLAUDE.md  global   F         20  few constraints with reasons',
      '',
      'Consider a rewrite, or archiving: ~/.claude/CLAUDE.md',
      '',
      'Not judged for truth and use: 18 statements. Add --review to ask your agent.',
      '',
      'Cache written: ~/.claude/artibot/audit-cache.json',
    ),
  )
  t.match(repo.memd('score', '--full').stdout, '  commands 20\n     +5 a command that this repository can run (line 5)\n')
  const criteria = { commands: 20, architecture: 20, patterns: 15, conciseness: 15, currency: 15, actionability: 15 }
  const cache = JSON.parse(repo.read(path.join(home, '.claude/artibot/audit-cache.json')))
  t.same(cache.files[1], {
    path: 'CLAUDE.md',
    repo: repo.root,
    score: 100,
    grade: 'A',
    criteria,
    commit: repo.git('rev-parse', 'HEAD'),
    rubric: RUBRIC_VERSION,
  })
  t.same(cache.summary, { avgScore: 60, minScore: 20, maxScore: 100, count: 2, reward })
})

t.test('the report names a line of an import by its file', async t => {
  const { repo } = project({
    'CLAUDE.md': lines(FACT, '', '- Write clean code.', '', '@docs/more.md'),
    'docs/more.md': lines('It is important to note that carts expire.'),
  })
  t.match(repo.memd('score').stdout, 'CLAUDE.md: generic-advice (line 3), wordy-prose (docs/more.md:1)\n')
  t.match(repo.memd('queue').stdout, /^CLAUDE.md:3 {2}f-\w+ score\n/)
})
