import t from 'tap'
import { slugOf } from '../../daemon/personal/ltm/locate.js'
import { movedFrom } from '../helpers/sandbox.js'
import { ARCHIVE, GLOBAL, learnings, lines, personalSandbox, PROJECT_LTM, TODAY } from './fixtures.js'

const summary = ({ findings }) =>
  findings.map(({ line, category, reason, judgment }) => [line, category, reason, ...(judgment ? ['JUDGMENT'] : [])])
const archived = (entry, tag, source) => [`${entry} [audit:${tag}]`, `  - *Source: ${source}-long-term-memory.md*`]
const idsOf = ({ findings }) => findings.map(finding => finding.id)

function changedProject(t) {
  const box = personalSandbox(t)
  const manifest = (express, scripts) => JSON.stringify({ scripts, dependencies: { express } })
  box.commitOn(
    '2024-01-01',
    {
      'src/db.ts': 'export function openPool() {}\n',
      'src/shim.ts': 'export function legacyShim() {}\n',
      'src/dirs.py': 'def set_memory_dir():\n    pass\n',
      'package.json': manifest('^4.1.0', { seed: 'node seed.js' }),
    },
    'Start',
  )
  const sha = box.commitOn(
    '2024-03-01',
    { 'src/store/db.ts': movedFrom('src/db.ts'), 'src/shim.ts': null, 'src/dirs.py': null, 'package.json': manifest('^5.0.0', {}) },
    'Tidy',
  )
  return { ...box, sha }
}

t.test('each category is found, archived to the letter, and restored by one undo', async t => {
  const { repo, write, read, sha, commitOn, everything } = changedProject(t)
  const fix = commitOn('2024-04-01', {}, 'Fix the upload race on slow disks')
  const entries = {
    moved: '- (2024-01-10) [design] The pool is opened in `src/db.ts`',
    version: '- (2024-01-10) [design] The server uses Express 4',
    shim: '- (2024-01-10) [workaround] Call `legacyShim()` first',
    race: '- (2024-01-12) [gotcha] Uploads race on slow disks, so wait a second',
    again: '- (2024-01-15) [gotcha] busy_timeout is required in SQLite WAL mode',
    squash: '- (2024-01-11) [tip] Always squash commits before merging',
  }
  const staying = ['- (2024-01-10) [gotcha] SQLite WAL mode needs busy_timeout', "- (2024-02-11) [tip] Don't squash commits before merging"]
  write({
    [GLOBAL]: learnings(staying[0], entries.squash, staying[1]),
    [PROJECT_LTM]: lines(
      '## Technical Environment',
      entries.moved,
      '',
      '## Key Learnings',
      entries.version,
      entries.shim,
      entries.race,
      entries.again,
    ),
  })
  const before = everything()

  const report = repo.json('ltm')
  const reasons = report.findings.map(finding => finding.reason)
  t.match(summary(report), [
    [5, 'contradicted', 'opposed by the 2024-02-11 entry in Key Learnings', 'JUDGMENT'],
    [2, 'outdated', `says src/db.ts, but ${sha} moved it to src/store/db.ts`],
    [5, 'incorrect', new RegExp(`^says Express 4, but ${sha} `)],
    [6, 'superseded', `says legacyShim(), but ${sha} removed it from src/shim.ts`, 'JUDGMENT'],
    [7, 'superseded', `a later commit may have fixed it: ${fix} says "Fix the upload race on slow disks"`, 'JUDGMENT'],
    [8, 'duplicate', 'same as the 2024-01-10 entry in global-long-term-memory.md, and the fact is general'],
  ])
  t.equal(reasons.length, 6)
  const { stdout, status } = repo.memd('ltm')
  t.equal(status, 1)
  t.match(
    stdout,
    /project-long-term-memory.md \(5 findings\)\n# +Section +Entry +Category +Reasoning +Id\n2 +Technical Environment \(pinned\) +The pool/,
  )
  t.match(repo.memd('approve', '--all').stdout, 'APPROVED: 0  SKIPPED: 6')
  t.strictSame(everything(), before, 'nothing changes without its id')

  t.match(repo.memd('approve', ...idsOf(report)).stdout, /archive "The server uses Express 4"[^]*APPROVED: 6 {2}SKIPPED: 0\n$/)
  t.equal(read(GLOBAL), learnings(...staying))
  t.equal(read(PROJECT_LTM), lines('## Technical Environment', '', '## Key Learnings'))
  t.equal(
    read(ARCHIVE),
    lines(
      '# Audit Archive',
      '',
      `## Audited ${TODAY}`,
      ...archived(entries.squash, `contradicted - ${reasons[0]}`, 'global'),
      ...archived(entries.moved, `outdated - ${reasons[1]}`, 'project'),
      ...archived(entries.version, `incorrect - ${reasons[2]}`, 'project'),
      ...archived(entries.shim, `superseded - ${reasons[3]}`, 'project'),
      ...archived(entries.race, `superseded - ${reasons[4]}`, 'project'),
      ...archived(entries.again, `duplicate - ${reasons[5]}`, 'project'),
    ),
  )
  t.match(repo.memd('ltm'), {
    status: 0,
    stdout: /^Not judged by meaning: 2 entries\. Add --review .*\nNo findings -- 2 entries checked across 2 files\.\n$/,
  })
  t.equal(repo.memd('undo').status, 0)
  t.strictSame(everything(), before)
})

t.test('a number that the code never had is for a reader to judge', async t => {
  const { write, call, commitOn } = personalSandbox(t)
  commitOn(
    '2024-01-01',
    { 'src/limits.ts': 'export const MAX_RETRIES = 3\nexport const POOL_SIZE = 8\nexport const IDLE_TIMEOUT = 5000\n' },
    'Start',
  )
  write({
    [PROJECT_LTM]: learnings(
      ...['`MAX_RETRIES` is 5', '`POOL_SIZE` is 8', '`IDLE_TIMEOUT` is 5 seconds'].map(text => `- (2024-01-10) [design] ${text}`),
    ),
  })
  t.strictSame(summary(await call('ltm')), [[4, 'incorrect', 'says 5, but src/limits.ts sets MAX_RETRIES to 3', 'JUDGMENT']])
})

t.test('a global entry may name its project as "the … repo"', async t => {
  const { write, call, sha } = changedProject(t)
  write({
    [GLOBAL]: learnings(
      '- (2024-01-10) [design] In the project repo the pool is opened in `src/db.ts`',
      '- (2024-01-10) [design] In the billing repo, see `src/shim.ts`',
    ),
  })
  const report = await call('ltm')
  t.strictSame(summary(report), [[4, 'outdated', `says src/db.ts, but ${sha} moved it to src/store/db.ts`]])
  t.equal(report.findings[0].correction, 'In the project repo the pool is opened in `src/store/db.ts`')
})

t.test('an entry answers only to its own project, and a preference to none', async t => {
  const { call, write, sha, addRepo } = changedProject(t)
  const other = addRepo('My_App.v2')
  other.commit({ 'src/db.ts': 'export {}\n' })
  const pool = '- (2024-01-10) [design] The pool is opened in `src/db.ts`'
  write({
    [GLOBAL]: learnings('- (2024-01-10) [tip] Queries belong in `src/db.ts`', '- (2024-01-10) [tip] In project, the shim is `src/shim.ts`'),
    [PROJECT_LTM]: learnings(
      '- (2024-01-10) [preference] Likes `src/db.ts` small',
      '- (2024-01-10) [tip] Tests call set_memory_dir() first',
      '- (2024-01-10) [tip] Run npm run seed for data',
      pool,
    ),
    '.claude/memory/project-memory/myappv2-long-term-memory.md': learnings(pool),
    '.claude/memory/project-memory/lost-long-term-memory.md': learnings(pool),
    '.claude/memory/projects-index.json': JSON.stringify({ projects: { x: { name: 'x', originalPath: other.root } } }),
  })
  const here = await call('ltm')
  t.strictSame(
    here.findings.map(({ line, category }) => [line, category]),
    [
      [5, 'outdated'],
      [5, 'outdated'],
      [6, 'outdated'],
      [7, 'outdated'],
    ],
  )
  t.equal(here.findings[1].reason, `says set_memory_dir(), but ${sha} removed it from src/dirs.py`)
  t.equal(here.findings[3].correction, 'The pool is opened in `src/store/db.ts`', 'offsets hold after names without backticks')
  const all = await call('ltm', { all: true })
  t.strictSame(summary(all), summary(here))
  t.strictSame(
    all.files.map(file => file.repository),
    [undefined, undefined, other.root, here.files[1].repository],
  )
  t.strictSame(['my_app.v2', ' Café  Noir ', 'a--b'].map(slugOf), ['myappv2', 'café-noir', 'a-b'])
})

t.test('an entry that opposes the code is contradicted', async t => {
  const { call, write, commitOn } = changedProject(t)
  commitOn('2024-05-01', { '.env': 'A=1\n' }, 'Add settings')
  write({ [PROJECT_LTM]: learnings('- (2024-01-10) [tip] Never commit `.env`') })
  t.strictSame(
    (await call('ltm')).findings.map(finding => finding.category),
    ['contradicted'],
  )
})

t.test('a correction is dated today unless the date is to be kept', async t => {
  const { call, write, read } = changedProject(t)
  for (const [keepDate, date, note] of [
    [false, TODAY, 'date it today'],
    [true, '2024-01-10', 'keep its date'],
  ]) {
    write({ [PROJECT_LTM]: learnings('- (2024-01-10) [design] See `src/db.ts`').replaceAll('\n', '\r\n') })
    const [id] = idsOf(await call('ltm', { keepDate }))
    const { applied } = await call('approve', { choices: [{ id, option: 1 }] })
    t.equal(applied[0].title, `correct it to "See \`src/store/db.ts\`", and ${note}`)
    t.equal(read(PROJECT_LTM), learnings(`- (${date}) [design] See \`src/store/db.ts\``).replaceAll('\n', '\r\n'))
  }
})

t.test('a merge recommends a tier, can be overridden, and can combine the wording', async t => {
  const { call, write, read } = changedProject(t)
  const [global, project] = [
    '- (2024-04-02) [tip] `src/store/db.ts` holds the pool',
    '- (2024-04-03) [tip] `src/store/db.ts` always holds our pool',
  ]
  const older = lines('# Audit Archive', '', `## Audited ${TODAY}`, '- earlier', '', '## Audited 2020-01-01', '- old')
  write({ [GLOBAL]: learnings(global), [PROJECT_LTM]: learnings(project), [ARCHIVE]: older })
  const [{ id, finding, reason, file }] = (await call('ltm')).findings
  t.strictSame(
    [file, reason],
    [`~/${GLOBAL}`, 'same as the 2024-04-03 entry in project-long-term-memory.md, and the fact is project-specific'],
  )

  await call('approve', { choices: [{ id, option: 1 }] })
  t.strictSame([read(GLOBAL), read(PROJECT_LTM)], [learnings(global), learnings()])
  t.equal(
    read(ARCHIVE),
    older.replace(
      '- earlier\n',
      lines('- earlier', ...archived(project, 'duplicate - same as the 2024-04-02 entry in global-long-term-memory.md', 'project')),
    ),
  )
  await call('undo')

  await call('approve', { ids: idsOf(await call('ltm', { wordings: { [finding]: 'One pool for all' } })) })
  t.strictSame([read(GLOBAL), read(PROJECT_LTM)], [learnings(), learnings(`- (${TODAY}) [tip] One pool for all`)])
  const tag = `duplicate - merged: ${reason}`
  t.equal(
    read(ARCHIVE),
    older.replace('- earlier\n', lines('- earlier', ...archived(global, tag, 'global'), ...archived(project, tag, 'project'))),
  )
})

t.test('of many copies exactly one stays, and none goes once the other is gone', async t => {
  const { call, write, read } = personalSandbox(t)
  const copy = day => `- (2024-01-0${day}) [tip] Vacuum the archive table weekly`
  write({ [GLOBAL]: learnings(copy(1), copy(1), copy(3), copy(1)) })
  t.match(await call('approve', { ids: idsOf(await call('ltm')) }), { refused: { length: 0 } })
  t.equal(read(GLOBAL), learnings(copy(3)))

  write({ [GLOBAL]: learnings(copy(1), copy(2)) })
  const ids = idsOf(await call('ltm'))
  write({ [GLOBAL]: learnings(copy(1)) })
  t.match(await call('approve', { ids }), {
    applied: { length: 0 },
    refused: [{ why: 'its line or its evidence has changed since it was queued' }],
  })
  t.equal(read(GLOBAL), learnings(copy(1)))
})

t.test('a directed audit checks the entries on its topic against the statement', async t => {
  const { call, repo, write, read } = personalSandbox(t)
  write({
    [GLOBAL]: learnings(
      '- (2024-01-10) [design] Orders are stored in SQLite',
      '- (2024-01-10) [gotcha] SQLite locks on network drives',
      '- (2024-01-10) [design] Chose Postgres over SQLite for reports',
      '- (2024-01-10) [design] The upload timeout is 30 seconds',
      '- (2024-01-10) [tip] Redis holds the sessions',
    ),
  })
  const suggestions = async context =>
    (await call('ltm', { context })).findings.map(({ line, category, correction }) => [line, category, correction])
  for (const context of [
    'we moved from SQLite to Postgres',
    'sqlite was replaced by Postgres',
    'we replaced SQLite with Postgres last week',
    'we use Postgres instead of SQLite now',
  ]) {
    t.strictSame(
      await suggestions(context),
      [
        [4, 'incorrect', 'Orders are stored in Postgres'],
        [5, 'superseded', undefined],
      ],
      context,
    )
  }
  t.strictSame(await suggestions('the upload timeout is now 60'), [[7, 'incorrect', 'The upload timeout is 60 seconds']])
  t.strictSame(await suggestions('we no longer use Redis'), [[8, 'outdated', undefined]])

  t.match(repo.memd('ltm', 'Kafka', 'topics').stdout, /^Not judged by meaning: .*\nNo entries found related to: Kafka topics\n$/)
  t.match(repo.memd('ltm', 'SQLite').stdout, /\n3 entries checked related to SQLite -- 0 confirmed, 3 could not be judged\.\n$/)
  t.match(repo.memd('ltm', 'we', 'did', 'that'), {
    status: 2,
    stderr: /^memd: "we did that" has no keyword to look for; say more[^\n]*\n$/,
  })
  t.match(repo.memd('ltm', 'from SQLite to Postgres').stdout, /Suggested Correction[^]*Orders are stored in Postgres/)

  const [id] = idsOf(await call('ltm', { context: 'from SQLite to Postgres' }))
  await call('ltm')
  await call('approve', { ids: [id] })
  t.match(read(GLOBAL), `- (${TODAY}) [design] Orders are stored in Postgres\n`, 'it stays queued through a full audit')
})

t.test('malformed entries and unreadable files are reported and left alone', async t => {
  const { call, write, read } = personalSandbox(t)
  const wrapped = '- (2024-01-01) [tip] Vacuum the archive\n  table weekly'
  const rest = [
    '-(2024-01-02) [tip] No space',
    '- (2024-02-30) [tip] No such day',
    '- (2024-01-03) No type',
    '- No date',
    '- (2024-01-04) [tip] Vacuum the archive table weekly',
  ]
  const profile = '\n## About Me\n- **Name**: Sam\n'
  write({ [GLOBAL]: learnings(wrapped, ...rest) + profile, [PROJECT_LTM]: Buffer.from([1, 0, 0, 2, 0]) })
  const report = await call('ltm')
  const grammar = 'malformed entry: expected "- (YYYY-MM-DD) [type] text"; left as it is'
  t.strictSame(report.problems, [
    { file: `~/${PROJECT_LTM}`, message: 'binary data, or UTF-16 without a byte-order mark; left as it is' },
    ...[
      [6, grammar],
      [7, 'malformed entry: 2024-02-30 is no date; left as it is'],
      [8, grammar],
      [9, grammar],
    ].map(([line, message]) => ({ file: `~/${GLOBAL}`, line, message })),
  ])
  await call('approve', { ids: idsOf(report) })
  t.equal(read(GLOBAL), learnings(...rest) + profile)
  t.match(read(ARCHIVE), `${wrapped} [audit:duplicate`)

  write({ [GLOBAL]: learnings(rest[4], rest[4]), [ARCHIVE]: Buffer.from([1, 0, 0, 2, 0]) })
  t.strictSame(
    (await call('ltm')).findings.map(finding => finding.options),
    [[]],
    'with a broken archive nothing can leave its file',
  )
})

t.test('on a terminal the findings come ten at a time, and one undo takes back all decisions', async t => {
  const { write, read, typeInto, call, everything } = personalSandbox(t)
  const entry = (day, n) => `- (2024-01-0${day}) [tip] Host alpha${n} mounts volume beta${n}`
  const numbers = Array.from({ length: 12 }, (_, at) => at + 1)
  write({ [GLOBAL]: learnings(...numbers.map(n => entry(1, n)), ...numbers.map(n => entry(2, n))) })
  const before = everything()
  const screen = await typeInto(
    ['ltm'],
    [
      ['1-10 of 12>', '1,2'],
      ['1-10 of 12>', 'keep 3'],
      ['1-10 of 12>', 'dismiss 4'],
      ['1-10 of 12>', 'edit 5'],
      ['says:', ' today'],
      ['1-10 of 12>', ''],
      ['11-12 of 12>', 'all'],
    ],
  )
  for (const said of [
    'Enter: next ten',
    'Enter: apply',
    '4: leave it',
    '5: use your wording',
    'merge both into',
    'APPROVED: 6  SKIPPED: 5',
  ])
    t.match(screen, said)
  const later = numbers.filter(n => n !== 3).map(n => (n === 5 ? `- (${TODAY}) [tip] Host alpha5 mounts volume beta5 today` : entry(2, n)))
  t.equal(read(GLOBAL), learnings(...[3, 4, 6, 7, 8, 9, 10].map(n => entry(1, n)), ...later))
  t.equal((await call('ltm')).findings.length, 5)
  await call('undo')
  t.strictSame(everything(), before)
})

t.test('members, values and flags are checked without backticks', async t => {
  const { repo, write, commitOn } = personalSandbox(t)
  const code = (method, rows, flag) =>
    `export class Cart {\n  ${method}() {}\n}\nexport const maxBatchRows = ${rows}\nprogram.option('--${flag}')\nprogram.parse()\n`
  commitOn(
    '2024-01-01',
    {
      'package.json': '{ "bin": { "depot": "cli.ts" } }',
      'cli.ts': code('clear', 250, 'dry-run'),
      'till.ts': 'class Till { clear() {} }\n',
    },
    'Start',
  )
  commitOn('2024-03-01', { 'cli.ts': code('empty', 900, 'preview') }, 'Tidy')
  const entries = [
    'Cart.clear also resets the coupon',
    'Imports are cut at maxBatchRows = 250',
    'Try depot sync --dry-run before a release',
    'Try rsync --dry-run on large folders',
  ]
  write({ [PROJECT_LTM]: learnings(...entries.map(entry => `- (2024-01-10) [tip] ${entry}`)) })
  t.strictSame(
    repo.json('ltm').findings.map(({ reason }) => /says (\S+),/.exec(reason)?.[1]),
    ['Cart.clear', '250', '--dry-run'],
  )
})
